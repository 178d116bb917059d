// The index of what each unit does: which units have a key, and how much that key tells.

import { Bag, keyOf, keysOf } from "../../code/bags.ts";
import { commonKeys } from "../../code/fill-bags.ts";
import { sitesOf } from "../../code/sites.ts";
import type { Site, SourceFile, Syntax } from "../../code/unit.ts";
import type { Language } from "../../languages/language.ts";
import { languageOf } from "../../languages/list.ts";
import { DEFINED, KeyCounts, slotOf } from "./key-counts.ts";

/** A small project is weighed as if it had this many more units. */
const ASSUMED_UNITS = 300;
/** So many of those have each common key. */
const ASSUMED_COMMON = 60;
const MOST_COUNTED = 0xffff - ASSUMED_COMMON;
/** The slots of the table that tells the wanted keys from most others. It is small enough for the processor's cache. */
const SIEVE_SHIFT = 16;
const KEYS_PER_SIEVE = 2000;

interface Entries {
  sites: Site[];
  keys: Int32Array[];
}

let common: number[] | undefined;
const entries = new WeakMap<SourceFile, Entries>();
/** By language. */
const latest = new Map<Language | undefined, WordIndex>();

/** `files` are of one language. The index takes over that language's last one, which must not be used again. */
export function wordIndexOf(files: SourceFile[]): WordIndex {
  const language = languageOf(files[0]?.path ?? "");
  const last = latest.get(language);
  const index = last?.files === files ? last : new WordIndex(files, last?.counts);
  latest.set(language, index);
  return index;
}

export class WordIndex {
  /** The units that have keys, in the order of their files. A unit's number is its place here. */
  readonly sites: Site[];
  readonly keys: Int32Array[];
  readonly counts: KeyCounts;
  private readonly weights: Float32Array;

  constructor(
    readonly files: SourceFile[],
    spare?: KeyCounts,
  ) {
    const keyCount = files.reduce((sum, { syntax }) => sum + syntax.bags.length, 0);
    const shift = keyCount > 2_000_000 ? 10 : 13;
    this.counts = spare?.shift === shift ? spare : assumedCounts(shift);
    this.counts.follow(files);
    const all = files.map((file) => entries.getOrInsertComputed(file, entriesOf));
    this.sites = ([] as Site[]).concat(...all.map(({ sites }) => sites));
    this.keys = ([] as Int32Array[]).concat(...all.map(({ keys }) => keys));
    const total = this.sites.length + ASSUMED_UNITS;
    const rarest = Math.log(total / 3);
    this.weights = new Float32Array(Math.min(MOST_COUNTED, this.sites.length) + ASSUMED_COMMON + 1);
    for (let units = 0; units < this.weights.length; units++)
      this.weights[units] = (Math.log(total / (Math.max(units, 2) + 1)) / rarest) ** 2;
  }

  /** How far the weights rest on assumed units, and not on the project's own. */
  get assumedShare(): number {
    return ASSUMED_UNITS / (this.sites.length + ASSUMED_UNITS);
  }

  unitsWith(key: number): number {
    return this.counts.units[slotOf(key, this.counts.shift)];
  }

  /** From 1, for a key that two units have, down to nearly 0. */
  weight(key: number): number {
    return this.weights[Math.min(this.unitsWith(key), this.weights.length - 1)];
  }

  /** How many units bear its name, itself included. */
  namesakesOf({ unit }: Site): number {
    return this.unitsWith(keyOf(unit.word, DEFINED));
  }

  /** From 0 to 1: how far other files use the unit. A name that several units bear is shared out among them. */
  sharedness({ file, unit }: Site): number {
    const key = keyOf(unit.word, Bag.Uses);
    const files = this.counts.files[slotOf(key, this.counts.shift)];
    const elsewhere = files > 0 ? files - Number(file.syntax.bags.includes(key, file.syntax.units.length + 1)) : 0;
    return Math.min(1, elsewhere / 2 / Math.sqrt(this.namesakesOf({ file, unit })));
  }

  /** For each key, the numbers of the units that have it. One pass serves them all. */
  unitsByKey(wanted: number[][]): Map<number, number[]> {
    const found = new Map<number, number[]>();
    for (const keys of wanted) for (const key of keys) if (!found.has(key)) found.set(key, []);
    if (!found.keys().some((key) => this.unitsWith(key) > 0)) return found;
    const shift = found.size > KEYS_PER_SIEVE ? this.counts.shift : SIEVE_SHIFT;
    const sieve = new Uint8Array(2 ** (32 - shift));
    for (const key of found.keys()) sieve[slotOf(key, shift)] = 1;
    let number = 0;
    for (const { syntax } of this.files) number = collect(syntax, number, sieve, shift, found);
    return found;
  }
}

/** Adds one file's units, which are numbered from `first`, to the lists of their keys. Gives the next file's first. */
function collect(
  { bags, units }: Syntax,
  first: number,
  sieve: Uint8Array,
  shift: number,
  found: Map<number, number[]>,
): number {
  let number = first;
  for (let unit = 0, count = units.length; unit < count; unit++) {
    const end = bags[unit + 1];
    for (let at = bags[unit]; at < end; at++)
      if (sieve[slotOf(bags[at], shift)] === 1) found.get(bags[at])?.push(number);
    if (end > bags[unit]) number++;
  }
  return number;
}

function assumedCounts(shift: number): KeyCounts {
  common ??= commonKeys();
  return new KeyCounts(shift, common, ASSUMED_COMMON);
}

function entriesOf(file: SourceFile): Entries {
  const own: Entries = { sites: [], keys: [] };
  sitesOf(file).forEach((site, unit) => {
    const keys = keysOf(file.syntax, unit);
    if (keys.length === 0) return;
    own.sites.push(site);
    own.keys.push(keys);
  });
  return own;
}
