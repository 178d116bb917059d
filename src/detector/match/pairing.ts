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

/** The terms of one stretch, but for its locals. */
class Sequence {
  words = new Int32Array(0);
  positions = new Int32Array(0);
  length = 0;
  private source: Int32Array | undefined;
  private from = 0;
  private to = 0;

  /** Says whether that is another stretch than the last. */
  load(syntax: Syntax, from: number, to: number): boolean {
    const { words: source, kinds } = syntax;
    if (source === this.source && from === this.from && to === this.to) return false;
    this.source = source;
    this.from = from;
    this.to = to;
    if (this.words.length < to - from) {
      this.words = new Int32Array(2 * (to - from));
      this.positions = new Int32Array(2 * (to - from));
    }
    const { words, positions } = this;
    let length = 0;
    for (let at = from; at < to; at++) {
      words[length] = source[at];
      positions[length] = at;
      length += Number(kinds[at] !== Term.Local);
    }
    this.length = length;
    return true;
  }
}

const first = new Sequence();
const second = new Sequence();
const pairs: Pairs = { count: 0, inA: new Int32Array(0), inB: new Int32Array(0) };

export function pairTerms(a: Syntax, aFrom: number, aTo: number, b: Syntax, bFrom: number, bTo: number): Pairs {
  const isNewA = first.load(a, aFrom, aTo);
  const isNewB = second.load(b, bFrom, bTo);
  const { length } = first;
  countSteps(
    SETUP_STEPS + STEPS_PER_TERM * (aTo - aFrom + bTo - bFrom) + (Math.min(length, 4096) * second.length) / 64,
  );
  // Trimming a block often leaves it as it was.
  if (!isNewA && !isNewB) return pairs;
  if (pairs.inA.length < length) {
    pairs.inA = new Int32Array(2 * length);
    pairs.inB = new Int32Array(2 * length);
  }
  const { inA, inB } = pairs;
  const { positions: ofA } = first;
  const { positions: ofB } = second;
  align(first.words, length, second.words, second.length, inB);
  let count = 0;
  for (let at = 0; at < length; at++) {
    if (inB[at] < 0) continue;
    inA[count] = ofA[at];
    inB[count++] = ofB[inB[at]];
  }
  pairs.count = count;
  return pairs;
}
