// Where the keys of some units, the subjects, occur in the whole corpus.
//
// Nothing is stored between searches: one pass over all terms, with a table of the wanted keys, takes about as long
// as loading a stored index would, and cannot go stale.

import { DETECTION } from "../../../config/detection.ts";
import { grown } from "../../base/arrays.ts";
import { hashRange, mix } from "../../base/hash.ts";
import { Term } from "../../code/terms.ts";
import type { Site, Unit } from "../../code/unit.ts";
import { type Corpus, sizeOf } from "./corpus.ts";

/** Keys are numbered from 1. */
export const NO_KEY = 0;

/** A subject's keys, by number. The arrays have one value for each of its terms. */
export interface Keys {
  /** For the three terms from here, if they weigh enough. */
  grams: Int32Array;
  /** How often that gram occurs. */
  counts: Int32Array;
  /** For this term, if it is rare. */
  words: Int32Array;
  weights: Float32Array;
  nameWords: number[];
  /** Its whole name, whatever the order of the words. */
  name: number;
  /** Its terms, whatever the names of the locals. */
  shape: number;
}

export class Postings {
  readonly keysOf = new Map<Site, Keys>();
  /** The entries of key k are those from `starts[k]` up to `starts[k + 1]`: each a site's index, and a term's position. */
  readonly starts: Int32Array;
  readonly sites: Int32Array;
  readonly positions: Int32Array;
  /** Pairs of a hash and its key's number. */
  private table: Int32Array;
  private keyCount = 1;
  /** Triples of a key, a site and a position, in the order in which they were met. */
  private met: Int32Array;
  private metCount = 0;

  constructor(corpus: Corpus, subjects: Site[]) {
    const termCount = subjects.reduce((sum, { unit }) => sum + sizeOf(unit), 0);
    // Sparse when small, so that nearly every unwanted hash meets a free slot at once.
    this.table = new Int32Array(2 << (32 - Math.clz32(Math.max(termCount, Math.min(termCount * 16, 1 << 15), 16))));
    this.met = new Int32Array(4 * termCount + 4096);
    const grams = new Int32Array(termCount);
    const counts = new Int32Array(termCount);
    const words = new Int32Array(termCount);
    const weights = new Float32Array(termCount);
    let used = 0;
    for (const site of subjects) {
      const end = used + sizeOf(site.unit);
      const keys = {
        grams: grams.subarray(used, end),
        counts: counts.subarray(used, end),
        words: words.subarray(used, end),
        weights: weights.subarray(used, end),
        nameWords: [],
        name: NO_KEY,
        shape: NO_KEY,
      };
      this.want(corpus, site, keys);
      this.keysOf.set(site, keys);
      used = end;
    }
    for (let index = 0; index < corpus.sites.length; index++) {
      const site = corpus.sites[index];
      const room = this.metCount + 3 * (2 * sizeOf(site.unit) + site.unit.nameWords.length + 2);
      if (room > this.met.length) this.met = grown(this.met, room);
      const keys = this.keysOf.get(site);
      if (keys) this.meetSubject(keys, site.unit.from, index);
      else this.meetOther(site, index);
    }
    this.starts = new Int32Array(this.keyCount + 2);
    this.sites = new Int32Array(this.metCount / 3);
    this.positions = new Int32Array(this.metCount / 3);
    this.sortByKey();
    this.countInto(counts, grams);
  }

  private countInto(counts: Int32Array, keys: Int32Array): void {
    const { starts } = this;
    for (let at = 0; at < keys.length; at++) counts[at] = starts[keys[at] + 1] - starts[keys[at]];
  }

  private want({ weights: rarity }: Corpus, { file, unit }: Site, keys: Keys): void {
    const { grams, words, weights } = keys;
    const { syntax } = file;
    const { from, to } = unit;
    const { gramWeight, rareWeight } = DETECTION;
    for (let at = from; at < to; at++) {
      const here = at - from;
      weights[here] = rarity.of(syntax, at);
      if (weights[here] >= rareWeight) words[here] = this.numberOf(syntax.words[at]);
      if (here >= 2 && weights[here - 2] + weights[here - 1] + weights[here] >= gramWeight) {
        grams[here - 2] = this.numberOf(gramHash(syntax.words, at - 2));
      }
    }
    keys.nameWords = unit.nameWords.map((word) => this.numberOf(word));
    keys.name = this.numberOf(nameHash(unit));
    keys.shape = this.numberOf(hashRange(syntax.words, from, to));
  }

  private meetSubject({ grams, words, nameWords, name, shape }: Keys, from: number, site: number): void {
    for (let at = 0; at < grams.length; at++) {
      this.meet(grams[at], site, from + at);
      this.meet(words[at], site, from + at);
    }
    for (const word of nameWords) this.meet(word, site, 0);
    this.meet(name, site, 0);
    this.meet(shape, site, 0);
  }

  private meetOther({ file, unit }: Site, site: number): void {
    const { words, kinds } = file.syntax;
    const { from, to } = unit;
    const { table } = this;
    for (let at = from; at < to; at++) {
      if (kinds[at] >= Term.Name) this.meet(table[this.slotOf(words[at]) + 1], site, at);
      if (at + 2 < to) this.meet(table[this.slotOf(gramHash(words, at)) + 1], site, at);
    }
    for (const word of unit.nameWords) this.meet(table[this.slotOf(word) + 1], site, 0);
    this.meet(table[this.slotOf(nameHash(unit)) + 1], site, 0);
    this.meet(table[this.slotOf(hashRange(words, from, to)) + 1], site, 0);
  }

  private meet(key: number, site: number, position: number): void {
    if (key === NO_KEY) return;
    const { met, metCount } = this;
    met[metCount] = key;
    met[metCount + 1] = site;
    met[metCount + 2] = position;
    this.metCount = metCount + 3;
  }

  private sortByKey(): void {
    const { met, metCount, starts, sites, positions } = this;
    for (let at = 0; at < metCount; at += 3) starts[met[at] + 2]++;
    for (let key = 2; key < starts.length; key++) starts[key] += starts[key - 1];
    for (let at = 0; at < metCount; at += 3) {
      const entry = starts[met[at] + 1]++;
      sites[entry] = met[at + 1];
      positions[entry] = met[at + 2];
    }
  }

  private slotOf(hash: number): number {
    const { table } = this;
    const mask = table.length - 2;
    let slot = hash & mask;
    while (table[slot + 1] !== NO_KEY && table[slot] !== hash) slot = (slot + 2) & mask;
    return slot;
  }

  private numberOf(hash: number): number {
    if (3 * this.keyCount > this.table.length) this.enlarge();
    const slot = this.slotOf(hash);
    if (this.table[slot + 1] === NO_KEY) {
      this.table[slot] = hash;
      this.table[slot + 1] = this.keyCount++;
    }
    return this.table[slot + 1];
  }

  private enlarge(): void {
    const old = this.table;
    this.table = new Int32Array(2 * old.length);
    for (let at = 0; at < old.length; at += 2) {
      if (old[at + 1] !== NO_KEY) this.table.set(old.subarray(at, at + 2), this.slotOf(old[at]));
    }
  }
}

function gramHash(words: Int32Array, at: number): number {
  return mix((Math.imul(words[at], 0x2c1b3c6d) + Math.imul(words[at + 1], 0x297a2d39)) | 0, words[at + 2]);
}

function nameHash({ nameWords }: Unit): number {
  let sum = 1;
  for (const word of nameWords) sum = (sum + word) | 0;
  return sum;
}
