// The kinds of pair that are findings however small they are. Their score alone would pass them over.

import { DETECTION } from "../../../config/detection.ts";
import { type Corpus, isWhole } from "./corpus.ts";
import { measure } from "./likeness.ts";
import type { Match } from "./match.ts";

/** The name of the rule that lifts the pair, if one does. */
export function ruleFor({ layout, weights }: Corpus, { copy, original, likeness }: Match): string | undefined {
  const [a, b] = [copy.site.unit, original.site.unit];
  if (!isWhole(copy) || !isWhole(original) || a.word !== b.word || a.owner !== b.owner) return undefined;
  // What a function keeps for itself is no definition that another could use.
  if (a.isTestCase || a.within !== "" || b.within !== "" || layout.haveDictatedName(a, b)) return undefined;
  if (layout.standsAlone(copy.site) || layout.standsAlone(original.site)) return undefined;
  if (likeness.words.shared < DETECTION.namesakeWeight && a.nameWords.length < 2) return undefined;
  const bodies = measure(weights, copy.site.file.syntax, { from: a.body, to: a.to }, original.site.file.syntax, {
    from: b.body,
    to: b.to,
  });
  if (a.kind === "constant")
    return bodies.similarity >= DETECTION.namesakeValue ? "one name and nearly one value" : undefined;
  const isSame = bodies.similarity > 0.999 && likeness.words.shared >= DETECTION.namesakeWeight;
  return isSame ? "one name and one body" : undefined;
}
