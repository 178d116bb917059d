// Splits Rust source into tokens, byte by byte. Any bytes are accepted.

import { asBuffer } from "../../base/arrays.ts";
import { HASH_SEED, hashByte } from "../../base/hash.ts";
import { allowReasonIn } from "../../code/allows.ts";
import { IS_WORD_BYTE, NEWLINE, nextInString, SPACE, UNDERSCORE } from "../common/bytes.ts";
import { preambleOf } from "./preamble.ts";
import { type Damage, endOfCharacter, endOfComment, endOfPrefixed, endOfString } from "./quoted.ts";
import { APOSTROPHE, Kind, LOOKAHEAD, QUOTE, SLASH, type Tokens } from "./tokens.ts";

const LOWER_P = 112;

/**
 * Returns false if a string or comment never ends. With `isBroken`, the opener of one that does not end where it
 * plausibly should is a stray mark, so that a missing quote does not swallow the code after it.
 */
export function lex(source: Uint8Array, tokens: Tokens, isBroken: boolean = false): boolean {
  const bytes = asBuffer(source);
  const length = bytes.length;
  tokens.source = bytes;
  tokens.allowComments = [];
  let { kinds, hashes, starts, ends, lines, lasts } = tokens;
  const damage: Damage | undefined = isBroken ? { quotes: 0, rawStrings: 0, comments: 0 } : undefined;
  let count = 0;
  const preamble = preambleOf(bytes);
  let line = preamble === "" ? 1 : preamble.split("\n").length;
  let isComplete = true;
  let at = preamble.length;
  while (at < length) {
    const byte = bytes[at];
    if (byte <= SPACE) {
      if (byte === NEWLINE) line++;
      at++;
      continue;
    }
    const start = at;
    const next = at + 1 < length ? bytes[at + 1] : 0;
    let kind: number = byte;
    let hash = HASH_SEED;
    if (byte >= 48 && byte <= 57) {
      kind = Kind.Number;
      at = endOfNumber(bytes, at, count > 0 && kinds[count - 1] === Kind.Dot);
      for (let digit = start; digit < at; digit++) if (bytes[digit] !== UNDERSCORE) hash = hashByte(hash, bytes[digit]);
    } else if (IS_WORD_BYTE[byte] === 1) {
      kind = Kind.Word;
      do hash = hashByte(hash, bytes[at++]);
      while (at < length && IS_WORD_BYTE[bytes[at]] === 1);
      if (at - start <= 2 && at < length && bytes[at] <= APOSTROPHE && bytes[at] > Kind.Bang) {
        const end = endOfPrefixed(bytes, start, at, damage);
        if (end > at) kind = bytes[at] === Kind.Hash && IS_WORD_BYTE[bytes[at + 1]] === 1 ? Kind.Word : Kind.Text;
        if (end > at && kind === Kind.Word) hash = hashLiteral(bytes, start, end);
        at = end;
      }
    } else if (byte === SLASH && next === SLASH) {
      const mark = at + 2 < length ? bytes[at + 2] : 0;
      at += mark === Kind.Bang || mark === SLASH ? 3 : 2;
      while (at < length && bytes[at] === SPACE) at++;
      const first = at;
      while (at < length && bytes[at] !== NEWLINE) at++;
      const reason =
        first < at && bytes[first] === LOWER_P ? allowReasonIn(bytes.toString("utf8", first, at)) : undefined;
      if (reason === undefined) continue;
      const isMisplaced = mark === SLASH || (count > 0 && lines[count - 1] === line);
      const form = mark === Kind.Bang ? "inner" : isMisplaced ? "misplaced" : "outer";
      tokens.allowComments.push({ line, start, next: count, reason, form });
      continue;
    } else if (byte === SLASH && next === Kind.Star) {
      kind = Kind.None;
      at = endOfComment(bytes, at, damage);
    } else if (byte === QUOTE) {
      kind = Kind.Text;
      at = endOfString(bytes, at, damage);
    } else if (byte === APOSTROPHE) {
      at = endOfCharacter(bytes, at);
      kind = at > start ? Kind.Text : Kind.Lifetime;
      if (at === start) for (at++; at < length && IS_WORD_BYTE[bytes[at]] === 1; ) at++;
    } else {
      kind = pairKind(byte, next);
      hash = hashByte(hash, byte);
      at++;
      if (kind !== byte) hash = hashByte(hash, bytes[at++]);
    }
    const startLine = line;
    if (kind === Kind.Text || kind === Kind.None) {
      if (at > length) isComplete = false;
      at = Math.min(at, length);
      for (let inner = start; inner < at; inner++) if (bytes[inner] === NEWLINE) line++;
      if (kind === Kind.None) continue;
      hash = hashLiteral(bytes, start, at);
    }
    if (count + LOOKAHEAD >= kinds.length) {
      tokens.grow();
      ({ kinds, hashes, starts, ends, lines, lasts } = tokens);
    }
    kinds[count] = kind;
    hashes[count] = hash;
    starts[count] = start;
    ends[count] = at;
    lines[count] = startLine;
    lasts[count] = count;
    count++;
  }
  kinds.fill(Kind.None, count, count + LOOKAHEAD);
  tokens.count = count;
  tokens.lineCount = length === 0 || bytes[length - 1] === NEWLINE ? line - 1 : line;
  return isComplete;
}

function pairKind(byte: number, next: number): number {
  if (next === 62) return byte === 45 ? Kind.ThinArrow : byte === Kind.Equals ? Kind.FatArrow : byte;
  if (byte === Kind.Bang) return next === Kind.Equals ? Kind.Operator : byte;
  if (byte !== next) return byte;
  if (byte === Kind.Colon) return Kind.PathSeparator;
  return byte === Kind.Equals || byte === Kind.Ampersand || byte === 124 || byte === Kind.Dot ? Kind.Operator : byte;
}

function endOfNumber(bytes: Buffer, from: number, isTupleField: boolean): number {
  let at = from;
  for (; at < bytes.length; at++) {
    const isFraction = bytes[at] === Kind.Dot && !isTupleField && bytes[at + 1] >= 48 && bytes[at + 1] <= 57;
    if (IS_WORD_BYTE[bytes[at]] === 0 && !isFraction) break;
  }
  return at;
}

/** Leaves out white space and the names in `{name}`: line ends, indentation and renaming change those. */
function hashLiteral(bytes: Buffer, from: number, to: number): number {
  let hash = HASH_SEED;
  for (let at = from; at < to; at = nextInString(bytes, at, to))
    if (bytes[at] > SPACE) hash = hashByte(hash, bytes[at]);
  return hash;
}
