// Starts tree-sitter from the WebAssembly files embedded in the program.

import grammar from "tree-sitter-rust/tree-sitter-rust.wasm" with { type: "file" };
import { Language, Parser } from "web-tree-sitter";
import runtime from "web-tree-sitter/web-tree-sitter.wasm" with { type: "file" };

export async function createParser(): Promise<Parser> {
  await Parser.init({ wasmBinary: await Bun.file(runtime).arrayBuffer() });
  return new Parser().setLanguage(await Language.load(await Bun.file(grammar).bytes()));
}
