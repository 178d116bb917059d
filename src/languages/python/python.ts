// Python, as the rest of the program sees it.

import { rootBy } from "../common/project-root.ts";
import type { Language } from "../language.ts";
import { docIn } from "./docs.ts";

const MANIFEST = "pyproject.toml";
const FOREIGN_FILE = /_pb2(_grpc)?\.py$|(^|\/)(_?vendor(ed)?|third[-_]party|_?generated|build\/(lib|bdist)[^/]*)\//;

export const python: Language = {
  name: "python",
  extensions: [".py"],
  manifests: [MANIFEST, "setup.cfg"],
  foreign: {
    folders: ["site-packages", "dist-packages", "__pycache__", "__pypackages__", ".venv", ".tox", ".nox", ".eggs"],
    markers: ["pyvenv.cfg"],
    isFile: (path) => FOREIGN_FILE.test(path),
  },
  comments: /(?<!\S)#.*/g,
  rootAmong: rootBy(MANIFEST, (text) => /^\s*\[tool\.uv\.workspace\]/m.test(text)),
  isOutputFolder: (name, siblings) => name === "dist" && siblings.includes(MANIFEST),
  docIn,
  bytesPerMs: 4000,
  loadParser: async () => (await import("./syntax.ts")).pythonParser,
  loadLayout: async () => (await import("./layout.ts")).pythonLayout,
};
