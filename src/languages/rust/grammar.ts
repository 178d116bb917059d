// Rust's grammar, which is embedded in the program.

import grammar from "tree-sitter-rust/tree-sitter-rust.wasm" with { type: "file" };
import type { Parser } from "web-tree-sitter";
import { parserFor } from "../common/tree-sitter.ts";

export function createParser(): Promise<Parser> {
  return parserFor(grammar);
}
