// Trims two stretches of code to the statements that they have in common.

import { BOUNDS } from "../../../config/bounds.ts";
import { DETECTION } from "../../../config/detection.ts";
import { grownWeights } from "../../base/arrays.ts";
import { Flag } from "../../code/statements.ts";
import { Term } from "../../code/terms.ts";
import type { Site, Span } from "../../code/unit.ts";
import { sizeOf } from "./corpus.ts";
import { flagsOf, nameLikeness, restatesHelper } from "./features.ts";
import type { Match } from "./match.ts";
import { type Pairs, pairTerms } from "./pairing.ts";
import { scorePair } from "./score.ts";
import type { Search } from "./search.ts";
import { type Block, bestRun } from "./statement-runs.ts";

export type Range = Pick<Span, "from" | "to">;

/** What an unmatched or unwanted term costs a block, as a share of what a matched one brings. */
const MISMATCH_COST = 0.6;

let gains: Float32Array = new Float32Array(1 << 10);

/** The one block that two functions share, where that is why they match as wholes and their jobs differ. */
export function blockBehind(search: Search, { copy, original, likeness }: Match): Match | undefined {
  const [a, b] = [copy.site, original.site];
  if (
    a.unit.kind !== "function" ||
    Math.max(sizeOf(a.unit), sizeOf(b.unit)) > BOUNDS.termsPerUnit ||
    nameLikeness(a.unit, b.unit) > 0.55 ||
    likeness.similarity > 1 - DETECTION.blockAdvantage
  )
    return undefined;
  const [inA, inB] = [inBody(a, a.unit, 0), inBody(b, b.unit, 0)];
  const pairs = pair(a, inA, b, inB);
  const first = { site: a, span: matchedStatements(search, a, inA, pairs, "inA") ?? a.unit };
  const second = { site: b, span: matchedStatements(search, b, inB, pairs, "inB") ?? b.unit };
  if (restatesHelper(first) && restatesHelper(second)) return undefined;
  const block = scorePair(search, first, second);
  const isCloser = block.likeness.similarity >= Math.max(0.9, likeness.similarity + DETECTION.blockAdvantage);
  return isCloser && block.score >= search.minScore ? block : undefined;
}

export function isAllowed({ copy, original }: Match): boolean {
  return ((flagsOf(copy) | flagsOf(original)) & Flag.Allowed) !== 0;
}

export function inBody({ unit }: Site, range: Range, margin: number): Range {
  const from = Math.max(unit.body, range.from - margin);
  return { from, to: Math.max(from, Math.min(unit.to, range.to + margin)) };
}

export function pair(a: Site, inA: Range, b: Site, inB: Range): Pairs {
  return pairTerms(a.file.syntax, inA.from, inA.to, b.file.syntax, inB.from, Math.max(inB.from, inB.to));
}

export function matchedStatements(
  search: Search,
  site: Site,
  { from, to }: Range,
  pairs: Pairs,
  side: "inA" | "inB",
  wanted?: Uint8Array,
): Block | undefined {
  if (to <= from) return undefined;
  const { syntax } = site.file;
  const matched = pairs[side];
  if (gains.length <= to - from) gains = grownWeights(gains, to - from + 1);
  const gainBefore = gains;
  const { weights } = search.corpus;
  for (let at = from, next = 0; at < to; at++) {
    const isMatched = next < pairs.count && matched[next] === at;
    if (isMatched) next++;
    const weight = syntax.kinds[at] === Term.Local ? 0 : weights.of(syntax, at);
    gainBefore[at - from + 1] =
      gainBefore[at - from] +
      (isMatched && (!wanted || wanted[at - site.unit.from] === 1) ? weight : -MISMATCH_COST * weight);
  }
  return bestRun(site, from, to, gainBefore);
}
