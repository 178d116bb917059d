// What moves a pair's score beside its fitted features: how often the code stands, and whether its writer knew.

import { DETECTION } from "../../../config/detection.ts";
import type { CIRCUMSTANCES } from "../../../config/score.ts";
import { type Fragment, sizeOf } from "./corpus.ts";
import type { Match } from "./match.ts";
import type { Search } from "./search.ts";

type Circumstances = Record<keyof typeof CIRCUMSTANCES, number>;

/** config/score.ts says what each one means. `isLoose` says that the pair passes only by its many shared words. */
export function circumstancesOf(search: Search, match: Match, isLoose: boolean): Circumstances {
  const { copy, original, likeness, features, furtherCopies } = match;
  const bearers = search.corpus.weights.definitionsOf(copy.site.unit.word);
  const isAlone = furtherCopies === 0;
  const isShortBlock = features.block === 1 && sizeOf(copy.span) <= DETECTION.shortTerms;
  return {
    copies: Math.log(Math.max(1, furtherCopies + Number(isVerbatim(match)))),
    loneShortBlock: Number(isAlone && isShortBlock && features.helper === 0),
    oneLine: Number(features.block === 1 && features.helper === 0 && !canBeMerged(match)),
    tiny: Number(
      [copy, original].every(isTiny) &&
        features.helper === 0 &&
        canBeMerged(match) &&
        (!isVerbatim(match) || (isAlone && features.block === 1)),
    ),
    customaryName: Number(
      features.sameItemName * features.constant === 1 &&
        bearers >= DETECTION.customaryName &&
        likeness.similarity < DETECTION.copySimilarity,
    ),
    testBlock: Number(features.block === 1 && features.testCases === 1),
    loneTestBlock: Number(furtherCopies < 2 && features.block === 1 && features.testCode === 1),
    loose: Number(isLoose),
    namesake: Number(
      features.sameName > 0 && likeness.similarity >= DETECTION.copySimilarity && isFreeStanding(copy, original),
    ),
    insideTests: Number(features.testCode === 1 && copy.site.unit.within !== "" && features.testCases === 0),
    verbatim: Number(features.constant === 0 && isVerbatim(match) && canBeMerged(match)),
    editedTest: Number(features.testCases === 1 && features.block === 0 && !isVerbatim(match)),
    editedType: Number(copy.site.unit.kind === "type" && likeness.words.similarity < DETECTION.reorderedWords),
    writtenTogether: Number(
      copy.site.file === original.site.file && isFresh(search, copy) && isFresh(search, original),
    ),
  };
}

/** Long production code is a finding in two places already. Tests and tables repeat by design, but not to the letter. */
export function dependsOnCopies(match: Match): boolean {
  const { copy, features, likeness } = match;
  if (copy.site.unit.kind !== "function" || !canBeMerged(match)) return false;
  if (features.testCases === 1 || (features.block === 1 && features.testCode + features.halfTest > 0))
    return isVerbatim(match);
  const isEditedLogic = likeness.decisions > 0 && likeness.similarity >= DETECTION.copySimilarity;
  return sizeOf(copy.span) <= DETECTION.shortTerms && (isEditedLogic || isVerbatim(match));
}

/** Methods of two types have one name for other reasons than being copies. */
function isFreeStanding({ site: { unit } }: Fragment, other: Fragment): boolean {
  return !unit.isTestCase && unit.within === "" && (!unit.isMethod || unit.owner === other.site.unit.owner);
}

function isTiny({ site, span }: Fragment): boolean {
  return (
    site.unit.kind === "function" &&
    span.endLine - span.startLine < DETECTION.tinyLines &&
    sizeOf(span) <= DETECTION.tinyTerms
  );
}

function isVerbatim({ likeness }: Match): boolean {
  return likeness.words.similarity > 0.999 && likeness.similarity > 0.95;
}

/** One line would become one line, and each type needs its own implementation of an interface. */
function canBeMerged({ copy, original, features }: Match): boolean {
  if (features.block === 0) return features.sameContract === 0;
  return [copy, original].some(({ span }) => span.endLine > span.startLine);
}

function isFresh({ freshOf }: Search, { site, span }: Fragment): boolean {
  const fresh = freshOf(site)?.subarray(span.from - site.unit.from, span.to - site.unit.from);
  return fresh !== undefined && 2 * fresh.reduce((sum, each) => sum + each, 0) > fresh.length;
}
