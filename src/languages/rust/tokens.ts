// The tokens of one piece of Rust source, as parallel arrays.

import { grownBytes, grownNumbers } from "../../base/arrays.ts";
import { NEWLINE } from "../common/bytes.ts";

/** Single punctuation marks have their ASCII code as their kind. */
export const Kind = {
  None: 0,
  Word: 1,
  Number: 2,
  Text: 3,
  Lifetime: 4,
  PathSeparator: 5,
  ThinArrow: 6,
  FatArrow: 7,
  /** `==`, `!=`, `&&`, `||` and `..` */
  Operator: 8,
  Bang: 33,
  Hash: 35,
  Dollar: 36,
  Ampersand: 38,
  OpenParen: 40,
  CloseParen: 41,
  Star: 42,
  Comma: 44,
  Dot: 46,
  Colon: 58,
  Semicolon: 59,
  Less: 60,
  Equals: 61,
  OpenBracket: 91,
  CloseBracket: 93,
  OpenBrace: 123,
  CloseBrace: 125,
} as const;

/** Bytes that begin or end something, and are no tokens themselves. */
export const QUOTE = 34;
export const APOSTROPHE = 39;
export const SLASH = 47;

export function isOpener(kind: number): boolean {
  return kind === Kind.OpenParen || kind === Kind.OpenBrace || kind === Kind.OpenBracket;
}

export function isCloser(kind: number): boolean {
  return kind === Kind.CloseParen || kind === Kind.CloseBrace || kind === Kind.CloseBracket;
}

export function closes(closer: number, opener: number): boolean {
  return closer === (opener === Kind.OpenParen ? Kind.CloseParen : opener + 2);
}

/** Readers may look this far past the last token, and find `Kind.None`. */
export const LOOKAHEAD = 5;

const MANY = 1 << 17;

/** A `precedent: allow` comment. */
export interface AllowComment {
  line: number;
  /** Its first byte. */
  start: number;
  /** The token after it. */
  next: number;
  reason: string;
  /** `inner` is `//!`. `misplaced` is a doc comment, or stands after code on its line. */
  form: "outer" | "inner" | "misplaced";
}

/** Filled by the lexer, and reused from one file to the next. */
export class Tokens {
  source: Buffer = Buffer.alloc(0);
  count = 0;
  lineCount = 0;
  kinds: Uint8Array = new Uint8Array(4096);
  hashes: Int32Array = new Int32Array(4096);
  starts: Int32Array = new Int32Array(4096);
  ends: Int32Array = new Int32Array(4096);
  /** The line on which the token starts. */
  lines: Int32Array = new Int32Array(4096);
  /** The last token of the group that an opener begins: its closer, unless that is missing. Others point to themselves. */
  lasts: Int32Array = new Int32Array(4096);
  /** 1 where the nearest bracket around the token is a brace. */
  inBraces: Uint8Array = new Uint8Array(4096);
  allowComments: AllowComment[] = [];

  grow(): void {
    // For a huge file, room for a token in every byte: pages that stay empty cost nothing, unlike outgrown arrays.
    const length = this.kinds.length < MANY ? this.kinds.length * 2 : this.source.length + 2 * LOOKAHEAD;
    this.kinds = grownBytes(this.kinds, length);
    this.hashes = grownNumbers(this.hashes, length);
    this.starts = grownNumbers(this.starts, length);
    this.ends = grownNumbers(this.ends, length);
    this.lines = grownNumbers(this.lines, length);
    this.lasts = grownNumbers(this.lasts, length);
    this.inBraces = grownBytes(this.inBraces, length);
  }

  text(at: number): string {
    return this.source.toString("utf8", this.starts[at], this.ends[at]);
  }

  /** The tokens from `from` up to `to`, without the space between them. */
  joined(from: number, to: number): string {
    let text = "";
    for (let at = from; at < to; at++) text += this.text(at);
    return text;
  }

  isWord(at: number, hash: number): boolean {
    return this.hashes[at] === hash && this.kinds[at] === Kind.Word;
  }

  isCapitalised(at: number): boolean {
    const first = this.source[this.starts[at]];
    return first >= 65 && first <= 90;
  }

  endLine(at: number): number {
    let line = this.lines[at];
    if (this.kinds[at] !== Kind.Text) return line;
    for (let byte = this.starts[at]; byte < this.ends[at]; byte++) if (this.source[byte] === NEWLINE) line++;
    return line;
  }

  /** The token after the attribute that starts at `at`, or `at` if none does. */
  afterAttribute(at: number): number {
    if (this.kinds[at] !== Kind.Hash) return at;
    const bracket = this.kinds[at + 1] === Kind.Bang ? at + 2 : at + 1;
    return this.kinds[bracket] === Kind.OpenBracket ? this.lasts[bracket] + 1 : at;
  }
}
