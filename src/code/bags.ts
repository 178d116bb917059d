// What each unit does, as bags of keys. A key is a hash with its bag's number in the low bits.
// A file's bags are one array: where each unit's keys start, where the last one's end, and then the keys.

import type { Syntax } from "./unit.ts";

export const Bag = {
  /** The words of its name. */
  Name: 0,
  /** Those of its name and of its doc's opening. */
  About: 1,
  /** The types of its parameters, and how many it has. A method takes its owner. */
  Takes: 2,
  Gives: 3,
  /** Numbers by their value, and short strings by their fixed parts. */
  Literals: 4,
  /** The functions, fields, types and constants that it names. */
  Uses: 5,
  /** Every word of its name, doc, signature and body. */
  Words: 6,
} as const;

export const BAGS = 8;
export const BAG_MASK: number = BAGS - 1;

export function keyOf(hash: number, bag: number): number {
  return (hash & ~BAG_MASK) | bag;
}

/** Of the file's unit with that index. Test cases have none: nobody reuses one. */
export function keysOf({ bags }: Syntax, unit: number): Int32Array {
  return bags.subarray(bags[unit], bags[unit + 1]);
}
