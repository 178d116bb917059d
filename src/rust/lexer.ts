// Splits Rust source into tokens, byte by byte. Any bytes are accepted.

import { HASH_SEED, hashByte } from "../base/hash.ts";
import { Kind, LOOKAHEAD, type Tokens } from "./tokens.ts";

const NEWLINE = 10;
const SPACE = 32;
const QUOTE = 34;
const APOSTROPHE = 39;
const SLASH = 47;
const BACKSLASH = 92;
const UNDERSCORE = 95;
const LOWER_P = 112;
const LOWER_R = 114;

/** Every byte of a multi-byte character counts as a letter: outside strings and comments, nothing else is valid. */
export const IS_WORD_BYTE: Uint8Array = new Uint8Array(256).map((_, byte) =>
  byte >= 128 || /\w/.test(String.fromCharCode(byte)) ? 1 : 0,
);

const ALLOW = /^precedent:\s*allow\b/;
const ITEM_LINE = /^[ \t]*(#\[|(pub(\(\w+\))? )?((async|const|unsafe) )*(fn|impl|struct|enum|mod|trait)\b)/;

/**
 * Returns false if a string or comment never ends. With `isBroken`, strings and comments stop before the next line
 * that begins an item, so that a missing quote costs one item and not the rest of the file.
 */
export function lex(source: Uint8Array, tokens: Tokens, isBroken: boolean = false): boolean {
  const bytes = Buffer.from(source.buffer, source.byteOffset, source.length);
  const length = bytes.length;
  tokens.source = bytes;
  tokens.allowed.clear();
  let { kinds, hashes, starts, ends, lines, lasts } = tokens;
  let count = 0;
  let line = 1;
  let isComplete = true;
  let at = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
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
        const end = endOfPrefixed(bytes, start, at, isBroken);
        if (end > at) kind = bytes[at] === Kind.Hash && IS_WORD_BYTE[bytes[at + 1]] === 1 ? Kind.Word : Kind.Text;
        if (end > at && kind === Kind.Word) hash = hashLiteral(bytes, start, end);
        at = end;
      }
    } else if (byte === SLASH && next === SLASH) {
      at += 2;
      while (at < length && bytes[at] === SPACE) at++;
      const first = at;
      while (at < length && bytes[at] !== NEWLINE) at++;
      const isAlone = count === 0 || lines[count - 1] < line;
      if (isAlone && first < at && bytes[first] === LOWER_P && ALLOW.test(bytes.toString("latin1", first, at))) {
        tokens.allowed.add(count);
      }
      continue;
    } else if (byte === SLASH && next === Kind.Star) {
      kind = Kind.None;
      at = endOfComment(bytes, at, isBroken);
    } else if (byte === QUOTE) {
      kind = Kind.Text;
      at = endOfString(bytes, at, isBroken);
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

// The functions below return one past the length of the source for what never ends.

/** `r#"…"#`, `b"…"`, `b'x'` or `r#name`, where the word from `start` to `at` is such a prefix; else `at`. */
function endOfPrefixed(bytes: Buffer, start: number, at: number, isBroken: boolean): number {
  const prefix = bytes.toString("latin1", start, at);
  if (!/^(b|c|r|br|cr)$/.test(prefix)) return at;
  if (bytes[at - 1] !== LOWER_R) {
    if (bytes[at] === QUOTE) return endOfString(bytes, at, isBroken);
    return bytes[at] === APOSTROPHE ? endOfCharacter(bytes, at) : at;
  }
  let quote = at;
  while (bytes[quote] === Kind.Hash) quote++;
  if (bytes[quote] === QUOTE) {
    const closer = `"${"#".repeat(quote - at)}`;
    const end = bytes.indexOf(closer, quote + 1);
    if (end >= 0) return end + closer.length;
    return isBroken ? endOfString(bytes, quote, true) : bytes.length + 1;
  }
  if (quote !== at + 1 || IS_WORD_BYTE[bytes[quote]] !== 1) return at;
  while (IS_WORD_BYTE[bytes[quote]] === 1) quote++;
  return quote;
}

function endOfString(bytes: Buffer, quote: number, isBroken: boolean): number {
  for (let at = quote + 1; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) return at + 1;
    if (byte === BACKSLASH) at++;
    else if (isBroken && isBeforeItem(bytes, at)) return at;
  }
  return bytes.length + 1;
}

function endOfComment(bytes: Buffer, start: number, isBroken: boolean): number {
  let depth = 0;
  for (let at = start; at < bytes.length; at++) {
    if (bytes[at] === SLASH && bytes[at + 1] === Kind.Star) {
      depth++;
      at++;
    } else if (bytes[at] === Kind.Star && bytes[at + 1] === SLASH) {
      at++;
      if (--depth === 0) return at + 1;
    } else if (isBroken && isBeforeItem(bytes, at)) return at;
  }
  return bytes.length + 1;
}

function isBeforeItem(bytes: Buffer, at: number): boolean {
  return bytes[at] === NEWLINE && ITEM_LINE.test(bytes.toString("latin1", at + 1, at + 80));
}

/** Returns `start` where the apostrophe begins a lifetime. */
function endOfCharacter(bytes: Buffer, start: number): number {
  const first = bytes[start + 1];
  if (first === BACKSLASH) {
    const longestEscape = 12;
    for (let at = start + 3; at < start + longestEscape; at++) if (bytes[at] === APOSTROPHE) return at + 1;
    return start;
  }
  const closer = start + 1 + (first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : first >= 0xc0 ? 2 : 1);
  return bytes[closer] === APOSTROPHE ? closer + 1 : start;
}

/** Leaves out white space and the names in `{name}`: line ends, indentation and renaming change those. */
function hashLiteral(bytes: Buffer, from: number, to: number): number {
  let hash = HASH_SEED;
  for (let at = from; at < to; at++) {
    const byte = bytes[at];
    if (byte <= SPACE) continue;
    hash = hashByte(hash, byte);
    if (byte === Kind.OpenBrace) while (at + 1 < to && IS_WORD_BYTE[bytes[at + 1]] === 1) at++;
  }
  return hash;
}
