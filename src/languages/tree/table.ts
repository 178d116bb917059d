// What the walker must be told about a language: lists of node types, and the few questions that a list cannot answer.

import type { WordTable } from "../common/word-table.ts";
import type { Declarations } from "./declarations.ts";
import type { Context, Item } from "./item.ts";
import type { Tree } from "./tree.ts";

export const Trait = {
  /** Is left out of the tree. */
  Comment: 1 << 0,
  /** Is one token, whatever the grammar sees inside. */
  Opaque: 1 << 1,
  Name: 1 << 2,
  /** A number or a regular expression. */
  Literal: 1 << 3,
  /** Text inside a string or markup. Neighbours become one node. */
  Text: 1 << 4,
  /** Opens or closes a string. */
  Quote: 1 << 5,
  /** Is a literal token as a whole, and has tokens inside too. */
  Format: 1 << 6,
  /** A scope for what is declared directly in it. */
  Scope: 1 << 7,
  /** A scope that hoisted declarations stop at. */
  Function: 1 << 8,
  /** A scope whose names are members, which the functions in it do not see. */
  Members: 1 << 9,
  /** Ends as if with a semicolon. */
  Statement: 1 << 10,
  /** Is marked by indentation alone. */
  Indented: 1 << 11,
  /** `rowsIn` is asked about it. */
  List: 1 << 12,
  /** `itemAt` is asked about it. */
  Item: 1 << 13,
  /** Gives tokens, but no terms. */
  Silent: 1 << 14,
  Annotation: 1 << 15,
  /** `modeOf` is asked about it and its children. */
  Modal: 1 << 16,
  /** Is a term when nothing stands between its brackets or quotes: it starts a value, as a constructor does. */
  Container: 1 << 17,
  /** `impliedAround` is asked about its children. */
  Implying: 1 << 18,
  /** Belongs to the declaration in it. */
  Dressing: 1 << 19,
} as const;

/** How a node counts. Its descendants count the same, or less. */
export const Mode = { Code: 0, Annotation: 1, Silent: 2, Ignored: 3 } as const;

/** What a short form leaves out around a body: its braces, or those and the `return` of its value. */
export const Implied = { Nothing: 0, Braces: 1, Return: 2 } as const;

/** What a name does where it stands. */
export const Use = {
  Reference: 0,
  /** A field, key or named argument. */
  Member: 1,
  /** Declares a variable in the nearest scope. */
  Declares: 2,
  /** Declares one in the nearest function. */
  Hoists: 3,
  Parameter: 4,
  /** Says that, in this scope, the name means the file's; or that of a function around. */
  Global: 5,
  Outer: 6,
  Imports: 7,
  /** Flag: it is a member too, as in `{ name }`. */
  Shorthand: 8,
  /** Flag: a parameter that a caller may name. */
  Nameable: 16,
  /** Flag: one that a caller must name. */
  Named: 32,
  /** Flag: the one parameter, without the brackets that it may have. */
  Lone: 64,
} as const;
export const USE_WITHOUT_FLAGS = 7;

/** Sibling nodes that a block may consist of. */
export interface Rows {
  nodes: number[];
  /** They are the fields of this record literal. */
  literal?: number;
}

export interface Table {
  /** For each trait, its node types, separated by white space. */
  types: Partial<Record<keyof typeof Trait, string>>;
  words: WordTable;
  /** Keywords and operators that give the term of another, by their text. */
  synonyms: Record<string, string>;
  useOf(tree: Tree, name: number): number;
  /** Whether the name is what a call calls. */
  isCalled(tree: Tree, name: number): boolean;
  /** Whether the node, though inside the nearest scope, sees and declares the names of the one around that. */
  standsOutside(tree: Tree, node: number): boolean;
  modeOf(tree: Tree, node: number): number;
  /** How a leaf that is no name counts as a token, where its type does not say. A `Token` kind. */
  tokenOf(tree: Tree, leaf: number): number | undefined;
  impliedAround?(tree: Tree, node: number): number;
  rowsIn(tree: Tree, list: number): Rows | undefined;
  /** The unit that the node is; or what its descendants stand in, if that differs; or neither. */
  itemAt(tree: Tree, node: number, context: Context): Item | Context | undefined;
  /** Whether the node gives a further signature to the function of that name, which follows it. */
  isOverload(tree: Tree, node: number, name: string): boolean;
  /** Whether a statement at the top of a file only imports, exports or declares. */
  isPreamble(tree: Tree, statement: number): boolean;
  declarationsOf(tree: Tree): Declarations;
  repair: RepairRules;
}

export interface RepairRules {
  /** Rewrites, at the same length, valid code that the grammar takes for an error. */
  patch(text: string): string;
  /** Matches a line, without its indentation, that carries on the statement above it. */
  continues: RegExp;
  /** Matches the line end that opens a body. With the `g` flag. */
  opensBody: RegExp;
  /** For guessing at the terms of broken code. */
  keyword: RegExp;
  /** Matches what is no code: comments and strings. With the `g` flag. */
  noCode: RegExp;
  /** Matches what opens or closes a string or comment of several lines. With the `g` flag. */
  longQuotes: RegExp;
}
