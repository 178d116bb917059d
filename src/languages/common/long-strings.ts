// Cuts a long string into pieces. It is content, such as a query or a template, and one term would say too little of it.

import { HASH_SEED, hashByte, mix } from "../../base/hash.ts";
import { nextInString, SPACE } from "./bytes.ts";

/** In bytes, without white space and the names in `{name}`, as for the string's own term. */
const LONG_STRING = 100;
export const SHORTEST_PIECE = 24;
const MOST_PIECES = 12;
const CHARACTERS_PER_TERM = 16;
/** Fewer than twice the tokens of the shortest constant, so there is always room. */
const MOST_EXTRA_TERMS = 8;

export function mayBeLong(start: number, end: number): boolean {
  return end - start >= LONG_STRING;
}

/** Their hashes; none for a short string. The text decides where a piece ends, so after an edit they soon agree again. */
export function piecesOf(source: Uint8Array, start: number, end: number): number[] {
  const pieces: number[] = [];
  let total = 0;
  let hash = HASH_SEED;
  let length = 0;
  let recent = 0;
  for (let index = start; index < end && pieces.length < MOST_PIECES; index = nextInString(source, index, end)) {
    const byte = source[index];
    if (byte <= SPACE) continue;
    total++;
    hash = hashByte(hash, byte);
    recent = (recent << 8) | byte;
    // One in sixteen runs of four bytes ends a piece.
    if (++length < SHORTEST_PIECE || Math.imul(recent, 0x9e3779b1) >>> 28 !== 0) continue;
    pieces.push(hash);
    hash = HASH_SEED;
    length = 0;
  }
  return total < LONG_STRING ? [] : pieces;
}

/** A string is one term, which says too little of a constant that is nothing but a long one. These words follow it. */
export function wordsForLoneString(text: string, hash: number): number[] {
  const length = Math.min(MOST_EXTRA_TERMS, Math.floor(text.replace(/\s/g, "").length / CHARACTERS_PER_TERM));
  return Array.from({ length }, (_, part) => mix(hash, part + 1));
}
