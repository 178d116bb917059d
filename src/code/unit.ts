// A source file as the detector sees it: units, their statements, and their terms.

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
  /** The inline modules around it, outermost first. */
  modules: string[];
  /** The type of the enclosing `impl`, or the name of the enclosing trait; else empty. */
  owner: string;
  /** The trait that the enclosing `impl` implements, or the enclosing trait; else empty. */
  trait: string;
  /** The function that it is nested in; else empty. */
  within: string;
  /** As written, without spaces except after `in`: `pub`, `pub(crate)`, `pub(in crate::a)`; empty if private. */
  visibility: string;
  /** The conditions of its own `#[cfg(…)]` attributes and those around it in the file, without spaces. */
  cfgs: string[];
  /** Takes `self`. */
  isMethod: boolean;
  /** Has `#[test]` or the like. */
  isTestCase: boolean;
  /** Has a `// precedent: allow` comment. */
  isAllowed: boolean;
  /** The first term of the body. Terms before it are the signature; the unit's own name is no term. */
  body: number;
  /** Its rows in the file's statement table. */
  firstStatement: number;
  endStatement: number;
  /** Equal for units with the same terms, names of locals included. */
  hash: number;
  /** Its name as a word, which is how a call to it appears. */
  word: number;
  /** Hashes of the words in its name. */
  nameWords: number[];
}

/** `mod name;` or `mod name { … }`. */
export interface ModuleDeclaration {
  name: string;
  /** The inline modules around it, outermost first. */
  modules: string[];
  isInline: boolean;
  /** From `#[path = "…"]`. */
  path: string | undefined;
  visibility: string;
  cfgs: string[];
}

/** One name that a `pub use` (of any visibility but private) brings in. */
export interface Reexport {
  modules: string[];
  /** As written, such as `["crate", "text", "slugify"]`; a glob ends in `*`. */
  target: string[];
  /** The name after `as`, else the last part of the target. */
  name: string;
  visibility: string;
  cfgs: string[];
}

/** Everything derived from one file's bytes, and from nothing else: it is cached by content. */
export interface Syntax {
  source: Uint8Array;
  lines: number;
  units: Unit[];
  declarations: ModuleDeclaration[];
  reexports: Reexport[];
  /** Conditions of `#![cfg(…)]` at the top of the file. */
  cfgs: string[];
  /** Why the file is left out, if it is. */
  skipped: string | undefined;
  /** One hash for each term: a token that carries meaning. Locals all share one. */
  words: Int32Array;
  /** For a local, the hash of its name; for a name or literal, a bit for each word in it; else see `DECIDES`. */
  details: Int32Array;
  /** The `Term` kind of each term. */
  kinds: Uint8Array;
  /** Read through code/statements.ts. */
  statements: Int32Array;
  /** Each word once for each unit that uses it, up to a cap: the file's share in word frequencies. */
  vocabulary: Int32Array;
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
