// The keys that the search for a subject follows. Only a site that has one of them can become a candidate.

import { BOUNDS } from "../../../config/bounds.ts";
import { countSteps } from "./budget.ts";
import type { Keys } from "./postings.ts";

export interface Leads {
  keys: number[];
  /** For a whole unit, the key's votes. For a block, the offset of its gram in the unit. */
  values: number[];
}

/** Larger than any family of copies that people keep by hand. */
const LARGEST_FAMILY = 5000;
const STEPS_PER_VISIT = 4;

/**
 * The grams of a subject that are worth following, by their offset in it. Rare grams always are. A common one is
 * followed when enough effort has been saved up, so the work stays bounded and a large family stays findable.
 * `isLastResort` says that all were too common, and the one given stands for the whole unit.
 */
export function gramsToFollow(
  { counts }: Keys,
  mostEffort: number,
  wanted?: Uint8Array,
): { offsets: number[]; isLastResort: boolean } {
  const offsets: number[] = [];
  let followable = 0;
  for (let at = 0; at < counts.length; at++) if (counts[at] > 0 && wanted?.[at] !== 0) followable++;
  const effort = Math.min(mostEffort, BOUNDS.visitsPerUnit / followable);
  let visits = 0;
  let saved = 8 * effort;
  let rarest = -1;
  let rarestCount = LARGEST_FAMILY;
  for (let at = 0; at < counts.length; at++) {
    if (wanted && wanted[at] === 0) continue;
    saved += effort;
    const count = counts[at];
    if (count < 2) continue;
    if (count <= saved && visits < BOUNDS.visitsPerUnit) {
      saved -= count;
      visits += count;
      offsets.push(at);
    } else if (count < rarestCount) {
      rarest = at;
      rarestCount = count;
    }
  }
  countSteps(counts.length + STEPS_PER_VISIT * (visits || (rarest < 0 ? 0 : rarestCount)));
  const isLastResort = offsets.length === 0 && rarest >= 0;
  return { offsets: isLastResort ? [rarest] : offsets, isLastResort };
}
