// The facts about a pair that its score is made from.

import { DETECTION } from "../../config/detection.ts";
import type { SCORE } from "../../config/score.ts";
import { Flag } from "../code/statements.ts";
import type { Span, Unit } from "../code/unit.ts";
import { type Corpus, type Fragment, isWhole, sizeOf } from "./corpus.ts";
import type { Likeness } from "./likeness.ts";

export type Features = Record<keyof typeof SCORE, number>;

export function featuresOf({ layout }: Corpus, a: Fragment, b: Fragment, likeness: Likeness): Features {
  const [first, second] = [a.site.unit, b.site.unit];
  const areWhole = isWhole(a) && isWhole(b);
  const name = areWhole ? nameLikeness(first, second) : 0;
  const isRewrite = areWhole && likeness.similarity < DETECTION.wholeSimilarity;
  const isOneTrait = first.trait !== "" && first.trait === second.trait && first.name === second.name;
  // A trait dictates the names of its items, so they are no evidence.
  const chosenName = isOneTrait ? 0 : name;
  return {
    base: 1,
    size: Math.log(1 + likeness.shared + chosenName * Math.min(first.nameWords.length, 4) * 0.5),
    similarity: (likeness.similarity + likeness.wordSimilarity) / 2,
    name: chosenName * chosenName,
    rewrite: Number(isRewrite),
    sameLocals: likeness.sameLocals,
    otherCalls: likeness.otherCalls,
    otherLiterals: likeness.otherLiterals,
    logic: Math.log(1 + likeness.logic),
    lines: Math.log(Math.min(linesOf(a.span), linesOf(b.span))),
    block: Number(!areWhole),
    helper: Number(!areWhole && (restatesHelper(a) || restatesHelper(b))),
    entries: Number(((flagsOf(a) | flagsOf(b)) & Flag.Entry) !== 0),
    sameFile: Number(a.site.file === b.site.file),
    testCode: Number(layout.isTest(a.site) && layout.isTest(b.site)),
    testCase: Number(first.isTestCase && second.isTestCase),
    traitImpl: Number(areWhole && isOneTrait),
    otherType: Number(areWhole && first.owner !== "" && second.owner !== "" && first.owner !== second.owner),
    item: Number(first.kind !== "function"),
  };
}

export function linesOf(span: Span): number {
  return span.endLine - span.startLine + 1;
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
