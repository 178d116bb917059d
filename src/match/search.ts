// What the searches for whole units and for blocks share.

import { DETECTION } from "../../config/detection.ts";
import type { Site } from "../code/unit.ts";
import type { Corpus } from "./corpus.ts";
import { gramKey, gramWeight, type Postings } from "./postings.ts";

export interface Search {
  corpus: Corpus;
  postings: Postings;
  /** Postings that may be visited for each term. */
  effort: number;
  minScore: number;
}

/** Larger than any family of copies that people keep by hand. */
const LARGEST_FAMILY = 5000;

/**
 * Calls `visit` for the grams of `site` that are worth following, in order. Rare grams always are. A common one is
 * followed when enough effort has been saved up, so the work stays bounded and a large family stays findable.
 */
export function forEachGram(
  search: Search,
  site: Site,
  isWanted: (at: number) => boolean,
  visit: (at: number, slot: number, weight: number) => void,
): void {
  const { postings, effort } = search;
  const { weights } = search.corpus;
  const { syntax } = site.file;
  let saved = 8 * effort;
  let hasLead = false;
  let rarest = -1;
  let rarestCount = LARGEST_FAMILY;
  for (let at = site.unit.from; at + DETECTION.gramLength <= site.unit.to; at++) {
    if (!isWanted(at)) continue;
    saved += effort;
    const weight = gramWeight(weights, syntax, at);
    if (weight < DETECTION.gramWeight) continue;
    const slot = postings.slotOf(gramKey(syntax.words, at));
    const count = postings.count(slot);
    if (count < 2) continue;
    if (count <= saved) {
      saved -= count;
      hasLead = true;
      visit(at, slot, weight);
    } else if (count < rarestCount) {
      rarest = at;
      rarestCount = count;
    }
  }
  if (!hasLead && rarest >= 0) visit(rarest, postings.slotOf(gramKey(syntax.words, rarest)), sizeWeight(site));
}

/** The one gram that is followed stands for the whole unit. */
function sizeWeight({ unit }: Site): number {
  return unit.to - unit.from;
}
