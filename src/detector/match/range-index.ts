// Finds numbered things by where they lie in a long function, so that it is not read from the top for each block.

import { addTo } from "../../base/arrays.ts";

/** A stretch is 2 to this power terms. */
const BITS = 7;

export class RangeIndex {
  private readonly numbers = new Map<number, number[]>();

  add(number: number, from: number, to: number): void {
    for (let stretch = from >> BITS; stretch <= to >> BITS; stretch++) addTo(this.numbers, stretch, number);
  }

  /** Ascending: all that touch the terms from `from` to `to`, and some that only come close. */
  near(from: number, to: number): number[] {
    const found = new Set<number>();
    for (let stretch = from >> BITS; stretch <= to >> BITS; stretch++) {
      for (const number of this.numbers.get(stretch) ?? []) found.add(number);
    }
    return [...found].sort((a, b) => a - b);
  }
}
