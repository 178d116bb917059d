// A first, rough ranking: the units that share most with a set of keys.

import { BAG_MASK } from "../../code/bags.ts";
import type { WordIndex } from "./word-index.ts";

export interface CandidateOptions {
  /** What a whole bag in common is worth, by bag. */
  bagVotes: readonly number[];
  /** A key that more units have than this is not followed. */
  mostUnits: number;
  count: number;
}

/** For each of the searches, the numbers of the best units that `admits` lets through, best first. */
export function candidatesFor(
  index: WordIndex,
  searches: Int32Array[],
  { bagVotes, mostUnits, count }: CandidateOptions,
  admits: (search: number, unit: number) => boolean,
): number[][] {
  const followed = searches.map((keys) => keys.filter((key) => index.unitsWith(key) <= mostUnits));
  const unitsByKey = index.unitsByKey(followed);
  const votes = new Float32Array(index.sites.length);
  return searches.map((keys, search) => {
    const sizes = bagVotes.map(() => 0);
    for (const key of keys) sizes[key & BAG_MASK] += index.weight(key);
    const voted: number[] = [];
    for (const key of followed[search]) {
      const vote = (bagVotes[key & BAG_MASK] * index.weight(key)) / (sizes[key & BAG_MASK] + 0.3);
      for (const unit of vote > 0 ? (unitsByKey.get(key) as number[]) : []) {
        if (votes[unit] === 0) voted.push(unit);
        votes[unit] += vote;
      }
    }
    const best: number[] = [];
    for (const unit of voted) {
      // A long unit shares something with everything.
      votes[unit] /= Math.sqrt(Math.max(keys.length, index.keys[unit].length, 60));
      if ((best.length === count && votes[unit] <= votes[best[count - 1]]) || !admits(search, unit)) continue;
      let at = Math.min(best.length, count - 1);
      for (; at > 0 && votes[best[at - 1]] < votes[unit]; at--) best[at] = best[at - 1];
      best[at] = unit;
    }
    for (const unit of voted) votes[unit] = 0;
    return best;
  });
}
