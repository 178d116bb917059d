// The kinds of pair that are no findings however alike they are.

import { DETECTION } from "../../../config/detection.ts";
import { Flag } from "../../code/statements.ts";
import { Term } from "../../code/terms.ts";
import type { Site } from "../../code/unit.ts";
import { type Corpus, type Fragment, isWhole, membersOf, sizeOf } from "./corpus.ts";
import { flagsOf, nameLikeness, restatesHelper } from "./features.ts";
import type { Match } from "./match.ts";

/** A numbered or dated file, or folder, somewhere below a folder of migrations. */
const MIGRATION = /(^|\/)(migrations?|alembic)\/(.*\/)?(versions\/|[mv]?\d)/i;

export const SCAFFOLD = "a library's scaffold, filled with other names and text";
export const BOTH_FORWARD = "both only pass their arguments on";

/** The name of the rule that hides the pair, if one does. `isLifted` says that lifts.ts has a rule for it. */
export function ruleAgainst(corpus: Corpus, match: Match, isLifted: boolean): string | undefined {
  const { copy, original, likeness } = match;
  const [a, b] = [copy.site.unit, original.site.unit];
  if (areMigrations(copy.site, original.site)) return "migrations, which must not change once they have run";
  const areAlternatives =
    copy.site === original.site
      ? flagsOf(copy) & flagsOf(original) & Flag.Conditional
      : corpus.layout.areAlternatives(copy.site, original.site);
  if (areAlternatives && (copy.site === original.site || !isLongAndSame(match)))
    return "one piece of code for each of two build conditions";
  if (a.kind === "type" && [copy, original].some(isMostlyMembers)) return "types that are alike in their fields only";
  if (isLifted) return undefined;
  if (isScaffold(match)) return SCAFFOLD;
  if (copy.site === original.site) return undefined;
  // What is hidden as a function must not come back as the block that is its body.
  if (!isWhole(copy) && !(restatesHelper(copy) && restatesHelper(original))) return undefined;
  if (corpus.layout.haveDictatedName(a, b) && likeness.shared < DETECTION.smallImpl)
    return "small functions whose name an interface or a custom dictates";
  const isSmallValue = a.kind === "constant" && a.to - a.body <= DETECTION.smallValue;
  if (isSmallValue && nameLikeness(a, b) === 0) return "unrelated constants with one small value";
  if (likeness.similarity < DETECTION.wholeSimilarity && calls(copy, original) !== calls(original, copy))
    return "one calls the other, and they share little code";
  if (onlyForwards(corpus, copy) && onlyForwards(corpus, original)) return BOTH_FORWARD;
  return undefined;
}

/** By name alone. Recursion has a word of its own, so a function of the same name is another one. */
function calls({ site: { file, unit } }: Fragment, callee: Fragment): boolean {
  const { words, kinds } = file.syntax;
  for (let at = unit.body; at < unit.to; at++)
    if (words[at] === callee.site.unit.word && kinds[at] === Term.Call) return true;
  return false;
}

export function areMigrations(a: Site, b: Site): boolean {
  return a.file !== b.file && MIGRATION.test(a.file.path) && MIGRATION.test(b.file.path);
}

/** Each configuration needs its own item, but not its own copy of long logic. */
function isLongAndSame({ likeness, features }: Match): boolean {
  const isSameItem = features.block === 0 && likeness.words.similarity > 0.999;
  const least = isSameItem ? DETECTION.twinWeight : DETECTION.editedTwinWeight;
  return likeness.similarity >= DETECTION.twinSimilarity && likeness.shared >= least;
}

/** A type's own terms leave out its methods. copied-types.ts compares it with them. */
function isMostlyMembers({ site }: Fragment): boolean {
  return (
    membersOf(site).reduce((sum, { unit }) => sum + sizeOf(unit), 0) > DETECTION.membersPerType * sizeOf(site.unit)
  );
}

/** Declarations written as calls, such as a command's options: all that they share is the library's words. */
function isScaffold({ copy, likeness: { decisions, swaps, words } }: Match): boolean {
  if (copy.site.unit.kind !== "function" || decisions > 0 || swaps < DETECTION.scaffoldSwaps) return false;
  return (
    words.literals + words.ownCalls / 2 <= DETECTION.scaffoldOwnShare * words.swapped &&
    2 * words.library >= words.names
  );
}

/** A function that is one call to another of the project's. Reusing a helper leaves such functions behind. */
export function onlyForwards({ weights }: Corpus, { site: { file, unit } }: Fragment): boolean {
  if (unit.kind !== "function" || unit.to - unit.body > DETECTION.longestForward) return false;
  const { kinds, words } = file.syntax;
  const terms = Array.from({ length: unit.to - unit.body }, (_, offset) => unit.body + offset);
  const calls = terms.filter((at) => kinds[at] === Term.Call);
  const others = terms.filter((at) => kinds[at] !== Term.Call && kinds[at] !== Term.Local);
  const isOwnCall = calls.length === 1 && weights.definitionsOf(words[calls[0]]) > 0;
  return isOwnCall && others.length <= DETECTION.forwardExtras && !others.some((at) => kinds[at] === Term.Literal);
}
