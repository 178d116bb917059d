// Aligns the terms of two stretches of code. Locals would match anywhere, so only the other terms take part.

import { align } from "../../base/align.ts";
import { Term } from "../../code/terms.ts";
import type { Syntax } from "../../code/unit.ts";
import { countSteps } from "./budget.ts";

/** What a comparison costs, with all that its caller does about it. */
const SETUP_STEPS = 1500;
const STEPS_PER_TERM = 10;

/** Positions of equal terms, ascending on both sides. Valid until the next call of `pairTerms`. */
export interface Pairs {
  count: number;
  inA: Int32Array;
  inB: Int32Array;
}

class Sequence {
  words = new Int32Array(0);
  positions = new Int32Array(0);

  /** Returns its length. */
  load({ words, kinds }: Syntax, from: number, to: number): number {
    if (this.words.length < to - from) {
      this.words = new Int32Array(2 * (to - from));
      this.positions = new Int32Array(2 * (to - from));
    }
    let length = 0;
    for (let at = from; at < to; at++) {
      if (kinds[at] === Term.Local) continue;
      this.words[length] = words[at];
      this.positions[length++] = at;
    }
    return length;
  }
}

const first = new Sequence();
const second = new Sequence();
const pairs: Pairs = { count: 0, inA: new Int32Array(0), inB: new Int32Array(0) };

export function pairTerms(a: Syntax, aFrom: number, aTo: number, b: Syntax, bFrom: number, bTo: number): Pairs {
  const aLength = first.load(a, aFrom, aTo);
  const bLength = second.load(b, bFrom, bTo);
  if (pairs.inA.length < aLength) {
    pairs.inA = new Int32Array(2 * aLength);
    pairs.inB = new Int32Array(2 * aLength);
  }
  const { inA, inB } = pairs;
  align(first.words, aLength, second.words, bLength, inB);
  countSteps(SETUP_STEPS + STEPS_PER_TERM * (aTo - aFrom + bTo - bFrom) + (Math.min(aLength, 4096) * bLength) / 64);
  let count = 0;
  for (let at = 0; at < aLength; at++) {
    if (inB[at] < 0) continue;
    inA[count] = first.positions[at];
    inB[count++] = second.positions[inB[at]];
  }
  pairs.count = count;
  return pairs;
}
