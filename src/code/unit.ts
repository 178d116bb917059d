// A source file as the detector sees it: units, their statements, and their terms.

import type { Allow } from "./allows.ts";

/** `stray` is whatever stands outside every item, broken code included: never a finding, but it was there. */
export type UnitKind = "function" | "constant" | "type" | "macro" | "stray";

/** A run of terms, with the text that it covers. Ends are exclusive, lines inclusive. */
export interface Span {
  from: number;
  to: number;
  startByte: number;
  endByte: number;
  startLine: number;
  endLine: number;
}

export interface Unit extends Span {
  kind: UnitKind;
  name: string;
  /** The named scopes around it in its file, such as modules or namespaces, outermost first. */
  scopes: string[];
  /** The type or class that it is a member of; else empty. */
  owner: string;
  /** The interface that it implements or belongs to, which dictates its name and signature; else empty. */
  contract: string;
  /** The function that it is nested in; else empty. */
  within: string;
  /** In its language's words. Only the language reads it: others ask the layout. */
  visibility: string;
  /** The build conditions that it stands under in its file, in its language's words. */
  conditions: string[];
  /** Is called on a value of its owner. */
  isMethod: boolean;
  /** A test runner calls it. */
  isTestCase: boolean;
  /** A `precedent: allow` comment in its file keeps it: above it, above what encloses it, or on the whole file. */
  isAllowed: boolean;
  /** The first term of the body. Terms before it are the signature; the unit's own name is no term. */
  body: number;
  /** Its rows in the file's statement table. */
  firstStatement: number;
  endStatement: number;
  /** Equal for units with the same words, whatever their locals are called. */
  shape: number;
  /** Equal for units with the same terms, names of locals included. */
  hash: number;
  /** Its name as a word, which is how a call to it appears. */
  word: number;
  /** Hashes of the words in its name. */
  nameWords: number[];
  /** The bytes that hold its doc comment, if it has one. `Language.docIn` reads them. */
  docStartByte: number;
  docEndByte: number;
  /** Its signature is the text from `startByte` up to `bodyByte`. The result's type, if given, starts at `resultByte`. */
  resultByte: number;
  bodyByte: number;
}

/** Everything derived from one file's bytes, and from nothing else: it is cached by content. */
export interface Syntax {
  source: Uint8Array;
  lines: number;
  units: Unit[];
  /** Its `precedent: allow` comments, in order. */
  allows: Allow[];
  /** What the file says about modules, imports and exports. Any JSON: only its language reads it. */
  declarations: unknown;
  /** Where its tokens are, for a language that cannot find them again cheaply. Only that language reads it. */
  tokens: Int32Array;
  /** Why the file is left out, if it is. */
  skipped: string | undefined;
  /** One hash for each term: a token that carries meaning. Locals all share one. */
  words: Int32Array;
  /** What a term's word leaves out. code/terms.ts says what that is for each kind. */
  details: Int32Array;
  /** The `Term` kind of each term. */
  kinds: Uint8Array;
  /** Read through code/statements.ts. */
  statements: Int32Array;
  /** Each word once for each unit that uses it, up to a cap: the file's share in word frequencies. */
  vocabulary: Int32Array;
  /** Read through code/bags.ts. */
  bags: Int32Array;
}

export interface SourceFile {
  path: string;
  syntax: Syntax;
}

/** A unit and the file that it stands in. */
export interface Site {
  file: SourceFile;
  unit: Unit;
}

/** A file that is left out, and why. */
export function skippedSyntax(reason: string): Syntax {
  const [none, empty] = [new Int32Array(0), new Uint8Array(0)];
  const numbers = { tokens: none, words: none, details: none, statements: none, vocabulary: none, bags: none };
  return {
    source: empty,
    lines: 0,
    units: [],
    allows: [],
    declarations: undefined,
    skipped: reason,
    kinds: empty,
    ...numbers,
  };
}

/** A unit without code, at the start of its file. */
export function strayUnit(): Unit {
  const span = { from: 0, to: 0, startByte: 0, endByte: 0, startLine: 1, endLine: 1 };
  const place = { scopes: [], owner: "", contract: "", within: "", visibility: "", conditions: [] };
  const roles = { isMethod: false, isTestCase: false, isAllowed: false };
  const parts = {
    body: 0,
    firstStatement: 0,
    endStatement: 0,
    docStartByte: 0,
    docEndByte: 0,
    resultByte: 0,
    bodyByte: 0,
  };
  return { ...span, kind: "stray", name: "", ...place, ...roles, ...parts, shape: 0, hash: 0, word: 0, nameWords: [] };
}
