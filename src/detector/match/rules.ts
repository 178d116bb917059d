// The kinds of pair that are no findings however alike they are.

import { DETECTION } from "../../../config/detection.ts";
import { Flag } from "../../code/statements.ts";
import { Term } from "../../code/terms.ts";
import { type Corpus, type Fragment, isWhole } from "./corpus.ts";
import { flagsOf, nameLikeness, restatesHelper } from "./features.ts";
import type { Match } from "./match.ts";

/** The name of the rule that hides the pair, if one does. */
export function ruleAgainst(corpus: Corpus, { copy, original, likeness }: Match): string | undefined {
  const [a, b] = [copy.site.unit, original.site.unit];
  if (copy.site === original.site) {
    return flagsOf(copy) & flagsOf(original) & Flag.Conditional ? "one block under two build conditions" : undefined;
  }
  if (corpus.layout.areAlternatives(copy.site, original.site)) return "one item under exclusive build conditions";
  // What is hidden as a function must not come back as the block that is its body.
  if (!isWhole(copy) && !(restatesHelper(copy) && restatesHelper(original))) return undefined;
  if (corpus.layout.haveDictatedName(a, b) && likeness.shared < DETECTION.smallImpl)
    return "small functions whose name an interface or a custom dictates";
  const isSmallValue = a.kind === "constant" && a.to - a.body <= DETECTION.smallValue;
  if (isSmallValue && nameLikeness(a, b) === 0) return "unrelated constants with one small value";
  if (onlyForwards(corpus, copy) && onlyForwards(corpus, original)) return "both only pass their arguments on";
  return undefined;
}

/** A function that is one call to another of the project's. Reusing a helper leaves such functions behind. */
function onlyForwards({ weights }: Corpus, { site: { file, unit } }: Fragment): boolean {
  if (unit.kind !== "function" || unit.to - unit.body > DETECTION.longestForward) return false;
  const { kinds, words } = file.syntax;
  const terms = Array.from({ length: unit.to - unit.body }, (_, offset) => unit.body + offset);
  const calls = terms.filter((at) => kinds[at] === Term.Call);
  const others = terms.filter((at) => kinds[at] !== Term.Call && kinds[at] !== Term.Local);
  const isOwnCall = calls.length === 1 && weights.definitionsOf(words[calls[0]]) > 0;
  return isOwnCall && others.length <= DETECTION.forwardExtras && !others.some((at) => kinds[at] === Term.Literal);
}
