// Says in words what a pair's score rests on.

import { isRewrite, type Match } from "../match/score.ts";

export function reasonsFor(match: Match): string[] {
  const { likeness, features, rule } = match;
  const reasons: [boolean, string][] = [
    [rule !== undefined, `hidden by default: ${rule}`],
    [isRewrite(match), "the names, the signatures and the rare words agree"],
    [
      !isRewrite(match),
      `${likeness.shared >= 12 ? "much" : "some"} distinctive code stands in both, in the same order`,
    ],
    [features.differing === 0, "no call, type or literal differs"],
    [features.helper === 1, "one is the whole body of a function"],
    [features.sameName > 0, "the names are the same"],
    [features.sameLocals > 0.8, "the variables have the same names"],
    [features.swapped > 1, "against: each has words that the other lacks"],
    [features.onlyNames > 0.6, "against: they share mostly names of types and fields"],
    [features.onlyOwnCalls > 0.4, "against: they share mostly calls to existing helpers"],
    [features.testCases + features.testCode > 0, "against: test code"],
    [features.example === 1, "against: example code"],
  ];
  return reasons.filter(([holds]) => holds).map(([, reason]) => reason);
}
