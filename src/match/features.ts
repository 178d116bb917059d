// The facts about a pair that its score is made from.

import { DETECTION } from "../../config/detection.ts";
import type { SCORE } from "../../config/score.ts";
import type { Unit } from "../code/unit.ts";
import { type Corpus, type Fragment, isWhole, sizeOf } from "./corpus.ts";
import type { Likeness } from "./likeness.ts";

export type Features = Record<keyof typeof SCORE, number>;

const EXAMPLE_PATH = /(^|\/)(examples?|benches|demos?)\//;

/** config/score.ts says what each one means. */
export function featuresOf({ layout, weights }: Corpus, a: Fragment, b: Fragment, likeness: Likeness): Features {
  const first = a.site.unit;
  const second = b.site.unit;
  const areWhole = isWhole(a) && isWhole(b);
  // A name that a trait or a custom dictates is no evidence.
  const name = areWhole && !haveDictatedName(first, second) ? nameLikeness(first, second) : 0;
  const bearers = first.kind === "function" ? weights.definitionsOf(first.word) : 2;
  const shared = first.kind === "function" ? likeness.shared : Math.max(likeness.shared, likeness.sharedWords);
  const words = likeness.sharedWords + 0.5;
  return {
    base: 1,
    shared: Math.log(1 + shared + (name * Math.min(first.nameWords.length, 4)) / 2),
    differing: Math.log(1 + likeness.onlyInA + likeness.onlyInB),
    swapped: Math.log(1 + Math.min(likeness.onlyInA, likeness.onlyInB)),
    sameLocals: likeness.sameLocals,
    sameName: name === 1 ? 1 / Math.sqrt(Math.max(1, bearers - 1)) : 0,
    helper: Number(!areWhole && (restatesHelper(a) || restatesHelper(b))),
    onlyNames: likeness.sharedNames / words,
    onlyOwnCalls: likeness.sharedOwnCalls / words,
    onlySignature: first.kind === "function" ? likeness.sharedSignature / (likeness.shared + 0.1) : 0,
    block: Number(!areWhole),
    method: Number(areWhole && first.isMethod),
    testCases: Number(first.isTestCase) + Number(second.isTestCase),
    testCode: Number(layout.isTest(a.site) && layout.isTest(b.site)),
    example: Number(EXAMPLE_PATH.test(a.site.file.path) || EXAMPLE_PATH.test(b.site.file.path)),
  };
}

export function haveDictatedName(a: Unit, b: Unit): boolean {
  if (a.word !== b.word) return false;
  return a.trait !== "" ? a.trait === b.trait : a.name === "main" || (a.name === "new" && a.owner !== b.owner);
}

export function flagsOf({ span }: Fragment): number {
  return (span as { flags?: number }).flags ?? 0;
}

/** Whether the block is nearly all of a function that could be called instead. */
export function restatesHelper({ site: { unit }, span }: Fragment): boolean {
  return !unit.isTestCase && sizeOf(span) >= DETECTION.helperShare * (unit.to - unit.body);
}

/** The share of their names' words that two units have in common. */
export function nameLikeness(a: Unit, b: Unit): number {
  let common = 0;
  for (const word of a.nameWords) if (b.nameWords.includes(word)) common++;
  return Math.min(1, (2 * common) / (a.nameWords.length + b.nameWords.length || 1));
}
