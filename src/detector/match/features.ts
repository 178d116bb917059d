// The facts about a pair that its score is made from.

import { BOUNDS } from "../../../config/bounds.ts";
import { DETECTION } from "../../../config/detection.ts";
import type { SCORE } from "../../../config/score.ts";
import type { Unit } from "../../code/unit.ts";
import { type Fragment, isWhole, sizeOf } from "./corpus.ts";
import type { Likeness } from "./likeness.ts";
import type { Postings } from "./postings.ts";
import type { Search } from "./search.ts";

export type Features = Record<keyof typeof SCORE, number>;

/** config/score.ts says what each one means. */
export function featuresOf({ corpus, postings }: Search, a: Fragment, b: Fragment, likeness: Likeness): Features {
  const { layout, weights } = corpus;
  const first = a.site.unit;
  const second = b.site.unit;
  const areWhole = isWhole(a) && isWhole(b);
  // A name that an interface or a custom dictates is no evidence.
  const name = areWhole && !layout.haveDictatedName(first, second) ? nameLikeness(first, second) : 0;
  const isFunction = first.kind === "function";
  const shared = isFunction ? likeness.shared : Math.max(likeness.shared, likeness.words.shared);
  const isTest = layout.isTest(a.site);
  const isOtherTest = layout.isTest(b.site);
  return {
    base: 1,
    shared: Math.log(1 + shared + (name * Math.min(first.nameWords.length, 4)) / 2),
    unbroken: likeness.similarity * Math.log(1 + likeness.longestRun),
    logic: Math.log(1 + likeness.decisions),
    library: Math.log(1 + likeness.words.library),
    exclusive: exclusiveness(postings, a),
    swaps: Math.log(1 + likeness.swaps),
    differing: Math.log(1 + likeness.words.differing),
    otherCalls: Math.log(1 + likeness.words.swappedCalls),
    sameLocals: likeness.sameLocals,
    sameName: name === 1 && isFunction ? 1 / Math.sqrt(Math.max(1, weights.definitionsOf(first.word) - 1)) : 0,
    sameItemName: Number(name === 1 && !isFunction),
    helper: Number(!areWhole && (restatesHelper(a) || restatesHelper(b))),
    onlyNames: likeness.words.names / (likeness.words.shared + 0.5),
    onlySignature: isFunction ? likeness.sharedSignature / (likeness.shared + 0.1) : 0,
    block: Number(!areWhole),
    blockLength: areWhole ? 0 : Math.log(1 + Math.min(sizeOf(a.span), sizeOf(b.span))),
    constant: Number(first.kind === "constant"),
    method: Number(areWhole && first.isMethod),
    sameContract: Number(first.contract !== "" && first.contract === second.contract),
    bothPublic: Number(areWhole && layout.isPublic(a.site) && layout.isPublic(b.site)),
    testCases: Number(first.isTestCase && second.isTestCase),
    testCode: Number(isTest && isOtherTest),
    halfTest: Number(isTest !== isOtherTest),
    example: Number(layout.standsAlone(a.site) || layout.standsAlone(b.site)),
  };
}

/** Near 1 if the shared runs of the code all stand equally often, as in a family of copies; less the more are idioms. */
function exclusiveness(postings: Postings, { site, span }: Fragment): number {
  const { unit } = site;
  const counts = postings.keysOf(site)?.counts;
  let [fewest, sum, shared] = [2 ** 30, 0, 0];
  const end = Math.min(span.to - 2, span.from + BOUNDS.termsPerUnit);
  for (let at = Math.max(span.from, unit.body); counts && at < end; at++) {
    const count = counts[at - unit.from];
    if (count < 2) continue;
    fewest = Math.min(fewest, count);
    sum += 1 / count;
    shared++;
  }
  return (fewest * sum) / (shared + 1);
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
