// Where the keys of some units occur in the whole corpus.
//
// Nothing is stored between searches: one pass over all terms, with a table of the wanted keys, takes about as long
// as loading a stored index would, and cannot go stale.

import { DETECTION } from "../../config/detection.ts";
import { grown } from "../base/arrays.ts";
import { hashRange, mix } from "../base/hash.ts";
import { Term } from "../code/terms.ts";
import type { Site, Syntax, Unit } from "../code/unit.ts";
import { type Corpus, sizeOf, type Weights } from "./corpus.ts";

/** The key of the three terms from `at`. */
export function gramKey(words: Int32Array, at: number): number {
  return mix(Math.imul(words[at], 0x2c1b3c6d) + Math.imul(words[at + 1], 0x297a2d39), words[at + 2]);
}

export function gramWeight(weights: Weights, syntax: Syntax, at: number): number {
  return weights.of(syntax, at) + weights.of(syntax, at + 1) + weights.of(syntax, at + 2);
}

export function isRare(weights: Weights, syntax: Syntax, at: number): boolean {
  return syntax.kinds[at] >= Term.Name && weights.of(syntax, at) >= DETECTION.rareWeight;
}

/** The key of a unit's whole name, whatever the order of its words. */
export function nameKey({ nameWords }: Unit): number {
  let sum = 1;
  for (const word of nameWords) sum = (sum + word) | 0;
  return sum;
}

/** Equal for units that differ only in the names of their locals. */
export function shapeKey({ file, unit }: Site): number {
  return hashRange(file.syntax.words, unit.from, unit.to);
}

export const NO_ENTRY = 0;

/** The entries of one key form a linked list: `first`, then `next`, until NO_ENTRY. */
export class Postings {
  /** For each entry: the index of its site, the position of its term, and the next entry. */
  entries: Int32Array = new Int32Array(3 << 12);
  private used = 3;
  /** For each slot: its key, its first entry, and one more than its number of entries; that is 0 in a free slot. */
  private readonly slots: Int32Array;
  private readonly mask: number;

  constructor(corpus: Corpus, queries: Site[]) {
    const { weights, sites } = corpus;
    const keyCount = queries.reduce((sum, { unit }) => sum + sizeOf(unit) + 8, 0);
    // Sparse when small, so that nearly every unwanted key meets a free slot at once.
    const slotCount = 1 << (32 - Math.clz32(Math.max(keyCount + (keyCount >> 2), Math.min(keyCount * 16, 1 << 16), 1)));
    this.slots = new Int32Array(3 * slotCount);
    this.mask = slotCount - 1;
    for (const site of queries) this.wantKeysOf(site, weights);
    for (let index = 0; index < sites.length; index++) this.addKeysOf(sites[index], index);
  }

  slotOf(key: number): number {
    const { slots, mask } = this;
    let slot = key & mask;
    while (slots[3 * slot + 2] !== 0 && slots[3 * slot] !== key) slot = (slot + 1) & mask;
    return 3 * slot;
  }

  first(slot: number): number {
    return this.slots[slot + 1];
  }

  count(slot: number): number {
    return Math.max(0, this.slots[slot + 2] - 1);
  }

  private wantKeysOf(site: Site, weights: Weights): void {
    const { unit } = site;
    const { syntax } = site.file;
    for (let at = unit.from; at < unit.to; at++) {
      if (isRare(weights, syntax, at)) this.want(syntax.words[at]);
      const isGram = at + DETECTION.gramLength <= unit.to && gramWeight(weights, syntax, at) >= DETECTION.gramWeight;
      if (isGram) this.want(gramKey(syntax.words, at));
    }
    for (const word of unit.nameWords) this.want(word);
    this.want(nameKey(unit));
    this.want(shapeKey(site));
  }

  private addKeysOf(site: Site, index: number): void {
    const { unit } = site;
    const { words, kinds } = site.file.syntax;
    for (let at = unit.from; at < unit.to; at++) {
      if (kinds[at] >= Term.Name) this.add(words[at], index, at);
      if (at + DETECTION.gramLength <= unit.to) this.add(gramKey(words, at), index, at);
    }
    for (const word of unit.nameWords) this.add(word, index, 0);
    this.add(nameKey(unit), index, 0);
    this.add(shapeKey(site), index, 0);
  }

  private want(key: number): void {
    const slot = this.slotOf(key);
    this.slots[slot] = key;
    this.slots[slot + 2] = 1;
  }

  private add(key: number, site: number, position: number): void {
    const slot = this.slotOf(key);
    if (this.slots[slot + 2] === 0) return;
    if (this.used + 3 > this.entries.length) this.entries = grown(this.entries, this.used + 3);
    const { entries, slots, used } = this;
    entries[used] = site;
    entries[used + 1] = position;
    entries[used + 2] = slots[slot + 1];
    slots[slot + 1] = used;
    slots[slot + 2]++;
    this.used = used + 3;
  }
}
