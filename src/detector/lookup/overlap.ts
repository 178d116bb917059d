// Measures what two units have in common, bag by bag. All amounts are sums of keys' weights.

import { BAG_MASK, BAGS, Bag, keyOf } from "../../code/bags.ts";
import type { WordIndex } from "./word-index.ts";

export interface Overlap {
  /** By bag. */
  inA: number[];
  inB: number[];
  inBoth: number[];
  /** How much of each one's name is in the other's name and doc; and in all of its words. */
  nameOfAInAbout: number;
  nameOfBInAbout: number;
  nameOfAInWords: number;
  nameOfBInWords: number;
}

/** More than twice the keys that a unit can have. */
const SLOTS = 1 << 15;
/** For each hash among the first unit's keys, one bit for each bag that has it. */
const slotHashes = new Int32Array(SLOTS);
const slotBags = new Uint8Array(SLOTS);

/** Compares `a` with each of the others. */
export function overlapsOf(index: WordIndex, a: Int32Array, others: Int32Array[]): Overlap[] {
  const inA: number[] = new Array(BAGS).fill(0);
  const used: number[] = [];
  for (let at = 0; at < a.length; at++) {
    const slot = slotOf(a[at]);
    used.push(slot);
    slotHashes[slot] = a[at] & ~BAG_MASK;
    slotBags[slot] |= 1 << (a[at] & BAG_MASK);
    inA[a[at] & BAG_MASK] += index.weight(a[at]);
  }
  const overlaps = others.map((b) => overlapOf(index, inA, b));
  for (const slot of used) slotBags[slot] = 0;
  return overlaps;
}

/** From 0 to 1. With `doubt`, little evidence counts for less than its share. */
export function cosine({ inA, inB, inBoth }: Overlap, bag: number, doubt: number = 0): number {
  return inBoth[bag] > 0 ? inBoth[bag] / (Math.sqrt(inA[bag] * inB[bag]) + doubt) : 0;
}

function overlapOf(index: WordIndex, inA: number[], b: Int32Array): Overlap {
  const inB: number[] = new Array(BAGS).fill(0);
  const inBoth: number[] = new Array(BAGS).fill(0);
  const overlap = { inA, inB, inBoth, nameOfAInAbout: 0, nameOfBInAbout: 0, nameOfAInWords: 0, nameOfBInWords: 0 };
  for (let at = 0; at < b.length; at++) {
    const key = b[at];
    const bag = key & BAG_MASK;
    const weight = index.weight(key);
    const bagsOfA = slotBags[slotOf(key)];
    inB[bag] += weight;
    if (bagsOfA & (1 << bag)) inBoth[bag] += weight;
    if (bag === Bag.Name && bagsOfA & (1 << Bag.About)) overlap.nameOfBInAbout += weight;
    if (bag === Bag.Name && bagsOfA & (1 << Bag.Words)) overlap.nameOfBInWords += weight;
    if (!(bagsOfA & (1 << Bag.Name))) continue;
    if (bag === Bag.About) overlap.nameOfAInAbout += index.weight(keyOf(key, Bag.Name));
    if (bag === Bag.Words) overlap.nameOfAInWords += index.weight(keyOf(key, Bag.Name));
  }
  return overlap;
}

function slotOf(key: number): number {
  const hash = key & ~BAG_MASK;
  let slot = Math.imul(hash, 0x9e3779b1) >>> 17;
  while (slotBags[slot] !== 0 && slotHashes[slot] !== hash) slot = (slot + 1) & (SLOTS - 1);
  return slot;
}
