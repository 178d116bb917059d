// A first, rough ranking: the units that share most with a set of keys.

import { NumberList } from "../../base/number-list.ts";
import { BAG_MASK, BAGS } from "../../code/bags.ts";
import { KeyLists } from "./key-lists.ts";
import type { WordIndex } from "./word-index.ts";

export interface CandidateOptions {
  /** What a whole bag in common is worth, by bag. */
  bagVotes: readonly number[];
  /** A key that more units have than this is not followed. */
  mostUnits: number;
  count: number;
  /** The numbers of the units to choose from, ascending; else all. */
  among?: number[];
}

export interface Candidates {
  /** Their numbers, best first. */
  units: number[];
  /** The votes that a further unit would have to beat; 0 while there is room. */
  least: number;
}

/** A unit with fewer keys counts as having this many. */
const SHORTEST = 60;
const sizes = new Float64Array(BAGS);

/** For each of the searches, the best units that `admits` lets through. */
export function candidatesFor(
  index: WordIndex,
  searches: Int32Array[],
  options: CandidateOptions,
  admits: (search: number, unit: number) => boolean,
): Candidates[] {
  const { mostUnits, count, among } = options;
  const lists = new KeyLists(index.keys, among ? undefined : followedIn(index, searches, mostUnits), among);
  const votes = new Float32Array(index.sites.length);
  const voted = new Int32Array(index.sites.length + 1);
  return searches.map((keys, search) => {
    const votedCount = vote(index, lists, keys, options, votes, voted);
    const length = Math.max(keys.length, SHORTEST);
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
    return { units: best, least };
  });
}

function followedIn(index: WordIndex, searches: Int32Array[], mostUnits: number): NumberList {
  const followed = new NumberList(1 << 8);
  for (const keys of searches)
    for (let at = 0; at < keys.length; at++) if (index.unitsWith(keys[at]) <= mostUnits) followed.push(keys[at]);
  return followed;
}

/** Adds to `votes`, lists the units that got any in `voted`, and returns their number. */
function vote(
  index: WordIndex,
  lists: KeyLists,
  keys: Int32Array,
  { bagVotes, mostUnits }: CandidateOptions,
  votes: Float32Array,
  voted: Int32Array,
): number {
  const { pairs } = lists;
  let count = 0;
  let isWeighed = false;
  for (let at = 0; at < keys.length; at++) {
    const key = keys[at];
    const end = lists.endOf(key);
    let pair = lists.startOf(key);
    while (pair < end && pairs[pair] !== key) pair += 2;
    if (pair === end || index.unitsWith(key) > mostUnits) continue;
    if (!isWeighed) weighBags(index, keys);
    isWeighed = true;
    const amount = (bagVotes[key & BAG_MASK] * index.weight(key)) / (sizes[key & BAG_MASK] + 0.3);
    for (; amount > 0 && pair < end; pair += 2) {
      const unit = pairs[pair + 1];
      // Without a branch, which the processor could not predict.
      const counts = Number(pairs[pair] === key);
      voted[count] = unit;
      count += counts & Number(votes[unit] === 0);
      votes[unit] += counts * amount;
    }
  }
  return count;
}

function weighBags(index: WordIndex, keys: Int32Array): void {
  for (let bag = 0; bag < BAGS; bag++) sizes[bag] = 0;
  for (let at = 0; at < keys.length; at++) sizes[keys[at] & BAG_MASK] += index.weight(keys[at]);
}
