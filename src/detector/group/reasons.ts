// Says in words what a pair's score rests on.

import type { JobFeatures } from "../lookup/job-features.ts";
import type { Match } from "../match/match.ts";
import { isRewrite } from "../match/score.ts";

/** For a pair that the word index found. */
export function jobReasons(job: JobFeatures, rule: string | undefined): string[] {
  return [
    rule !== undefined && `hidden by default: ${rule}`,
    "no other function is nearer in its words",
    job.nameExplained + job.otherNameExplained > 1 && "their names and docs say the same",
    job.takes > 0.7 && job.givesSame === 1 && "they take and give the same types",
    job.literals > 0.4 && "they have the same literals",
    job.rareUses > 0.7 && "they use the same functions and fields",
    job.shared > 0.4 && "other files call the existing one",
    job.otherLiterals > 0.5 && "against: each has literals of its own",
    job.testCode === 1 && "against: test code",
  ].filter((reason) => reason !== false);
}

export function tokenReasons(match: Match): string[] {
  const { likeness, features, rule, lift, furtherCopies } = match;
  const isFunction = match.copy.site.unit.kind === "function";
  return [
    rule !== undefined && `hidden by default: ${rule}`,
    lift !== undefined && `reported however small: ${lift}`,
    isRewrite(match) && isFunction && "the names, the signatures and the rare words agree",
    isRewrite(match) && !isFunction && "many of their entries are the same, whatever the order",
    !isRewrite(match) && likeness.shared >= 12 && "much distinctive code stands in both, in the same order",
    !isRewrite(match) && likeness.shared < 12 && "some distinctive code stands in both, in the same order",
    likeness.words.similarity > 0.999 && "no call, type or literal differs",
    furtherCopies > 0 && "it stands in further places",
    likeness.decisions >= 3 && "they branch and loop alike",
    features.helper === 1 && "one is the whole body of a function",
    features.sameName + features.sameItemName > 0 && "the names are the same",
    features.sameLocals > 0.8 && "the variables have the same names",
    features.otherCalls > 0.4 && "against: each makes calls that the other does not",
    isFunction && features.exclusive < 0.25 && "against: much of it is idiom in this project",
    features.onlyNames > 0.6 && "against: they share mostly names of types and fields",
    features.sameContract === 1 && "against: both implement one interface",
    features.testCode + features.halfTest > 0 && "against: test code",
    features.example === 1 && "against: an example, benchmark or build script",
  ].filter((reason) => reason !== false);
}
