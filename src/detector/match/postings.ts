// Where the keys of some units, the subjects, occur in the whole corpus.
//
// Nothing is stored between searches: one pass over all terms takes about as long as loading a stored index would, and
// cannot go stale. That pass only chains the entries by their hashes. A key gets its list when it is first asked for.

import { BOUNDS } from "../../../config/bounds.ts";
import { emptySieve, powerOfTwoFrom } from "../../base/arrays.ts";
import type { Site, SourceFile } from "../../code/unit.ts";
import { type Corpus, sizeOf } from "./corpus.ts";
import { ENTRY, Entries, Entry, EVERY_HASH, WHOLE } from "./entries.ts";
import { rounded } from "./rounding.ts";
import type { Weights } from "./weights.ts";

/** Keys are numbered from 1. */
export const NO_KEY = 0;

/** A subject's keys, by number. The arrays have one value for each of its terms, or are empty. */
export interface Keys {
  /** For the three terms from here, if they weigh enough. */
  grams: Int32Array;
  /** About how often that gram occurs. */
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

export type FreshOf = (site: Site) => Uint8Array | undefined;

const NONE = -1;
/** With the subjects holding less than this share of all terms, the others' keys are sieved. */
const FEW = 1 / 4;

export class Postings {
  /** The entries of key k are those from `starts[k]` up to `starts[k + 1]`: each a site's index, and a term's position. */
  readonly starts: Int32Array;
  readonly sites: Int32Array;
  readonly positions: Int32Array;
  /** By key. */
  readonly hashes: Int32Array;
  private keyCount = 1;
  /** For each subject, how many of its terms get keys. */
  private readonly shares: Map<Site, number>;
  private readonly keys = new Map<Site, Keys>();
  private readonly own = new Entries(1 << 8);
  /** Once a key has its list, only its first entry stays in the chain, with the key's negative as its site. */
  private readonly entries: Int32Array;
  /** The first entry of each chain, by the low bits of its hashes. */
  private readonly heads: Int32Array;
  private readonly hasHugeFile: boolean;

  /** `subjects` come largest first. `freshOf` gives 1 for each term of one that is worth searching for; else all are. */
  constructor(
    private readonly corpus: Corpus,
    subjects: Site[],
    private readonly freshOf: FreshOf,
  ) {
    this.shares = sharesOf(subjects);
    this.hasHugeFile = corpus.files.some(isHuge);
    const { numbers, end } = this.allEntries(subjects);
    const count = end / ENTRY;
    const heads = new Int32Array(powerOfTwoFrom(count / 2)).fill(NONE);
    for (let at = end - ENTRY; at >= 0; at -= ENTRY) {
      const chain = numbers[at + Entry.Hash] & (heads.length - 1);
      numbers[at + Entry.Next] = heads[chain];
      heads[chain] = at;
    }
    this.entries = numbers;
    this.heads = heads;
    this.starts = new Int32Array(count + 2);
    this.hashes = new Int32Array(count + 1);
    this.sites = new Int32Array(count);
    this.positions = new Int32Array(count);
  }

  isSubject(site: Site): boolean {
    return this.shares.has(site);
  }

  /** Undefined for a site that is no subject. */
  keysOf(site: Site): Keys | undefined {
    const known = this.keys.get(site);
    if (known || !this.isSubject(site)) return known;
    const keys = this.readKeys(site);
    this.keys.set(site, keys);
    return keys;
  }

  /** `NO_KEY` if nothing has it. Unless some subject has it, its list may lack entries. */
  keyOf(hash: number): number {
    const { entries, heads } = this;
    let at = heads[hash & (heads.length - 1)];
    while (at !== NONE && entries[at + Entry.Hash] !== hash) at = entries[at + Entry.Next];
    if (at === NONE) return NO_KEY;
    return entries[at + Entry.Site] < 0 ? -entries[at + Entry.Site] : this.list(at);
  }

  /** About how many entries the key has. */
  countOf(key: number): number {
    return rounded(this.starts[key + 1] - this.starts[key]);
  }

  private allEntries(subjects: Site[]): Entries {
    const { sites, weights, files, tables } = this.corpus;
    const all = files.reduce((sum, { syntax }) => sum + syntax.words.length, 0);
    const wanted = subjects.reduce((sum, { unit }) => sum + sizeOf(unit), 0);
    const areFew = wanted < FEW * all;
    const sieve = areFew ? this.sieveFor(subjects) : EVERY_HASH;
    const entries = new Entries(areFew ? 1 << 14 : all + 5 * sites.length);
    const withSubjects = new Set(subjects.map(({ file }) => file));
    let first = 0;
    for (const table of tables) {
      if (!withSubjects.has(table.file)) entries.addFile(table, first, sieve);
      else
        for (const [at, site] of table.sites.entries())
          addEntries(entries, site, first + at, this.isSubject(site), weights, sieve);
      first += table.sites.length;
    }
    return entries;
  }

  private sieveFor(subjects: Site[]): Uint8Array {
    const wanted = new Entries(1 << 10);
    for (const site of subjects) {
      const weights = this.weightsOf(site);
      wanted.addTelling(site, 0, weights, weights.length);
    }
    const sieve = emptySieve(wanted.end / ENTRY, 1 << 24);
    wanted.markIn(sieve);
    return sieve;
  }

  /** 0 for the terms that get no keys. */
  private weightsOf(site: Site): Float32Array {
    const share = this.shares.get(site) as number;
    const size = sizeOf(site.unit);
    if (share === 0) return new Float32Array(0);
    const weights = this.corpus.weights.ofUnit(site).slice(0, size);
    if (share === size) return weights;
    const fresh = this.freshOf(site);
    for (let at = 0, left = share; at < size; at++) if (fresh?.[at] === 0 || left-- <= 0) weights[at] = 0;
    return weights;
  }

  private readKeys(site: Site): Keys {
    const { own } = this;
    const { words: terms } = site.file.syntax;
    const { from } = site.unit;
    const weights = this.weightsOf(site);
    const grams = new Int32Array(weights.length);
    const counts = new Int32Array(weights.length);
    const words = new Int32Array(weights.length);
    const whole: number[] = [];
    own.end = 0;
    own.addTelling(site, 0, weights, weights.length);
    const { numbers, end } = own;
    for (let at = 0; at < end; at += ENTRY) {
      const hash = numbers[at + Entry.Hash];
      const position = numbers[at + Entry.Position];
      const key = this.keyOf(hash);
      if (position === WHOLE) whole.push(key);
      else if (hash === terms[position]) words[position - from] = key;
      else {
        grams[position - from] = key;
        counts[position - from] = this.countOf(key);
      }
    }
    const shape = whole.pop() as number;
    const name = whole.pop() as number;
    return { grams, counts, words, weights, nameWords: whole, name, shape };
  }

  /** Gives a number and a list to the key whose first entry that is. */
  private list(first: number): number {
    const { entries, starts, sites, positions } = this;
    const hash = entries[first + Entry.Hash];
    const key = this.keyCount++;
    let end = starts[key];
    for (let at = first, kept = first; at !== NONE; at = entries[at + Entry.Next]) {
      if (entries[at + Entry.Hash] !== hash) {
        kept = at;
        continue;
      }
      entries[kept + Entry.Next] = entries[at + Entry.Next];
      sites[end] = entries[at + Entry.Site];
      positions[end] = entries[at + Entry.Position];
      if (!this.hasHugeFile || !this.isOneTooMany(starts[key], end)) end++;
    }
    entries[first + Entry.Site] = -key;
    starts[key + 1] = end;
    this.hashes[key] = hash;
    return key;
  }

  /** For the last entry of a list. */
  private isOneTooMany(start: number, last: number): boolean {
    const earlier = last - BOUNDS.placesInHugeFile;
    if (earlier < start || this.positions[last] === WHOLE) return false;
    const { file } = this.corpus.sites[this.sites[last]];
    return isHuge(file) && this.corpus.sites[this.sites[earlier]].file === file;
  }
}

/** What a site adds to the postings. A subject that is searched for in full adds only what it is searched by. */
export function addEntries(
  entries: Entries,
  site: Site,
  index: number,
  isSubject: boolean,
  weights: Weights,
  sieve: Uint8Array = EVERY_HASH,
): void {
  const size = sizeOf(site.unit);
  if (isSubject && !isHuge(site.file) && size <= BOUNDS.termsPerUnit)
    entries.addTelling(site, index, weights.ofUnit(site), size);
  else entries.addAll(site, index, sieve);
}

export function isHuge({ syntax }: SourceFile): boolean {
  return syntax.words.length > BOUNDS.termsPerFile;
}

/** A subject without any share is still found by its name and its shape. */
function sharesOf(subjects: Site[]): Map<Site, number> {
  const shares = new Map<Site, number>();
  const used = new Map<SourceFile, number>();
  for (let at = subjects.length - 1; at >= 0; at--) {
    const { file, unit } = subjects[at];
    const before = isHuge(file) ? (used.get(file) ?? 0) : 0;
    const share = before < BOUNDS.termsPerFile ? Math.min(sizeOf(unit), BOUNDS.termsPerUnit) : 0;
    shares.set(subjects[at], share);
    if (isHuge(file)) used.set(file, before + share);
  }
  return shares;
}
