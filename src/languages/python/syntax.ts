// The parser for Python.

import grammar from "tree-sitter-python/tree-sitter-python.wasm" with { type: "file" };
import type { Parser } from "../language.ts";
import { treeParser } from "../tree/syntax.ts";
import { docIn } from "./docs.ts";
import { whyLeftOut } from "./left-out.ts";
import { TABLE } from "./table.ts";

export const pythonParser: Parser = treeParser({
  table: TABLE,
  grammarFor: () => grammar,
  usualExtension: ".py",
  docIn,
  whyLeftOut,
});
