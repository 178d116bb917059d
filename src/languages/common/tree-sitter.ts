// Starts tree-sitter from the WebAssembly files embedded in the program.

import { Language, Parser } from "web-tree-sitter";
import runtime from "web-tree-sitter/web-tree-sitter.wasm" with { type: "file" };

/**
 * The runtime's own cursor functions. Each takes a tree's address, and works on the cursor that the last call left in
 * the runtime's memory. `TreeCursor` copies that in and out for every step, which costs more than the step.
 */
export interface CursorCalls {
  _ts_tree_root_node_wasm(tree: number): void;
  _ts_tree_cursor_new_wasm(tree: number): void;
  _ts_tree_cursor_delete_wasm(tree: number): void;
  _ts_tree_cursor_goto_first_child_wasm(tree: number): number;
  _ts_tree_cursor_goto_next_sibling_wasm(tree: number): number;
  _ts_tree_cursor_goto_parent_wasm(tree: number): number;
  _ts_tree_cursor_current_node_type_id_wasm(tree: number): number;
  _ts_tree_cursor_current_field_id_wasm(tree: number): number;
  _ts_tree_cursor_start_index_wasm(tree: number): number;
  _ts_tree_cursor_end_index_wasm(tree: number): number;
}

/** Emscripten adds the runtime's functions to the object that it is started with. */
export const cursorCalls = {} as CursorCalls;

/** All grammars share one runtime, and starting it again would pull it from under them. */
let started: Promise<void> | undefined;

/** `grammar` is the path of an embedded file. */
export async function parserFor(grammar: string): Promise<Parser> {
  started ??= Bun.file(runtime)
    .arrayBuffer()
    .then((wasmBinary) => Parser.init(Object.assign(cursorCalls, { wasmBinary })));
  await started;
  return new Parser().setLanguage(await Language.load(await Bun.file(grammar).bytes()));
}
