// Rust, as the rest of the program sees it.

import { rootBy } from "../common/project-root.ts";
import type { Language } from "../language.ts";
import { COMMENTS, docIn } from "./docs.ts";

const MANIFEST = "Cargo.toml";

export const rust: Language = {
  name: "rust",
  extensions: [".rs"],
  manifests: [MANIFEST],
  foreign: { folders: [], markers: [".cargo-checksum.json"] },
  comments: COMMENTS,
  rootAmong: rootBy(MANIFEST, (text) => /^\s*\[workspace[\].]/m.test(text)),
  isOutputFolder: (name, siblings, isAtRoot) => name === "target" && (isAtRoot || siblings.includes(MANIFEST)),
  docIn,
  bytesPerMs: 35_000,
  loadParser: async () => (await import("./syntax.ts")).rustParser,
  loadLayout: async () => (await import("./layout.ts")).rustLayout,
};
