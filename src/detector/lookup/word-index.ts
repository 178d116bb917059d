// The index of what each unit does: which units have a key, and how much that key tells.

import { BAG_MASK, Bag, keyOf, keysOf } from "../../code/bags.ts";
import { commonKeys } from "../../code/fill-bags.ts";
import { sitesOf } from "../../code/sites.ts";
import type { Site, SourceFile } from "../../code/unit.ts";

/** A small project is weighed as if it had this many more units. */
const ASSUMED_UNITS = 300;
/** So many of those have each common key. */
const ASSUMED_COMMON = 60;
const MOST_COUNTED = 0xffff - ASSUMED_COMMON;
/** No bag has this number, so its keys can count the units that bear a name. */
const DEFINED = BAG_MASK;

let common: number[] | undefined;
const indexes = new WeakMap<SourceFile[], WordIndex>();

/** One for each list of files, which `check` and `find` share. */
export function wordIndexOf(files: SourceFile[]): WordIndex {
  return indexes.getOrInsertComputed(files, () => new WordIndex(files));
}

export class WordIndex {
  /** The units that have keys, in the order of their files. A unit's number is its place here. */
  readonly sites: Site[] = [];
  readonly keys: Int32Array[] = [];
  /** By a key's slot. A collision makes a key look a little more common, no worse. */
  private readonly units: Uint16Array;
  private readonly files: Uint16Array;
  private readonly shift: number;
  private readonly weights: Float32Array;

  constructor(files: SourceFile[]) {
    const keyCount = files.reduce((sum, { syntax }) => sum + syntax.bags.length, 0);
    this.shift = keyCount > 2_000_000 ? 10 : 13;
    this.units = new Uint16Array(2 ** (32 - this.shift));
    this.files = new Uint16Array(this.units.length);
    const lastFiles = new Uint16Array(this.units.length);
    for (const [number, file] of files.entries()) this.count(file, number + 1, lastFiles);
    common ??= commonKeys();
    for (const key of common) this.units[this.slotOf(key)] += ASSUMED_COMMON;
    const total = this.sites.length + ASSUMED_UNITS;
    this.weights = new Float32Array(Math.min(MOST_COUNTED, this.sites.length) + ASSUMED_COMMON + 1);
    for (let units = 0; units < this.weights.length; units++)
      this.weights[units] = (Math.log(total / (Math.max(units, 2) + 1)) / Math.log(total / 3)) ** 2;
  }

  unitsWith(key: number): number {
    return this.units[this.slotOf(key)];
  }

  /** From 1, for a key that two units have, down to nearly 0. */
  weight(key: number): number {
    return this.weights[Math.min(this.units[this.slotOf(key)], this.weights.length - 1)];
  }

  /** How many units bear its name, itself included. */
  namesakesOf({ unit }: Site): number {
    return this.unitsWith(keyOf(unit.word, DEFINED));
  }

  /** From 0 to 1: how far other files use the unit. A name that several units bear is shared out among them. */
  sharedness({ file, unit }: Site): number {
    const key = keyOf(unit.word, Bag.Uses);
    const elsewhere =
      this.files[this.slotOf(key)] - Number(file.syntax.bags.includes(key, file.syntax.units.length + 1));
    return Math.min(1, elsewhere / 2 / Math.sqrt(this.namesakesOf({ file, unit })));
  }

  /** For each key, the numbers of the units that have it. One pass serves them all. */
  unitsByKey(wanted: Int32Array[]): Map<number, number[]> {
    const found = new Map<number, number[]>();
    const isWanted = new Uint8Array(this.units.length);
    for (const keys of wanted) {
      for (const key of keys) {
        if (!found.has(key)) found.set(key, []);
        isWanted[this.slotOf(key)] = 1;
      }
    }
    this.keys.forEach((keys, number) => {
      for (let at = 0; at < keys.length; at++)
        if (isWanted[this.slotOf(keys[at])] === 1) found.get(keys[at])?.push(number);
    });
    return found;
  }

  private count(file: SourceFile, number: number, lastFiles: Uint16Array): void {
    const { units, files } = this;
    sitesOf(file).forEach((site, index) => {
      const keys = keysOf(file.syntax, index);
      if (keys.length === 0) return;
      this.sites.push(site);
      this.keys.push(keys);
      units[this.slotOf(keyOf(site.unit.word, DEFINED))]++;
      for (let at = 0; at < keys.length; at++) {
        const slot = this.slotOf(keys[at]);
        if (units[slot] < MOST_COUNTED) units[slot]++;
        if ((keys[at] & BAG_MASK) !== Bag.Uses || lastFiles[slot] === number) continue;
        lastFiles[slot] = number;
        files[slot]++;
      }
    });
  }

  private slotOf(key: number): number {
    return Math.imul(key, 0x9e3779b1) >>> this.shift;
  }
}
