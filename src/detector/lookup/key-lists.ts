// Lists some units by their keys.

import { emptySieve, powerOfTwoFrom } from "../../base/arrays.ts";
import { NumberList } from "../../base/number-list.ts";
import { slotOf } from "./key-counts.ts";

/** A larger sieve would not stay in the processor's cache. */
const LARGEST_SIEVE = 1 << 20;

export class KeyLists {
  /** Pairs of a key and a unit's number, by the key's bucket and then in the order of the units. */
  readonly pairs: Int32Array;
  /** Where each bucket starts in `pairs`. */
  private readonly starts: Int32Array;
  private readonly shift: number;

  /** `keysOf` has the keys of each unit. With `wanted`, other keys may be left out; with `among`, other units are. */
  constructor(keysOf: Int32Array[], wanted: NumberList | undefined, among?: number[]) {
    const sieve = sieveFor(wanted);
    const found = new NumberList(1 << 10);
    for (let at = 0; at < (among ?? keysOf).length; at++) {
      const unit = among ? among[at] : at;
      collect(keysOf[unit], unit, sieve, found);
    }
    const { values, length } = found;
    const buckets = powerOfTwoFrom(length / 2);
    const shift = shiftFor(buckets);
    const starts = new Int32Array(buckets + 2);
    const pairs = new Int32Array(length);
    for (let at = 0; at < length; at += 2) starts[slotOf(values[at], shift) + 2] += 2;
    for (let bucket = 2; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
    for (let at = 0; at < length; at += 2) {
      const bucket = slotOf(values[at], shift) + 1;
      pairs[starts[bucket]] = values[at];
      pairs[starts[bucket] + 1] = values[at + 1];
      starts[bucket] += 2;
    }
    this.pairs = pairs;
    this.starts = starts;
    this.shift = shift;
  }

  /** The key's pairs lie from here up to `endOf`, among a few of other keys. */
  startOf(key: number): number {
    return this.starts[slotOf(key, this.shift)];
  }

  endOf(key: number): number {
    return this.starts[slotOf(key, this.shift) + 1];
  }

  unitsWith(key: number): number[] {
    const units: number[] = [];
    for (let at = this.startOf(key); at < this.endOf(key); at += 2)
      if (this.pairs[at] === key) units.push(this.pairs[at + 1]);
    return units;
  }
}

function sieveFor(wanted: NumberList | undefined): Uint8Array {
  if (!wanted) return new Uint8Array(2).fill(1);
  const sieve = emptySieve(wanted.length + 100, LARGEST_SIEVE);
  for (let at = 0; at < wanted.length; at++) sieve[slotOf(wanted.values[at], shiftFor(sieve.length))] = 1;
  return sieve;
}

function collect(keys: Int32Array, unit: number, sieve: Uint8Array, found: NumberList): void {
  const shift = shiftFor(sieve.length);
  for (let at = 0; at < keys.length; at++) {
    if (sieve[slotOf(keys[at], shift)] === 0) continue;
    found.push(keys[at]);
    found.push(unit);
  }
}

function shiftFor(slots: number): number {
  return Math.clz32(slots) + 1;
}
