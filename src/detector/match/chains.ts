// Finds where parts of a function stand again: runs of equal terms, joined into chains across small gaps.

import { BOUNDS } from "../../../config/bounds.ts";
import { DETECTION } from "../../../config/detection.ts";
import { grownNumbers, grownWeights } from "../../base/arrays.ts";
import type { Site } from "../../code/unit.ts";
import { countRunSteps } from "./budget.ts";
import { gramsToFollow, type Leads } from "./leads.ts";
import type { Keys } from "./postings.ts";
import { noteLeads, type Search } from "./search.ts";

/** The terms from `from` up to `to` stand again `shift` positions further on, in the other site's file. */
export interface Run {
  from: number;
  to: number;
  shift: number;
  weight: number;
}

export interface Chain {
  other: Site;
  runs: Run[];
  from: number;
  to: number;
  weight: number;
}

/** Weight lost for each term of a gap. */
const GAP_COST = 0.08;
/** A site is followed up only for runs at least this strong. Weaker ones are everywhere. */
const LEAD_WEIGHT = 1.2;
/** Code that repeats one statement matches itself at every offset; this keeps that work linear. */
const LONGEST_RUN = 1000;
const SHORTEST_PERIOD = 6;
const STEPS_PER_RUN = 200;

/** Four numbers for each run: the site, then from, to and shift. */
let found: Int32Array = new Int32Array(1 << 12);
/** For each run, where the one before it in the same site stands in `found`. */
let earlier: Int32Array = new Int32Array(1 << 10);
let weightBefore: Float32Array = new Float32Array(1 << 10);

/** Strongest first. Only `wanted` terms, counted from the unit's first, start a run or add to its weight. */
export function findChains(search: Search, site: Site, wanted: Uint8Array, closed: Uint8Array): Chain[] {
  const keys = search.postings.keysOf(site) as Keys;
  if (keys.weights.length === 0 || sumWeights(keys.weights, wanted) < leastWeightsOf(site)[0]) return [];
  const { offsets } = gramsToFollow(keys, search.effort, wanted);
  const leads = { keys: offsets.map((offset) => keys.grams[offset]), values: offsets };
  noteLeads(search, leads);
  return chainsAlong(search, site, leads, closed);
}

/** Whether those of the subject's leads give any chain. It needs none of its other keys. */
export function hasChains(search: Search, site: Site, wanted: Uint8Array, leads: Leads, closed: Uint8Array): boolean {
  sumWeights(search.corpus.weights.ofUnit(site), wanted);
  return chainsAlong(search, site, leads, closed).length > 0;
}

/** By whether the other function is a test. */
function leastWeightsOf({ unit }: Site): number[] {
  return DETECTION.blockWeight.slice(Number(unit.isTestCase));
}

/** Reads `weightBefore`. */
function chainsAlong(search: Search, site: Site, leads: Leads, closed: Uint8Array): Chain[] {
  const { isTestCase, lastRuns } = search;
  const { from } = site.unit;
  const leastWeights = leastWeightsOf(site);
  const end = collectRuns(search, site, leads, closed);
  const chains: Chain[] = [];
  for (const index of linkRuns(search, from, end, leastWeights)) {
    const least = leastWeights[isTestCase[index]];
    const last = lastRuns[index] - 1;
    lastRuns[index] = 0;
    let total = 0;
    for (let at = last; at >= 0; at = earlier[at >> 2]) total += weightOf(at, from);
    if (total >= least) joinRuns(search.corpus.sites[index], runsUpTo(last, from), least, chains);
  }
  return chains.sort((a, b) => b.weight - a.weight);
}

/** Fills `weightBefore`, and returns the total. */
function sumWeights(weights: Float32Array, wanted: Uint8Array): number {
  if (weightBefore.length <= wanted.length) weightBefore = grownWeights(weightBefore, wanted.length + 1);
  const sums = weightBefore;
  for (let at = 0; at < wanted.length; at++) sums[at + 1] = sums[at] + wanted[at] * weights[at];
  return sums[wanted.length];
}

/** Of the run at that place in `found`, for a unit whose terms start at `first`. */
function weightOf(at: number, first: number): number {
  return weightBefore[found[at + 2] - first] - weightBefore[found[at + 1] - first];
}

/** Returns the sites that are worth following up, and links the runs of each through `search.lastRuns` and `earlier`. */
function linkRuns({ totals, isTestCase, lastRuns }: Search, first: number, end: number, least: number[]): number[] {
  if (4 * earlier.length < end) earlier = grownNumbers(earlier, end / 4);
  const runs = found;
  const sites: number[] = [];
  for (let at = 0; at < end; at += 4) {
    const weight = weightOf(at, first);
    if (weight >= LEAD_WEIGHT) totals[runs[at]] += weight;
  }
  for (let at = 0, count = 0; at < end && count < BOUNDS.runsPerUnit; at += 4) {
    const site = runs[at];
    if (2 * totals[site] < least[isTestCase[site]]) continue;
    count++;
    if (lastRuns[site] === 0) sites.push(site);
    earlier[at >> 2] = lastRuns[site] - 1;
    lastRuns[site] = at + 1;
  }
  for (let at = 0; at < end; at += 4) totals[runs[at]] = 0;
  return sites;
}

function runsUpTo(last: number, first: number): Run[] {
  const runs: Run[] = [];
  for (let at = last; at >= 0; at = earlier[at >> 2])
    runs.push({ from: found[at + 1], to: found[at + 2], shift: found[at + 3], weight: weightOf(at, first) });
  return runs.reverse();
}

/** Fills `found`, and returns how much of it is used. */
function collectRuns(search: Search, site: Site, { keys, values }: Leads, closed: Uint8Array): number {
  const { starts, sites: indexes, positions } = search.postings;
  const { bodies, ends, wordsOf } = search;
  const own = search.indexOf.get(site) as number;
  const { words } = site.file.syntax;
  const { from, to, body } = site.unit;
  let used = 0;
  // Each run is found from the first gram in it that is followed.
  let lastFollowed = -1;
  for (let lead = 0; lead < keys.length && search.budget.lasts(site); lead++) {
    const at = (from + values[lead]) | 0;
    const key = keys[lead] | 0;
    const room = used + 4 * (starts[key + 1] - starts[key]);
    if (room > found.length) found = grownNumbers(found, room);
    const runs = found;
    let compared = 0;
    for (let entry = starts[key], last = starts[key + 1]; entry < last; entry++) {
      const other = indexes[entry];
      if (closed[other] === 1) continue;
      const shift = positions[entry] - at;
      if (other === own && Math.abs(shift) < SHORTEST_PERIOD) continue;
      const otherWords = wordsOf[other];
      const lowest = Math.max(body, bodies[other] - shift);
      if (at < lowest) continue;
      let start = at;
      while (start > lowest && start > lastFollowed && words[start - 1] === otherWords[start - 1 + shift]) start--;
      compared += at - start;
      if (start <= lastFollowed) continue;
      const highest = Math.min(to, ends[other] - shift, at + LONGEST_RUN);
      let end = at;
      while (end < highest && words[end] === otherWords[end + shift]) end++;
      compared += end - at;
      runs[used++] = other;
      runs[used++] = start;
      runs[used++] = end;
      runs[used++] = shift;
    }
    countRunSteps(compared);
    lastFollowed = at;
  }
  return used;
}

/** `runs` come in the order of their starts. Each joins the open chain that it continues best. */
function joinRuns(other: Site, runs: Run[], least: number, strong: Chain[]): void {
  countRunSteps(STEPS_PER_RUN * runs.length);
  // Open chains by their shift, in bands: a run can only continue those near its own. Few runs need just one band.
  const bands = runs.length > 64 ? new Map<number, Chain[]>() : undefined;
  const chains: Chain[] = [];
  let open: Chain[] = [];
  for (const run of runs) {
    let best: Chain | undefined;
    if (bands) {
      const band = Math.floor(run.shift / DETECTION.blockGap);
      open = bands.getOrInsertComputed(band, () => []);
      for (const near of [bands.get(band - 1), open, bands.get(band + 1)]) if (near) best = bestFor(run, near, best);
    } else best = bestFor(run, open, undefined);
    if (best) {
      best.weight += gainFrom(run, best);
      best.runs.push(run);
      best.to = run.to;
      if (bands && !open.includes(best)) open.push(best);
    } else {
      best = { other, runs: [run], from: run.from, to: run.to, weight: run.weight };
      chains.push(best);
      open.push(best);
    }
  }
  for (const chain of chains) if (chain.weight >= least) strong.push(chain);
}

/** The chain that the run continues best, `rival` included. Drops those that no later run can reach. */
function bestFor(run: Run, open: Chain[], rival: Chain | undefined): Chain | undefined {
  let best = rival;
  let bestWeight = rival ? rival.weight + gainFrom(run, rival) : 0;
  let kept = 0;
  for (let at = 0; at < open.length; at++) {
    const chain = open[at];
    if (chain.to + DETECTION.blockGap < run.from) continue;
    open[kept++] = chain;
    const gain = gainFrom(run, chain);
    if (gain > 0 && chain.weight + gain > bestWeight) {
      best = chain;
      bestWeight = chain.weight + gain;
    }
  }
  while (open.length > kept) open.pop();
  return best;
}

function gainFrom(run: Run, chain: Chain): number {
  const gap = run.from - chain.to;
  const otherGap = gap + run.shift - chain.runs[chain.runs.length - 1].shift;
  const overlap = Math.max(0, -gap, -otherGap);
  const length = run.to - run.from;
  if (overlap >= length || Math.max(gap, otherGap) > DETECTION.blockGap) return 0;
  return (run.weight * (length - overlap)) / length - GAP_COST * Math.max(gap, otherGap, 0);
}
