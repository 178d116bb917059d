// Recognises a pair that was a duplicate at the baseline already, however much has changed in it since.

import { LINEAGE } from "../../../config/detection.ts";
import { measure } from "../match/likeness.ts";
import type { Match } from "../match/match.ts";
import type { Weights } from "../match/weights.ts";
import type { Novelty } from "./novelty.ts";

/** Changing both copies of an old duplicate alike, or bringing one in line with the other, makes no new copy. */
export function wasDuplicate(
  weights: Weights,
  novelty: Novelty,
  { copy, original }: Pick<Match, "copy" | "original">,
): boolean {
  const [a, b] = [copy.site, original.site].map((site) => (novelty.has(site) ? novelty.get(site)?.ancestor : site));
  if (!a || !b || a === b) return false;
  const likeness = measure(weights, a.file.syntax, a.unit, b.file.syntax, b.unit);
  const similarity = a.unit.kind === "function" ? likeness.similarity : likeness.words.similarity;
  const shared = a.unit.kind === "function" ? likeness.shared - likeness.sharedSignature : likeness.words.shared;
  // Two stubs are alike too, and filling both with the same code does make a copy.
  return similarity >= LINEAGE.oldDuplicateSimilarity && shared >= LINEAGE.oldDuplicateWeight;
}
