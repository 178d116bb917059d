// Splits a name or a string into its words, whatever their case and whatever joins them.

import { HASH_SEED, hashByte } from "../../base/hash.ts";
import { IS_WORD_BYTE, SPACE, UNDERSCORE } from "./bytes.ts";

/** Only this much of a long string is split into words. White space does not count: line ends would change it. */
const LONGEST_SPLIT = 120;
const parts = new Int32Array(LONGEST_SPLIT);

/** One bit for each word in a name or a string, so that `hide_text` and `show_text` can count as half alike. */
export function partsOf(source: Uint8Array, start: number, end: number): number {
  let bits = 0;
  for (let part = splitIntoParts(source, start, end) - 1; part >= 0; part--) bits |= 1 << (parts[part] >>> 27);
  return bits;
}

/** The hash of each word in the text, in lower case: `HttpError` and `http_error` have the same. */
export function partHashesOf(source: Uint8Array, start: number, end: number): number[] {
  const hashes: number[] = [];
  for (let part = 0, count = splitIntoParts(source, start, end); part < count; part++) hashes.push(parts[part]);
  return hashes;
}

/** Fills `parts`, and returns their number. */
function splitIntoParts(source: Uint8Array, start: number, textEnd: number): number {
  let end = Math.min(textEnd, start + LONGEST_SPLIT);
  let count = 0;
  let hash = HASH_SEED;
  let wasLower = false;
  for (let index = start; index <= end; index++) {
    const byte = index < end ? source[index] : 0;
    if (byte <= SPACE && index < end && end < textEnd) end++;
    const isLetter = IS_WORD_BYTE[byte] === 1 && byte !== UNDERSCORE;
    if (hash !== HASH_SEED && (!isLetter || (wasLower && byte >= 65 && byte <= 90))) {
      parts[count++] = Math.imul(hash, 0x9e3779b1);
      hash = HASH_SEED;
    }
    if (isLetter) hash = hashByte(hash, byte | 32);
    wasLower = byte >= 97;
  }
  return count;
}
