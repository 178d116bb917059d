// Measures how alike two stretches of code are. All amounts are weights.

import { BOUNDS } from "../../../config/bounds.ts";
import { DECIDES, Term } from "../../code/terms.ts";
import type { Syntax } from "../../code/unit.ts";
import type { Fragment } from "./corpus.ts";
import { type Pairs, pairTerms } from "./pairing.ts";
import type { Weights } from "./weights.ts";
import { clearWords, compareWords, IN_A, IN_B, type WordLikeness, weigh } from "./words.ts";

export interface Likeness {
  /** What both have, in the same order; and the part of that which is in their signatures. */
  shared: number;
  sharedSignature: number;
  /** `shared` as a share of their mean size. */
  similarity: number;
  /** The heaviest stretch of `shared` that no edit interrupts. */
  longestRun: number;
  /** In how many places each has other terms. */
  swaps: number;
  /** How many branches and loops their bodies have in common. */
  decisions: number;
  words: WordLikeness;
  /** The share of aligned locals that kept their name, from 0 to 1; one half where there are few. */
  sameLocals: number;
  /** The share of all terms that are aligned with an equal one, unweighted. */
  overlap: number;
}

/** Terms of one file. Those before `body` are a signature. */
export interface TermRange {
  from: number;
  to: number;
  body?: number;
}

/** Unequal terms are paired only in gaps this short: longer ones are other code. */
const SHORT_GAP = 10;

let weightsA = new Float32Array(0);
let weightsB = new Float32Array(0);

/** With `isHelper`, a variable of `b` may stand for a whole expression of `a`, as a parameter does for its argument. */
export function measure(
  weights: Weights,
  a: Syntax,
  wholeA: TermRange,
  b: Syntax,
  wholeB: TermRange,
  isHelper: boolean = false,
): Likeness {
  const inA = headOf(wholeA);
  const inB = headOf(wholeB);
  const aFrom = inA.from;
  const bFrom = inB.from;
  const body = inA.body ?? aFrom;
  const termCount = inA.to - aFrom + inB.to - bFrom;
  if (weightsA.length < termCount)
    [weightsA, weightsB] = [new Float32Array(2 * termCount), new Float32Array(2 * termCount)];
  const pairs = pairTerms(a, aFrom, inA.to, b, bFrom, inB.to);
  weightsA.fill(1, 0, inA.to - aFrom);
  weightsB.fill(1, 0, inB.to - bFrom);
  if (isHelper) leaveOutArguments(pairs, a, inA, b, inB);
  clearWords(termCount);
  const size = weigh(weights, a, inA, IN_A, weightsA) + weigh(weights, b, inB, IN_B, weightsB);
  const { count } = pairs;
  let shared = 0;
  let sharedSignature = 0;
  let locals = 0;
  let sameLocals = 0;
  let decisions = 0;
  let swaps = 0;
  let run = 0;
  let longestRun = 0;
  for (let pair = 0, i = aFrom, j = bFrom; pair <= count; pair++) {
    const nextI = pair < count ? pairs.inA[pair] : inA.to;
    const nextJ = pair < count ? pairs.inB[pair] : inB.to;
    const editedSides = Number(!areLocals(a, i, nextI)) + Number(!areLocals(b, j, nextJ));
    if (editedSides > 0) run = 0;
    if (editedSides === 2) swaps++;
    const isShort = nextI - i <= SHORT_GAP && nextJ - j <= SHORT_GAP;
    for (; isShort && i < nextI && j < nextJ; i++) {
      let other = j;
      while (other < nextJ && !canStandFor(a, i, b, other)) other++;
      if (other === nextJ) continue;
      if (a.kinds[i] === Term.Local && b.kinds[other] === Term.Local) {
        locals++;
        if (a.details[i] === b.details[other]) sameLocals++;
      }
      shared += (resemblance(a, i, b, other) * (weightsA[i - aFrom] + weightsB[other - bFrom])) / 2;
      j = other + 1;
    }
    if (pair === count) break;
    shared += (weightsA[nextI - aFrom] + weightsB[nextJ - bFrom]) / 2;
    run += weightsA[nextI - aFrom];
    if (run > longestRun) longestRun = run;
    if (nextI < body) sharedSignature = shared;
    else if (a.kinds[nextI] <= Term.Common && a.details[nextI] === DECIDES) decisions++;
    i = nextI + 1;
    j = nextJ + 1;
  }
  return {
    shared,
    sharedSignature,
    similarity: size > 0 ? (2 * shared) / size : 0,
    longestRun,
    swaps,
    decisions,
    words: compareWords(),
    sameLocals: (sameLocals + 1) / (locals + 2),
    overlap: termCount > 0 ? (2 * (count + locals)) / termCount : 0,
  };
}

/** The share of their terms that are aligned or local, for code too long to compare in any finer way. */
export function overlapOf(a: Fragment, b: Fragment): number {
  const [inA, inB] = [headOf(a.span), headOf(b.span)];
  const [first, second] = [a.site.file.syntax, b.site.file.syntax];
  const locals = ({ kinds }: Syntax, { from, to }: TermRange): number =>
    kinds.subarray(from, to).filter((kind) => kind === Term.Local).length;
  const { count } = pairTerms(first, inA.from, inA.to, second, inB.from, inB.to);
  return (
    (2 * (count + Math.min(locals(first, inA), locals(second, inB)))) / (inA.to - inA.from + inB.to - inB.from || 1)
  );
}

function headOf(range: TermRange): TermRange {
  const { from, to, body } = range;
  return to - from > BOUNDS.termsPerUnit ? { from, to: from + BOUNDS.termsPerUnit, body } : range;
}

function areLocals({ kinds }: Syntax, from: number, to: number): boolean {
  for (let at = from; at < to; at++) if (kinds[at] !== Term.Local) return false;
  return true;
}

/** Gives no weight to the terms of `a` that stand where `b` has one variable. */
function leaveOutArguments(pairs: Pairs, a: Syntax, inA: TermRange, b: Syntax, inB: TermRange): void {
  for (let pair = 0; pair < pairs.count; pair++) {
    const [i, j] = [pairs.inA[pair] + 1, pairs.inB[pair] + 1];
    const isLast = pair + 1 === pairs.count;
    const [nextI, nextJ] = isLast ? [inA.to, inB.to] : [pairs.inA[pair + 1], pairs.inB[pair + 1]];
    if (nextJ - j !== 1 || b.kinds[j] !== Term.Local || nextI - i > SHORT_GAP) continue;
    for (let at = i; at < nextI; at++) if (at > i || a.kinds[at] !== Term.Local) weightsA[at - inA.from] = 0;
  }
}

/** Two terms of one sort, or a local and a field of the same name. */
function canStandFor(a: Syntax, i: number, b: Syntax, j: number): boolean {
  if (a.kinds[i] === b.kinds[j]) return true;
  return a.kinds[i] === Term.Local
    ? a.details[i] === b.words[j]
    : b.kinds[j] === Term.Local && b.details[j] === a.words[i];
}

/** From 0 to 1, for terms that can stand for each other: how many of the words in them agree. */
function resemblance(a: Syntax, i: number, b: Syntax, j: number): number {
  if (a.kinds[i] === Term.Local || b.kinds[j] === Term.Local) return 1;
  const either = bitCount(a.details[i] | b.details[j]);
  const both = bitCount(a.details[i] & b.details[j]);
  // Long strings set so many of the 32 bits that some agree by chance.
  const byChance = (bitCount(a.details[i]) * bitCount(b.details[j])) / 32;
  return Math.max(0, (both - byChance) / (either - byChance + 0.5));
}

function bitCount(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
