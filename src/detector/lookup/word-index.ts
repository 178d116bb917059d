// The index of what each unit does: which units have a key, and how much that key tells.

import { Bag, keyOf, keysOf } from "../../code/bags.ts";
import { commonKeys } from "../../code/fill-bags.ts";
import { sitesOf } from "../../code/sites.ts";
import type { Site, SourceFile } from "../../code/unit.ts";
import type { Language } from "../../languages/language.ts";
import { languageOf } from "../../languages/list.ts";
import { rounded } from "../match/rounding.ts";
import { DEFINED, KeyCounts, slotOf } from "./key-counts.ts";

/** A small project is weighed as if it had this many more units. */
const ASSUMED_UNITS = 300;
/** So many of those have each common key. */
const ASSUMED_COMMON = 60;
const MOST_COUNTED = 0xffff - ASSUMED_COMMON;

interface Entries {
  sites: Site[];
  keys: Int32Array[];
}

let common: number[] | undefined;
const entries = new WeakMap<SourceFile, Entries>();
/** By language. */
const latest = new Map<Language | undefined, WordIndex>();

/**
 * `files` are of one language. The index takes over that language's last one, which must not be used again.
 * With `isCoarse` it weighs by rounded counts, so that an edit moves few weights.
 */
export function wordIndexOf(files: SourceFile[], isCoarse: boolean = false): WordIndex {
  const language = languageOf(files[0]?.path ?? "");
  const last = latest.get(language);
  const index =
    last?.files === files && last.isCoarse === isCoarse ? last : new WordIndex(files, isCoarse, last?.counts);
  latest.set(language, index);
  return index;
}

export class WordIndex {
  /** The units that have keys, in the order of their files. A unit's number is its place here. */
  readonly sites: Site[];
  readonly keys: Int32Array[];
  readonly counts: KeyCounts;
  /** How far the weights rest on assumed units, and not on the project's own. */
  readonly assumedShare: number;
  private readonly weights: Float32Array;

  constructor(
    readonly files: SourceFile[],
    readonly isCoarse: boolean,
    spare?: KeyCounts,
  ) {
    const keyCount = files.reduce((sum, { syntax }) => sum + syntax.bags.length, 0);
    const shift = keyCount > 2_000_000 ? 10 : 13;
    this.counts = spare?.shift === shift ? spare : assumedCounts(shift);
    this.counts.follow(files);
    const all = files.map((file) => entries.getOrInsertComputed(file, entriesOf));
    this.sites = ([] as Site[]).concat(...all.map(({ sites }) => sites));
    this.keys = ([] as Int32Array[]).concat(...all.map(({ keys }) => keys));
    const counted = (units: number): number => (isCoarse ? rounded(units) : units);
    const total = counted(this.sites.length) + ASSUMED_UNITS;
    this.assumedShare = ASSUMED_UNITS / total;
    const rarest = Math.log(total / 3);
    this.weights = new Float32Array(Math.min(MOST_COUNTED, this.sites.length) + ASSUMED_COMMON + 1);
    for (let units = 0; units < this.weights.length; units++)
      this.weights[units] = (Math.log(total / (Math.max(counted(units), 2) + 1)) / rarest) ** 2;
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
