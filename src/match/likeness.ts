// Measures how alike two stretches of code are. All amounts are weights.

import { DETECTION } from "../../config/detection.ts";
import { Term } from "../code/terms.ts";
import type { Span, Syntax } from "../code/unit.ts";
import type { Weights } from "./corpus.ts";
import { pairTerms } from "./pairing.ts";

export interface Likeness {
  /** What both have, in the same order. */
  shared: number;
  /** `shared` as a share of their mean size. */
  similarity: number;
  /** The same two for their distinct words, in any order. */
  sharedWords: number;
  wordSimilarity: number;
  /** Of the shared words: the calls and literals, and the literals alone. */
  sharedCalls: number;
  sharedLiterals: number;
  /** Calls and literals that only one of them has, as a share of all of each. */
  otherCalls: number;
  otherLiterals: number;
  /** The share of aligned locals that kept their name, from 0 to 1; one half where there are few. */
  sameLocals: number;
  /** The number of shared loops, branches and operators. */
  logic: number;
  /** The share of all terms that are aligned with an equal one, unweighted. */
  overlap: number;
}

/** Unequal terms are paired only in gaps this short: longer ones are other code. */
const SHORT_GAP = 10;
const IN_A = 1;
const IN_B = 2;

let slotWords = new Int32Array(0);
let slotSides = new Uint8Array(0);
let weightsA = new Float32Array(0);
let weightsB = new Float32Array(0);

/** Sums over distinct words, by `Term` kind. */
const inEither = new Float64Array(6);
const inBoth = new Float64Array(6);

export function measure(
  weights: Weights,
  a: Syntax,
  aSpan: Pick<Span, "from" | "to">,
  b: Syntax,
  bSpan: Pick<Span, "from" | "to">,
): Likeness {
  const aFrom = aSpan.from;
  const bFrom = bSpan.from;
  const termCount = aSpan.to - aFrom + bSpan.to - bFrom;
  const mask = prepare(termCount);
  const size =
    weigh(weights, a, aFrom, aSpan.to, IN_A, weightsA, mask) + weigh(weights, b, bFrom, bSpan.to, IN_B, weightsB, mask);
  const { count, inA, inB } = pairTerms(a, aFrom, aSpan.to, b, bFrom, bSpan.to);
  let shared = 0;
  let logic = 0;
  let locals = 0;
  let sameLocals = 0;
  for (let pair = 0, i = aFrom, j = bFrom; pair <= count; pair++) {
    const nextI = pair < count ? inA[pair] : aSpan.to;
    const nextJ = pair < count ? inB[pair] : bSpan.to;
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
    if (a.kinds[nextI] === Term.Syntax) logic++;
    i = nextI + 1;
    j = nextJ + 1;
  }
  const sharedWords = inBoth[Term.Common] + inBoth[Term.Name] + inBoth[Term.Call] + inBoth[Term.Literal];
  const allWords = inEither[Term.Common] + inEither[Term.Name] + inEither[Term.Call] + inEither[Term.Literal];
  return {
    shared,
    similarity: size > 0 ? (2 * shared) / size : 0,
    sharedWords,
    wordSimilarity: allWords > 0 ? (2 * sharedWords) / (allWords + sharedWords) : 0,
    sharedCalls: inBoth[Term.Call],
    sharedLiterals: inBoth[Term.Literal],
    otherCalls: (inEither[Term.Call] - inBoth[Term.Call]) / (inEither[Term.Call] + 1),
    otherLiterals: (inEither[Term.Literal] - inBoth[Term.Literal]) / (inEither[Term.Literal] + 1),
    sameLocals: (sameLocals + 1) / (locals + 2),
    logic,
    overlap: termCount > 0 ? (2 * (count + locals)) / termCount : 0,
  };
}

/** Clears the scratch space, and returns the mask of its word table. */
function prepare(termCount: number): number {
  const slots = 1 << (33 - Math.clz32(termCount | 15));
  if (slotWords.length < slots) {
    slotWords = new Int32Array(slots);
    slotSides = new Uint8Array(slots);
    weightsA = new Float32Array(slots);
    weightsB = new Float32Array(slots);
  }
  slotSides.fill(0, 0, slots);
  inEither.fill(0);
  inBoth.fill(0);
  return slots - 1;
}

/** Writes each term's weight to `out`, counts the distinct words, and returns the total. */
function weigh(
  weights: Weights,
  syntax: Syntax,
  from: number,
  to: number,
  side: number,
  out: Float32Array,
  mask: number,
): number {
  const { words, kinds } = syntax;
  let total = 0;
  for (let at = from; at < to; at++) {
    let weight = weights.of(syntax, at);
    if (kinds[at] >= Term.Common) {
      let slot = words[at] & mask;
      while (slotSides[slot] !== 0 && slotWords[slot] !== words[at]) slot = (slot + 1) & mask;
      if (slotSides[slot] & side) weight *= DETECTION.repeatShare;
      else (slotSides[slot] === 0 ? inEither : inBoth)[kinds[at]] += weight;
      slotWords[slot] = words[at];
      slotSides[slot] |= side;
    }
    out[at - from] = weight;
    total += out[at - from];
  }
  return total;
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
