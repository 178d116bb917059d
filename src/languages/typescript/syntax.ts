// The parser for TypeScript and JavaScript.

import tsx from "tree-sitter-typescript/tree-sitter-tsx.wasm" with { type: "file" };
import typescript from "tree-sitter-typescript/tree-sitter-typescript.wasm" with { type: "file" };
import type { Parser } from "../language.ts";
import { treeParser } from "../tree/syntax.ts";
import { docIn } from "./docs.ts";
import { whyLeftOut } from "./left-out.ts";
import { TABLE } from "./table.ts";

export const typescriptParser: Parser = treeParser({
  table: TABLE,
  // `<T>value` is a cast in these, and markup in all others.
  grammarFor: (extension) => (/^\.[cm]?ts$/.test(extension) ? typescript : tsx),
  usualExtension: ".ts",
  docIn,
  whyLeftOut,
});
