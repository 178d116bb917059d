// A first, rough ranking: the units that share most with a set of keys.

import { BAG_MASK, BAGS } from "../../code/bags.ts";
import type { WordIndex } from "./word-index.ts";

export interface CandidateOptions {
  /** What a whole bag in common is worth, by bag. */
  bagVotes: readonly number[];
  /** A key that more units have than this is not followed. */
  mostUnits: number;
  count: number;
}

/** A unit with fewer keys counts as having this many. */
const SHORTEST = 60;
const sizes = new Float64Array(BAGS);

/** For each of the searches, the numbers of the best units that `admits` lets through, best first. */
export function candidatesFor(
  index: WordIndex,
  searches: Int32Array[],
  { bagVotes, mostUnits, count }: CandidateOptions,
  admits: (search: number, unit: number) => boolean,
): number[][] {
  const followed = searches.map((keys) => followedOf(index, keys, bagVotes, mostUnits));
  const unitsByKey = index.unitsByKey(followed.map(({ keys }) => keys));
  const votes = new Float32Array(index.sites.length);
  const voted = new Int32Array(index.sites.length + 1);
  return followed.map(({ keys, amounts }, search) => {
    let votedCount = 0;
    for (let at = 0; at < keys.length; at++)
      votedCount = vote(votes, voted, votedCount, unitsByKey.get(keys[at]) as number[], amounts[at]);
    const length = Math.max(searches[search].length, SHORTEST);
    const root = Math.sqrt(length);
    const best: number[] = [];
    let least = 0;
    for (let next = 0; next < votedCount; next++) {
      const unit = voted[next];
      if (Math.fround(votes[unit] / root) <= least) continue;
      // A long unit shares something with everything.
      votes[unit] /= Math.sqrt(Math.max(length, index.keys[unit].length));
      if (votes[unit] <= least || !admits(search, unit)) continue;
      let at = Math.min(best.length, count - 1);
      for (; at > 0 && votes[best[at - 1]] < votes[unit]; at--) best[at] = best[at - 1];
      best[at] = unit;
      if (best.length === count) least = votes[best[count - 1]];
    }
    for (let next = 0; next < votedCount; next++) votes[voted[next]] = 0;
    return best;
  });
}

/** The keys that are followed, and the vote of each. */
function followedOf(
  index: WordIndex,
  all: Int32Array,
  bagVotes: readonly number[],
  mostUnits: number,
): { keys: number[]; amounts: number[] } {
  sizes.fill(0);
  for (let at = 0; at < all.length; at++) sizes[all[at] & BAG_MASK] += index.weight(all[at]);
  const [keys, amounts]: number[][] = [[], []];
  for (let at = 0; at < all.length; at++) {
    const key = all[at];
    if (index.unitsWith(key) > mostUnits) continue;
    const amount = (bagVotes[key & BAG_MASK] * index.weight(key)) / (sizes[key & BAG_MASK] + 0.3);
    if (amount <= 0) continue;
    keys.push(key);
    amounts.push(amount);
  }
  return { keys, amounts };
}

/** Takes and returns the number of units in `voted`. */
function vote(votes: Float32Array, voted: Int32Array, before: number, units: number[], amount: number): number {
  let count = before;
  for (let at = 0; at < units.length; at++) {
    const unit = units[at];
    voted[count] = unit;
    count += Number(votes[unit] === 0);
    votes[unit] += amount;
  }
  return count;
}
