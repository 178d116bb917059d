// tree-sitter, asked about one item header at a time.
//
// A header is an item with its brackets emptied and every name replaced by `a`, such as `pub fn a ( ) -> a { }`.
// A project has few distinct ones, so the answers are kept. And a syntax error cannot reach past its own header.

import type { Node, Parser } from "web-tree-sitter";

/** Numbers are positions among the header's words; -1 where the item has no such part. */
export interface Header {
  type: string;
  first: number;
  last: number;
  name: number;
  /** The opening bracket of the body, or the start of a constant's value. */
  body: number;
  parameters: number;
  /** Of an `impl`: the last name in the path of its type and of its trait. */
  owner: number;
  trait: number;
  imports: Import[];
}

export interface Import {
  target: number[];
  alias: number;
}

const ITEM_TYPES = [
  ...["function_item", "const_item", "static_item", "struct_item", "enum_item", "union_item", "type_item"],
  ...["macro_definition", "impl_item", "trait_item", "mod_item", "use_declaration"],
];
const KEPT_ANSWERS = 50_000;

let parser: Parser | undefined;
let loading: Promise<void> | undefined;

/** tree-sitter's answers, by header. With enough of them from the cache, an edited file needs no tree-sitter at all. */
export const answers: Map<string, Header[]> = new Map();

/** A header without an answer was met before `loadParser` had finished. */
export class ParserNeeded extends Error {}

/** It costs as much as the rest of a small check, so it is left until a ParserNeeded. */
export function loadParser(): Promise<void> {
  loading ??= import("./grammar.ts").then(async ({ createParser }) => {
    parser = await createParser();
  });
  return loading;
}

/** `text` is the words, joined by spaces. Usually one item; none or several where the code is broken. */
export function parseHeader(text: string, words: string[]): Header[] {
  const known = answers.get(text);
  if (known) return known;
  const tree = parser?.parse(text);
  if (!tree) throw new ParserNeeded();
  const positions: number[] = [];
  words.forEach((word, position) => {
    for (let offset = 0; offset <= word.length; offset++) positions.push(position);
  });
  const headers = tree.rootNode.descendantsOfType(ITEM_TYPES).map((node) => describe(node, positions));
  tree.delete();
  if (answers.size >= KEPT_ANSWERS) answers.clear();
  answers.set(text, headers);
  return headers;
}

function describe(node: Node, positions: number[]): Header {
  const at = (part: Node | null): number => (part && !part.isMissing ? positions[part.startIndex] : -1);
  const field = (name: string): Node | null => node.childForFieldName(name);
  const type = node.type;
  const argument = type === "use_declaration" ? field("argument") : null;
  return {
    type,
    first: positions[node.startIndex],
    last: positions[node.endIndex - 1],
    name: at(field("name")),
    body: at(field("body") ?? field("value")),
    parameters: type === "function_item" ? at(field("parameters")) : -1,
    owner: type === "impl_item" ? at(lastName(field("type"))) : -1,
    trait: type === "impl_item" ? at(lastName(field("trait"))) : -1,
    imports: argument ? importsOf(argument, [], positions) : [],
  };
}

/** `Vec` in `&std::vec::Vec<T>`. */
function lastName(type: Node | null): Node | null {
  const inner = type?.childForFieldName("type") ?? type?.childForFieldName("name") ?? type?.childForFieldName("trait");
  return inner ? lastName(inner) : type;
}

function importsOf(node: Node, prefix: number[], positions: number[]): Import[] {
  const path = (part: Node | null): number[] => [
    ...prefix,
    ...new Set(part ? positions.slice(part.startIndex, part.endIndex) : []),
  ];
  if (node.type === "use_list") return node.namedChildren.flatMap((child) => importsOf(child, prefix, positions));
  const list = node.childForFieldName("list");
  if (list) return importsOf(list, path(node.childForFieldName("path")), positions);
  const alias = node.childForFieldName("alias");
  if (alias) return [{ target: path(node.childForFieldName("path")), alias: positions[alias.startIndex] }];
  return [{ target: path(node), alias: -1 }];
}
