// Finds the ends of strings, characters and block comments. What never ends gives one past the length of the source.

import { BACKSLASH, IS_WORD_BYTE, NEWLINE } from "../common/bytes.ts";
import { APOSTROPHE, Kind, QUOTE, SLASH } from "./tokens.ts";

/** For a file known to be broken: how far quotes and comments have been searched in vain, so as not to search again. */
export interface Damage {
  quotes: number;
  rawStrings: number;
  comments: number;
}

const LOWER_R = 114;
const ITEM_LINE = /^[ \t]*(#\[|(pub(\(\w+\))? )?((async|const|unsafe) )*(fn|impl|struct|enum|mod|trait)\b)/;
const AFTER_STRING = /^([),;\]}]+\s|\.\w+\(|\r?\n)/;

/** `r#"…"#`, `b"…"`, `b'x'` or `r#name`, where the word from `start` to `at` is such a prefix; else `at`. */
export function endOfPrefixed(bytes: Buffer, start: number, at: number, damage: Damage | undefined): number {
  const prefix = bytes.toString("latin1", start, at);
  if (!/^(b|c|r|br|cr)$/.test(prefix)) return at;
  if (bytes[at - 1] !== LOWER_R) {
    if (bytes[at] === QUOTE) return endOfString(bytes, at, damage);
    return bytes[at] === APOSTROPHE ? endOfCharacter(bytes, at) : at;
  }
  let quote = at;
  while (bytes[quote] === Kind.Hash) quote++;
  if (bytes[quote] === QUOTE) {
    const closer = `"${"#".repeat(quote - at)}`;
    const end = damage && damage.rawStrings > 0 ? -1 : bytes.indexOf(closer, quote + 1);
    if (end >= 0) return end + closer.length;
    if (!damage) return bytes.length + 1;
    damage.rawStrings = bytes.length;
    return quote + 1;
  }
  if (quote !== at + 1 || IS_WORD_BYTE[bytes[quote]] !== 1) return at;
  while (IS_WORD_BYTE[bytes[quote]] === 1) quote++;
  return quote;
}

export function endOfString(bytes: Buffer, quote: number, damage: Damage | undefined): number {
  if (damage && quote < damage.quotes) return quote + 1;
  let isDoubtful = false;
  let at = quote + 1;
  for (; at < bytes.length && bytes[at] !== QUOTE; at++) {
    if (bytes[at] === BACKSLASH) at++;
    else if (damage && bytes[at] === NEWLINE) {
      isDoubtful = true;
      if (isBeforeItem(bytes, at)) break;
    }
  }
  if (!damage) return at < bytes.length ? at + 1 : bytes.length + 1;
  if (bytes[at] === QUOTE && (!isDoubtful || AFTER_STRING.test(bytes.toString("latin1", at + 1, at + 24))))
    return at + 1;
  damage.quotes = at;
  return quote + 1;
}

export function endOfComment(bytes: Buffer, start: number, damage: Damage | undefined): number {
  if (damage && start < damage.comments) return start + 2;
  let depth = 0;
  let at = start;
  for (; at < bytes.length; at++) {
    if (bytes[at] === SLASH && bytes[at + 1] === Kind.Star) {
      depth++;
      at++;
    } else if (bytes[at] === Kind.Star && bytes[at + 1] === SLASH) {
      at++;
      if (--depth === 0) return at + 1;
    } else if (damage && isBeforeItem(bytes, at)) break;
  }
  if (!damage) return bytes.length + 1;
  damage.comments = at;
  return start + 2;
}

function isBeforeItem(bytes: Buffer, at: number): boolean {
  return bytes[at] === NEWLINE && ITEM_LINE.test(bytes.toString("latin1", at + 1, at + 80));
}

/** Returns `start` where the apostrophe begins a lifetime. */
export function endOfCharacter(bytes: Buffer, start: number): number {
  const first = bytes[start + 1];
  if (first === BACKSLASH) {
    const longestEscape = 12;
    for (let at = start + 3; at < start + longestEscape; at++) if (bytes[at] === APOSTROPHE) return at + 1;
    return start;
  }
  const closer = start + 1 + (first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : first >= 0xc0 ? 2 : 1);
  return bytes[closer] === APOSTROPHE ? closer + 1 : start;
}
