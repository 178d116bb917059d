// Gives a pair its score: the higher, the more a merge is called for.

import { DETECTION } from "../../../config/detection.ts";
import { CIRCUMSTANCES, HIDDEN_SCORE, LIFTED_SCORE, SCORE } from "../../../config/score.ts";
import { weightedSum } from "../weighted-sum.ts";
import { circumstancesOf, dependsOnCopies } from "./circumstances.ts";
import { furtherCopies } from "./copies.ts";
import { type Corpus, type Fragment, isWhole, sizeOf } from "./corpus.ts";
import { type Features, featuresOf, nameLikeness, restatesHelper } from "./features.ts";
import { ruleFor } from "./lifts.ts";
import { type Likeness, measure } from "./likeness.ts";
import type { Match } from "./match.ts";
import { ruleAgainst } from "./rules.ts";
import { noteRead, Read, type Search } from "./search.ts";

export const FEATURE_NAMES = Object.keys(SCORE) as (keyof Features)[];

const sumOfFeatures = weightedSum(SCORE);
const sumOfCircumstances = weightedSum(CIRCUMSTANCES);

/** `copy` is in one of the search's subjects. */
export function scorePair(search: Search, copy: Fragment, original: Fragment): Match {
  const { corpus } = search;
  const isHelper = !isWhole(original) && !restatesHelper(copy) && restatesHelper(original);
  const likeness = measure(
    corpus.weights,
    copy.site.file.syntax,
    copy.span,
    original.site.file.syntax,
    original.span,
    isHelper,
  );
  noteRead(search, Read.Counts, copy.site);
  const features = featuresOf(search, copy, original, likeness);
  const match: Match = {
    copy,
    original,
    likeness,
    features,
    rule: undefined,
    lift: undefined,
    furtherCopies: 0,
    score: 0,
  };
  const lift = ruleFor(corpus, match);
  if (features.block === 1 && !isBlockEnough(match)) return match;
  const isLoose = !lift && !isDuplicate(corpus, match);
  if (isLoose && (likeness.similarity < DETECTION.looseSimilarity || likeness.words.shared < DETECTION.looseWords))
    return match;
  if (dependsOnCopies(match)) match.furtherCopies = furtherCopies(search, copy, original);
  if (isSlight(match) && match.furtherCopies < DETECTION.slightBlockCopies) return match;
  const sum = sumOfFeatures(features) + sumOfCircumstances(circumstancesOf(search, match, isLoose));
  match.score = 1 / (1 + Math.exp(-sum));
  if (lift || match.score > HIDDEN_SCORE) {
    noteRead(search, Read.Alternatives, copy.site, original.site);
    match.rule = ruleAgainst(corpus, match, lift !== undefined);
  }
  if (match.rule) return { ...match, score: Math.min(match.score, HIDDEN_SCORE) };
  return lift ? lifted(match, lift) : match;
}

export function lifted(match: Match, lift: string): Match {
  return { ...match, rule: undefined, lift, score: Math.max(match.score, LIFTED_SCORE) };
}

function isBlockEnough({ copy, likeness }: Match): boolean {
  const hasWords = likeness.words.shared >= DETECTION.slightBlockWords || isPlainLogic(likeness);
  return hasWords && sizeOf(copy.span) >= DETECTION.slightBlockTerms;
}

/** A block that is too slight to be a duplicate, unless it stands in further places. */
function isSlight({ copy, original, likeness }: Match): boolean {
  if (isWhole(copy) && isWhole(original)) return false;
  return (
    sizeOf(copy.span) < DETECTION.blockTerms ||
    (likeness.words.shared < DETECTION.blockWords && !isPlainLogic(likeness))
  );
}

/** An algorithm can be written in the commonest words. */
function isPlainLogic({ similarity, decisions, shared }: Likeness): boolean {
  return similarity >= DETECTION.plainSimilarity && decisions >= 2 && shared >= DETECTION.plainWeight;
}

/** The same job in other code. */
export function isRewrite({ likeness, features }: Match): boolean {
  return features.block === 0 && likeness.similarity < DETECTION.wholeSimilarity;
}

/** Whether the pair is a copy or a rewrite at all, whatever its worth. */
function isDuplicate(corpus: Corpus, { copy, original, likeness }: Match): boolean {
  if (likeness.similarity >= DETECTION.wholeSimilarity) return true;
  if (!isWhole(copy) || !isWhole(original)) return false;
  const [a, b] = [copy.site, original.site];
  // The order of a list's entries or a type's fields seldom matters.
  if (a.unit.kind !== "function")
    return (
      likeness.words.similarity >= (a.unit.word === b.unit.word ? DETECTION.namesakeWords : DETECTION.reorderedWords)
    );
  if (a.unit.isTestCase || nameLikeness(a.unit, b.unit) < DETECTION.rewriteName) return false;
  const signature = measure(corpus.weights, a.file.syntax, { from: a.unit.from, to: a.unit.body }, b.file.syntax, {
    from: b.unit.from,
    to: b.unit.body,
  });
  return signature.overlap >= DETECTION.rewriteSignature && likeness.words.similarity >= DETECTION.rewriteWords;
}
