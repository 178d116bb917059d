// Compares the distinct words of two stretches of code, in any order. Clear, weigh both, then compare.

import { DETECTION } from "../../../config/detection.ts";
import { Term } from "../../code/terms.ts";
import type { Span, Syntax } from "../../code/unit.ts";
import type { Weights } from "./weights.ts";

/** All amounts are weights. */
export interface WordLikeness {
  shared: number;
  similarity: number;
  /** Of the shared words: names of types, fields and variants; and what the language and other crates supply. */
  names: number;
  library: number;
  /** And literals, and calls of the project's functions. */
  literals: number;
  ownCalls: number;
  /** The words that only one has, but for the common ones. */
  differing: number;
  /** How much of its own each has at least: in any words, and in calls. */
  swapped: number;
  swappedCalls: number;
}

export const IN_A = 1;
export const IN_B = 2;
/** A further kind of term, for calls of the project's own functions. */
const OWN_CALL = Term.Literal + 1;

let slotWords = new Int32Array(0);
let slotSides = new Uint8Array(0);
let slotMask = 0;
/** Sums by the kind of term. */
const ofA = new Float64Array(OWN_CALL + 1);
const onlyOfB = new Float64Array(OWN_CALL + 1);
const ofBoth = new Float64Array(OWN_CALL + 1);

export function clearWords(termCount: number): void {
  const slots = 1 << (33 - Math.clz32(termCount | 15));
  if (slotWords.length < slots) {
    slotWords = new Int32Array(slots);
    slotSides = new Uint8Array(slots);
  }
  slotSides.fill(0, 0, slots);
  slotMask = slots - 1;
  for (let kind = 0; kind <= OWN_CALL; kind++) ofA[kind] = onlyOfB[kind] = ofBoth[kind] = 0;
}

/** Multiplies `out` by each term's weight, adds the distinct words to their sums, and returns the total. */
export function weigh(
  weights: Weights,
  syntax: Syntax,
  { from, to }: Pick<Span, "from" | "to">,
  side: number,
  out: Float32Array,
): number {
  const { words, kinds } = syntax;
  const mask = slotMask;
  let size = 0;
  for (let at = from; at < to; at++) {
    if (out[at - from] === 0) continue;
    let weight = weights.of(syntax, at);
    if (kinds[at] >= Term.Common) {
      let slot = words[at] & mask;
      while (slotSides[slot] !== 0 && slotWords[slot] !== words[at]) slot = (slot + 1) & mask;
      if (slotSides[slot] & side) weight *= DETECTION.repeatShare;
      else {
        const sums = side === IN_A ? ofA : slotSides[slot] === 0 ? onlyOfB : ofBoth;
        sums[kinds[at] === Term.Call && weights.definitionsOf(words[at]) > 0 ? OWN_CALL : kinds[at]] += weight;
      }
      slotWords[slot] = words[at];
      slotSides[slot] |= side;
    }
    out[at - from] = weight;
    size += out[at - from];
  }
  return size;
}

export function compareWords(): WordLikeness {
  const inA = total(ofA);
  const onlyInB = total(onlyOfB);
  const shared = total(ofBoth);
  const onlyInA = Math.max(0, inA - shared);
  return {
    shared,
    similarity: shared > 0 ? (2 * shared) / (inA + onlyInB + shared) : 0,
    names: ofBoth[Term.Name],
    library: ofBoth[Term.Common] + ofBoth[Term.Call],
    literals: ofBoth[Term.Literal],
    ownCalls: ofBoth[OWN_CALL],
    differing: Math.max(0, onlyInA + onlyInB - (ofA[Term.Common] - ofBoth[Term.Common]) - onlyOfB[Term.Common]),
    swapped: Math.min(onlyInA, onlyInB),
    swappedCalls: Math.min(Math.max(0, calls(ofA) - calls(ofBoth)), calls(onlyOfB)),
  };
}

function calls(sums: Float64Array): number {
  return sums[Term.Call] + sums[OWN_CALL];
}

function total(sums: Float64Array): number {
  return sums[Term.Common] + sums[Term.Name] + sums[Term.Literal] + calls(sums);
}
