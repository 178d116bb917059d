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

/** Gives a function that compares others with `keys`. */
export function overlapWith(index: WordIndex, keys: Iterable<number>): (other: Int32Array) => Overlap {
  const a = new Set(keys);
  const zeros = (): number[] => new Array(BAGS).fill(0);
  const inA = zeros();
  for (const key of a) inA[key & BAG_MASK] += index.weight(key);
  return (b) => {
    const [inB, inBoth] = [zeros(), zeros()];
    const overlap = { inA, inB, inBoth, nameOfAInAbout: 0, nameOfBInAbout: 0, nameOfAInWords: 0, nameOfBInWords: 0 };
    for (let at = 0; at < b.length; at++) {
      const key = b[at];
      const bag = key & BAG_MASK;
      const weight = index.weight(key);
      inB[bag] += weight;
      if (bag === Bag.Name && a.has(keyOf(key, Bag.About))) overlap.nameOfBInAbout += weight;
      if (bag === Bag.Name && a.has(keyOf(key, Bag.Words))) overlap.nameOfBInWords += weight;
      if (!a.has(key)) continue;
      inBoth[bag] += weight;
      const named = keyOf(key, Bag.Name);
      if (bag === Bag.About && a.has(named)) overlap.nameOfAInAbout += index.weight(named);
      if (bag === Bag.Words && a.has(named)) overlap.nameOfAInWords += index.weight(named);
    }
    return overlap;
  };
}

/** From 0 to 1. With `doubt`, little evidence counts for less than its share. */
export function cosine({ inA, inB, inBoth }: Overlap, bag: number, doubt: number = 0): number {
  return inBoth[bag] > 0 ? inBoth[bag] / (Math.sqrt(inA[bag] * inB[bag]) + doubt) : 0;
}
