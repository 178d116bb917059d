// The kinds of pair that are no findings however alike they are.

import { DETECTION } from "../../config/detection.ts";
import { Flag } from "../code/statements.ts";
import { Term } from "../code/terms.ts";
import { type Corpus, type Fragment, isWhole } from "./corpus.ts";
import { areOneTraitItem, flagsOf } from "./features.ts";
import type { Match } from "./score.ts";

/** The name of the rule that hides the pair, if one does. */
export function ruleAgainst({ layout }: Corpus, { copy, original, likeness }: Match): string | undefined {
  if (copy.site !== original.site && layout.areCfgTwins(copy.site, original.site))
    return "one item under exclusive cfgs";
  if (copy.site === original.site && flagsOf(copy) & flagsOf(original) & Flag.Conditional)
    return "one block under two cfgs";
  if (isWhole(copy) && areOneTraitItem(copy.site.unit, original.site.unit) && likeness.shared < DETECTION.smallImpl)
    return "small impls of one trait";
  if (onlyForwards(copy) && onlyForwards(original)) return "both only pass their arguments on";
  return undefined;
}

/** A function that is one call, with nothing but names for arguments. Reusing a helper leaves such functions behind. */
function onlyForwards(fragment: Fragment): boolean {
  const { unit, file } = fragment.site;
  if (!isWhole(fragment) || unit.kind !== "function") return false;
  const body = file.syntax.kinds.subarray(unit.body, unit.to);
  const count = (kind: number): number => body.filter((each) => each === kind).length;
  return (
    body.length <= DETECTION.longestForward &&
    count(Term.Call) === 1 &&
    count(Term.Literal) === 0 &&
    count(Term.Common) + count(Term.Syntax) + count(Term.Name) <= 2
  );
}
