// Says in words what a pair's score rests on.

import { linesOf } from "../match/features.ts";
import type { Match } from "../match/score.ts";

export function reasonsFor({ copy, likeness, features, rule }: Match): string[] {
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  const reasons: [boolean, string][] = [
    [rule !== undefined, `hidden by default: ${rule}`],
    [
      features.rewrite === 0,
      `${percent(likeness.similarity)} of ${linesOf(copy.span)} lines agree, rare words counting most`,
    ],
    [features.rewrite === 1, `the signatures and ${percent(likeness.wordSimilarity)} of the words agree`],
    [features.helper === 1, "one is the whole body of a function"],
    [features.name === 1, "the names are the same"],
    [features.name > 0.3 && features.name < 1, "the names are alike"],
    [likeness.sharedLiterals >= 1.5, "they share rare literals"],
    [likeness.sharedCalls >= 1.5, "they share rare calls"],
    [likeness.otherCalls > 0.4, "against: they call different things"],
    [features.testCase === 1, "against: both are tests"],
    [features.traitImpl === 1, "against: both implement one trait item"],
  ];
  return reasons.filter(([holds]) => holds).map(([, reason]) => reason);
}
