// The kinds of pair that are no findings however alike they are.

import { DETECTION } from "../../config/detection.ts";
import { Flag } from "../code/statements.ts";
import type { Corpus } from "./corpus.ts";
import { flagsOf } from "./features.ts";
import type { Match } from "./score.ts";

/** The name of the rule that hides the pair, if one does. */
export function ruleAgainst({ layout }: Corpus, { copy, original, features, likeness }: Match): string | undefined {
  if (copy.site !== original.site && layout.areCfgTwins(copy.site, original.site))
    return "one item under exclusive cfgs";
  if (copy.site === original.site && flagsOf(copy) & flagsOf(original) & Flag.Conditional)
    return "one block under two cfgs";
  if (features.traitImpl === 1 && likeness.shared < DETECTION.smallImpl) return "small impls of one trait";
  return undefined;
}
