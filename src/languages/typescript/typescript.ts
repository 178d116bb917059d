// TypeScript and JavaScript, as the rest of the program sees them: one language.

import { rootBy } from "../common/project-root.ts";
import type { Language } from "../language.ts";
import { docIn } from "./docs.ts";

const FOREIGN_FILE =
  /\.d\.([^./]+\.)?[cm]?ts$|[.-](min|bundle|gen|generated)\.\w+$|_pb\.[jt]s$|(^|\/)(\.pnp\.[^/]*$|(vendor|vendored|third[-_]party|generated|__generated__)\/)/;
/** Elsewhere than beside a manifest, these are names like any other. */
const OUTPUT_FOLDER = /(?<=^|\/)(dist|build|out|lib|coverage|storybook-static)\//g;

export const typescript: Language = {
  name: "typescript",
  extensions: [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"],
  manifests: ["package.json", "tsconfig*.json", "jsconfig.json", "pnpm-workspace.yaml"],
  foreign: {
    folders: ["node_modules", "bower_components", ".yarn", ".next", ".nuxt", ".svelte-kit", ".turbo", ".output"],
    markers: [".openapi-generator-ignore"],
    isFile: (path, isListed) => FOREIGN_FILE.test(path) || isOutput(path, isListed),
  },
  comments: /(?<![:"'`\\])\/\/.*|\/\*[\s\S]*?\*\//g,
  rootAmong: rootBy(
    "package.json",
    (text, read) => /"workspaces"\s*:/.test(text) || read("pnpm-workspace.yaml") !== undefined,
  ),
  isOutputFolder: (name, siblings) => (name === "dist" || name === "coverage") && siblings.includes("package.json"),
  docIn,
  bytesPerMs: 4000,
  loadParser: async () => (await import("./syntax.ts")).typescriptParser,
  loadLayout: async () => (await import("./layout.ts")).typescriptLayout,
};

function isOutput(path: string, isListed: (path: string) => boolean): boolean {
  const isScript = /\.[cm]?jsx?$/.test(path);
  const isCompiled = (script: string): boolean =>
    isScript && ["ts", "tsx"].some((extension) => isListed(script.replace(/jsx?$/, extension)));
  for (const { 1: name, index } of path.matchAll(OUTPUT_FOLDER)) {
    const [parent, rest] = [path.slice(0, index), path.slice(index + name.length + 1)];
    if (parent !== "" && !isListed(`${parent}package.json`)) continue;
    if (name === "lib" ? isCompiled(`${parent}src/${rest}`) : name === "dist" || isScript) return true;
  }
  return isCompiled(path);
}
