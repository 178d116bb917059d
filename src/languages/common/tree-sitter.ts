// Starts tree-sitter from the WebAssembly files embedded in the program.

import { Language, Parser } from "web-tree-sitter";
import runtime from "web-tree-sitter/web-tree-sitter.wasm" with { type: "file" };

/** All grammars share one runtime, and starting it again would pull it from under them. */
let started: Promise<void> | undefined;

/** `grammar` is the path of an embedded file. */
export async function parserFor(grammar: string): Promise<Parser> {
  started ??= Bun.file(runtime)
    .arrayBuffer()
    .then((wasmBinary) => Parser.init({ wasmBinary }));
  await started;
  return new Parser().setLanguage(await Language.load(await Bun.file(grammar).bytes()));
}
