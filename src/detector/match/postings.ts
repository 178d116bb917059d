// Where the keys of some units, the subjects, occur in the whole corpus.
//
// Nothing is stored between searches: one pass over all terms, with a table of the wanted keys, takes about as long
// as loading a stored index would, and cannot go stale.

import { BOUNDS } from "../../../config/bounds.ts";
import { DETECTION } from "../../../config/detection.ts";
import { grown } from "../../base/arrays.ts";
import { HASH_SEED, hashRange, mix } from "../../base/hash.ts";
import { Term } from "../../code/terms.ts";
import type { Site, SourceFile, Unit } from "../../code/unit.ts";
import { type Corpus, sizeOf } from "./corpus.ts";
import { KeyTable, NO_KEY } from "./key-table.ts";
import { rounded } from "./rounding.ts";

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

/** A subject whose entries are read from its keys, with its first term and its index. */
interface Listed {
  keys: Keys;
  from: number;
  index: number;
}

export type FreshOf = (site: Site) => Uint8Array | undefined;

export class Postings {
  readonly keysOf = new Map<Site, Keys>();
  /** The entries of key k are those from `starts[k]` up to `starts[k + 1]`: each a site's index, and a term's position. */
  readonly starts: Int32Array;
  readonly sites: Int32Array;
  readonly positions: Int32Array;
  private readonly table: KeyTable;
  /** Triples of a key, a site and a position, in the order in which they were met outside the subjects. */
  private met: Int32Array = new Int32Array(1 << 14);
  private metCount = 0;

  /** In a huge file: how often each key has been met in it. */
  private metInFile: Uint8Array | undefined;

  /** `subjects` come largest first. `freshOf` gives 1 for each term of one that is worth searching for; else all are. */
  constructor(corpus: Corpus, subjects: Site[], freshOf: FreshOf) {
    const shares = sharesOf(subjects);
    const termCount = shares.reduce((sum, share) => sum + share, 0);
    const length = subjects.reduce((sum, { unit }, at) => sum + (shares[at] > 0 ? sizeOf(unit) : 0), 0);
    this.table = new KeyTable(termCount);
    const grams = new Int32Array(length);
    const counts = new Int32Array(length);
    const words = new Int32Array(length);
    const weights = new Float32Array(length);
    let used = 0;
    for (const [at, site] of subjects.entries()) {
      const end = used + (shares[at] > 0 ? sizeOf(site.unit) : 0);
      const keys = {
        grams: grams.subarray(used, end),
        counts: counts.subarray(used, end),
        words: words.subarray(used, end),
        weights: weights.subarray(used, end),
        nameWords: [],
        name: NO_KEY,
        shape: NO_KEY,
      };
      this.want(corpus, site, keys, shares[at], shares[at] < sizeOf(site.unit) ? freshOf(site) : undefined);
      this.keysOf.set(site, keys);
      used = end;
    }
    const listed: Listed[] = [];
    for (let index = 0; index < corpus.sites.length; index++) {
      const site = corpus.sites[index];
      if (site.file !== corpus.sites[index - 1]?.file)
        this.metInFile = isHuge(site.file) ? new Uint8Array(this.table.count) : undefined;
      const keys = this.keysOf.get(site);
      if (keys && isListedByKeys(site)) listed.push({ keys, from: site.unit.from, index });
      else this.meetOther(site, index);
    }
    this.starts = new Int32Array(this.table.count + 2);
    const entries = this.countByKey(listed);
    this.sites = new Int32Array(entries);
    this.positions = new Int32Array(entries);
    this.enterAll(listed);
    this.countInto(counts, grams);
  }

  /** About how many entries the key has. */
  countOf(key: number): number {
    return rounded(this.starts[key + 1] - this.starts[key]);
  }

  /** 1 for each key that stands only in sites which have a 1. */
  keysOnlyIn(marked: Uint8Array): Uint8Array {
    const { starts, sites } = this;
    const keys = new Uint8Array(this.table.count).fill(1);
    for (let key = 1; key < keys.length; key++)
      for (let entry = starts[key], end = starts[key + 1]; entry < end; entry++) keys[key] &= marked[sites[entry]];
    return keys;
  }

  /** Sets at least the subject's keys to 0. */
  clearKeysOf(site: Site, marks: Uint8Array): void {
    const { grams, words, nameWords, name, shape } = this.keysOf.get(site) as Keys;
    if (!isListedByKeys(site)) marks.fill(0);
    for (const keys of [grams, words, nameWords, [name, shape]]) for (const key of keys) marks[key] = 0;
  }

  private countInto(counts: Int32Array, keys: Int32Array): void {
    for (let at = 0; at < keys.length; at++) if (keys[at] !== NO_KEY) counts[at] = this.countOf(keys[at]);
  }

  private want({ weights: rarity }: Corpus, { file, unit }: Site, keys: Keys, share: number, fresh?: Uint8Array): void {
    const { grams, words, weights } = keys;
    const { syntax } = file;
    const { from, to } = unit;
    const { gramWeight, rareWeight } = DETECTION;
    const { words: terms } = syntax;
    const { table } = this;
    for (let at = from, left = share; at < to && left > 0; at++) {
      const here = at - from;
      if (fresh?.[here] === 0) continue;
      left--;
      const weight = rarity.of(syntax, at);
      weights[here] = weight;
      if (weight >= rareWeight) words[here] = table.numberOf(terms[at]);
      if (here >= 2 && weights[here - 2] + weights[here - 1] + weight >= gramWeight)
        grams[here - 2] = table.numberOf(gramHash(terms, at - 2));
    }
    keys.nameWords = unit.nameWords.map((word) => table.numberOf(word));
    keys.name = table.numberOf(nameHash(unit));
    keys.shape = table.numberOf(hashRange(syntax.words, from, to));
  }

  private meetOther({ file, unit }: Site, site: number): void {
    const { words, kinds } = file.syntax;
    const { from, to } = unit;
    const { table } = this;
    let shape = HASH_SEED;
    // Nearly every hash meets a free slot. That is asked first, since the processor cannot guess a term's kind.
    for (let at = from; at < to; at++) {
      const word = words[at];
      shape = mix(shape, word);
      if (table.mayHave(word) && kinds[at] >= Term.Name) this.meetTerm(table.find(word), site, at);
      if (at + 2 >= to) continue;
      const gram = gramHash(words, at);
      if (table.mayHave(gram)) this.meetTerm(table.find(gram), site, at);
    }
    for (const word of unit.nameWords) this.meet(table.find(word), site, 0);
    this.meet(table.find(nameHash(unit)), site, 0);
    this.meet(table.find(shape), site, 0);
  }

  private meetTerm(key: number, site: number, position: number): void {
    if (key === NO_KEY) return;
    const { metInFile } = this;
    if (metInFile?.[key] === BOUNDS.placesInHugeFile) return;
    if (metInFile) metInFile[key]++;
    this.meet(key, site, position);
  }

  private meet(key: number, site: number, position: number): void {
    if (key === NO_KEY) return;
    if (this.metCount + 3 > this.met.length) this.met = grown(this.met, 0);
    const { met, metCount } = this;
    met[metCount] = key;
    met[metCount + 1] = site;
    met[metCount + 2] = position;
    this.metCount = metCount + 3;
  }

  /** Leaves the start of key k in `starts[k + 1]`, and returns the number of entries. */
  private countByKey(listed: Listed[]): number {
    const { met, metCount, starts } = this;
    for (let at = 0; at < metCount; at += 3) starts[met[at] + 2]++;
    for (const { keys } of listed) {
      const { grams, words } = keys;
      for (let at = 0; at < grams.length; at++) {
        starts[grams[at] + 2]++;
        starts[words[at] + 2]++;
      }
      for (const key of [...keys.nameWords, keys.name, keys.shape]) starts[key + 2]++;
    }
    starts[NO_KEY + 2] = 0;
    for (let key = 2; key < starts.length; key++) starts[key] += starts[key - 1];
    return starts[starts.length - 1];
  }

  /** In the order of the sites. */
  private enterAll(listed: Listed[]): void {
    const { met, metCount } = this;
    let next = 0;
    for (const subject of listed) {
      for (; next < metCount && met[next + 1] < subject.index; next += 3)
        this.enter(met[next], met[next + 1], met[next + 2]);
      this.enterSubject(subject);
    }
    for (; next < metCount; next += 3) this.enter(met[next], met[next + 1], met[next + 2]);
  }

  private enterSubject({ keys: { grams, words, nameWords, name, shape }, from, index }: Listed): void {
    for (let at = 0; at < grams.length; at++) {
      this.enter(grams[at], index, from + at);
      this.enter(words[at], index, from + at);
    }
    for (const key of [...nameWords, name, shape]) this.enter(key, index, 0);
  }

  private enter(key: number, site: number, position: number): void {
    if (key === NO_KEY) return;
    const entry = this.starts[key + 1]++;
    this.sites[entry] = site;
    this.positions[entry] = position;
  }
}

/** Whether a subject's own keys are all that it has. */
function isListedByKeys({ file, unit }: Site): boolean {
  return !isHuge(file) && sizeOf(unit) <= BOUNDS.termsPerUnit;
}

function isHuge({ syntax }: SourceFile): boolean {
  return syntax.words.length > BOUNDS.termsPerFile;
}

/** How many terms of each subject get keys. One without any is still found by its name and its shape. */
function sharesOf(subjects: Site[]): Int32Array {
  const shares = new Int32Array(subjects.length);
  const used = new Map<SourceFile, number>();
  for (let at = subjects.length - 1; at >= 0; at--) {
    const { file, unit } = subjects[at];
    const before = used.get(file) ?? 0;
    shares[at] = before < BOUNDS.termsPerFile ? Math.min(sizeOf(unit), BOUNDS.termsPerUnit) : 0;
    used.set(file, before + shares[at]);
  }
  return shares;
}

function gramHash(words: Int32Array, at: number): number {
  return mix((Math.imul(words[at], 0x2c1b3c6d) + Math.imul(words[at + 1], 0x297a2d39)) | 0, words[at + 2]);
}

function nameHash({ nameWords }: Unit): number {
  let sum = 1;
  for (const word of nameWords) sum = (sum + word) | 0;
  return sum;
}
