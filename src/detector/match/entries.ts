// Lists the keys that stand in units. A key is a run of three terms, a word, a name or a word of it, or a whole shape.

import { DETECTION } from "../../../config/detection.ts";
import { grownNumbers } from "../../base/arrays.ts";
import { mix } from "../../base/hash.ts";
import { Term } from "../../code/terms.ts";
import type { Site } from "../../code/unit.ts";
import { Cell, ROW, type SiteTable, wholeKeysOf } from "./site-table.ts";

/** An entry's numbers. `Next` is free for whoever links them. */
export const Entry = { Hash: 0, Next: 1, Site: 2, Position: 3 } as const;
export const ENTRY = 4;
/** The position of a key that stands for all of its unit. */
export const WHOLE = -1;

export class Entries {
  numbers: Int32Array;
  /** How many of them are in use. */
  end = 0;

  constructor(expected: number) {
    this.numbers = new Int32Array(ENTRY * expected);
  }

  /** The keys that are worth searching for, by the weights of the unit's first `count` terms. A weight of 0 leaves one out. */
  addTelling({ file, unit }: Site, index: number, weights: Float32Array, count: number): void {
    const { words } = file.syntax;
    const from = unit.from | 0;
    const numbers = this.roomFor(2 * count);
    let { end } = this;
    // Each is written, and overwritten unless it counts: the processor could not predict a branch.
    for (let at = 0; at < count; at++) {
      const weight = weights[at];
      put(numbers, end, words[from + at], index, from + at);
      end += ENTRY * Number(weight >= DETECTION.rareWeight);
      if (at < 2 || weight === 0) continue;
      put(numbers, end, gramHash(words, from + at - 2), index, from + at - 2);
      end += ENTRY * Number(weights[at - 2] + weights[at - 1] + weight >= DETECTION.gramWeight);
    }
    this.end = end;
    for (const hash of wholeKeysOf(unit)) this.addWhole(hash, index, EVERY_HASH);
  }

  /** All keys that pass the sieve, whatever they weigh. */
  addAll({ file, unit }: Site, index: number, sieve: Uint8Array): void {
    this.addTerms(file.syntax.words, file.syntax.kinds, unit.from, unit.to, index, sieve);
    for (const hash of wholeKeysOf(unit)) this.addWhole(hash, index, sieve);
  }

  /** The same for each site of a file. `first` is the index of the first. */
  addFile({ file, sites, numbers }: SiteTable, first: number, sieve: Uint8Array): void {
    const { words, kinds } = file.syntax;
    for (let row = 0, index = first; index < first + sites.length; row += ROW, index++) {
      this.addTerms(words, kinds, numbers[row + Cell.From], numbers[row + Cell.To], index, sieve);
      for (let at = numbers[row + Cell.Keys]; at < numbers[row + ROW + Cell.Keys]; at++)
        this.addWhole(numbers[at], index, sieve);
    }
  }

  /** Lets the entries' hashes pass. Its length is a power of two. */
  markIn(sieve: Uint8Array): void {
    for (let at = 0; at < this.end; at += ENTRY) sieve[this.numbers[at + Entry.Hash] & (sieve.length - 1)] = 1;
  }

  private addTerms(
    words: Int32Array,
    kinds: Uint8Array,
    from: number,
    to: number,
    index: number,
    sieve: Uint8Array,
  ): void {
    const numbers = this.roomFor(2 * (to - from));
    const mask = sieve.length - 1;
    let { end } = this;
    // Few hashes pass. That is asked first, since the processor cannot guess a term's kind.
    for (let at = from | 0; at < to; at++) {
      const word = words[at];
      if (sieve[word & mask] === 1 && kinds[at] >= Term.Name) end = put(numbers, end, word, index, at);
      if (at + 2 >= to) continue;
      const gram = gramHash(words, at);
      if (sieve[gram & mask] === 1) end = put(numbers, end, gram, index, at);
    }
    this.end = end;
  }

  private addWhole(hash: number, index: number, sieve: Uint8Array): void {
    if (sieve[hash & (sieve.length - 1)] === 1) this.end = put(this.roomFor(1), this.end, hash, index, WHOLE);
  }

  private roomFor(entries: number): Int32Array {
    const needed = this.end + ENTRY * entries;
    if (needed > this.numbers.length) this.numbers = grownNumbers(this.numbers, needed);
    return this.numbers;
  }
}

/** A sieve. */
export const EVERY_HASH: Uint8Array = new Uint8Array(1).fill(1);

/** Gives the place of the next. */
function put(numbers: Int32Array, at: number, hash: number, site: number, position: number): number {
  numbers[at + Entry.Hash] = hash;
  numbers[at + Entry.Site] = site;
  numbers[at + Entry.Position] = position;
  return at + ENTRY;
}

export function gramHash(words: Int32Array, at: number): number {
  return mix((Math.imul(words[at], 0x2c1b3c6d) + Math.imul(words[at + 1], 0x297a2d39)) | 0, words[at + 2]);
}
