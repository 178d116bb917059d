// Finds where parts of a function stand again: runs of equal terms, joined into chains across small gaps.

import { BOUNDS } from "../../../config/bounds.ts";
import { DETECTION } from "../../../config/detection.ts";
import { addTo, grown } from "../../base/arrays.ts";
import type { Site } from "../../code/unit.ts";
import { countSteps } from "./budget.ts";
import type { Keys } from "./postings.ts";
import { gramsToFollow, type Search } from "./search.ts";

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

/**
 * Strongest first. Only `wanted` terms, counted from the unit's first, start a run or add to its weight.
 * `closed` is 1 for the sites that can no longer match.
 */
export function findChains(search: Search, site: Site, wanted: Uint8Array, closed: Uint8Array): Chain[] {
  const { totals, isTestCase } = search;
  const { from } = site.unit;
  const keys = search.postings.keysOf.get(site) as Keys;
  if (keys.weights.length === 0) return [];
  const weightBefore = new Float32Array(wanted.length + 1);
  for (let at = 0; at < wanted.length; at++) weightBefore[at + 1] = weightBefore[at] + wanted[at] * keys.weights[at];
  const leastWeights = DETECTION.blockWeight.slice(Number(site.unit.isTestCase));
  if (weightBefore[wanted.length] < leastWeights[0]) return [];
  const end = collectRuns(search, site, keys, wanted, closed);
  const runsBySite = new Map<number, Run[]>();
  for (let at = 0; at < end; at += 4) {
    const weight = weightBefore[found[at + 2] - from] - weightBefore[found[at + 1] - from];
    if (weight >= LEAD_WEIGHT) totals[found[at]] += weight;
  }
  for (let at = 0, runs = 0; at < end && runs < BOUNDS.runsPerUnit; at += 4) {
    if (2 * totals[found[at]] < leastWeights[isTestCase[found[at]]]) continue;
    runs++;
    const weight = weightBefore[found[at + 2] - from] - weightBefore[found[at + 1] - from];
    addTo(runsBySite, found[at], { from: found[at + 1], to: found[at + 2], shift: found[at + 3], weight });
  }
  for (let at = 0; at < end; at += 4) totals[found[at]] = 0;
  const chains: Chain[] = [];
  for (const [index, runs] of runsBySite) {
    const least = leastWeights[isTestCase[index]];
    if (runs.reduce((sum, { weight }) => sum + weight, 0) < least) continue;
    for (const chain of joinRuns(search.corpus.sites[index], runs)) if (chain.weight >= least) chains.push(chain);
  }
  return chains.sort((a, b) => b.weight - a.weight);
}

/** Fills `found`, and returns how much of it is used. */
function collectRuns(search: Search, site: Site, keys: Keys, wanted: Uint8Array, closed: Uint8Array): number {
  const { starts, sites: indexes, positions } = search.postings;
  const { bodies, ends, wordsOf } = search;
  const own = search.indexOf.get(site);
  const { words } = site.file.syntax;
  const { from, to, body } = site.unit;
  let used = 0;
  // Each run is found from the first gram in it that is followed.
  let lastFollowed = -1;
  for (const offset of gramsToFollow(search, keys, wanted).offsets) {
    if (!search.budget.lasts(site)) break;
    const at = from + offset;
    const key = keys.grams[offset];
    if (used + 4 * keys.counts[offset] > found.length) found = grown(found, used + 4 * keys.counts[offset]);
    let compared = 0;
    for (let entry = starts[key]; entry < starts[key + 1]; entry++) {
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
      found[used++] = other;
      found[used++] = start;
      found[used++] = end;
      found[used++] = shift;
    }
    countSteps(compared);
    lastFollowed = at;
  }
  return used;
}

/** `runs` come in the order of their starts. Each joins the open chain that it continues best. */
function joinRuns(other: Site, runs: Run[]): Chain[] {
  const { blockGap } = DETECTION;
  countSteps(STEPS_PER_RUN * runs.length);
  // Open chains by their shift, in bands: a run can only continue those near its own. Few runs need just one band.
  const bandWidth = runs.length > 64 ? blockGap : 1 << 30;
  const bands = new Map<number, Chain[]>();
  const chains: Chain[] = [];
  for (const run of runs) {
    const band = Math.floor(run.shift / bandWidth);
    let best: Chain | undefined;
    let bestWeight = 0;
    for (let near = band - 1; near <= band + 1; near++) {
      const open = bands.get(near);
      if (!open) continue;
      let kept = 0;
      for (let at = 0; at < open.length; at++) {
        const chain = open[at];
        if (chain.to + blockGap < run.from) continue;
        open[kept++] = chain;
        const gain = gainFrom(run, chain);
        if (gain > 0 && chain.weight + gain > bestWeight) {
          best = chain;
          bestWeight = chain.weight + gain;
        }
      }
      open.length = kept;
    }
    if (best) {
      best.runs.push(run);
      best.to = run.to;
      best.weight = bestWeight;
    } else {
      best = { other, runs: [run], from: run.from, to: run.to, weight: run.weight };
      chains.push(best);
    }
    if (!bands.get(band)?.includes(best)) addTo(bands, band, best);
  }
  return chains;
}

function gainFrom(run: Run, chain: Chain): number {
  const gap = run.from - chain.to;
  const otherGap = gap + run.shift - chain.runs[chain.runs.length - 1].shift;
  const overlap = Math.max(0, -gap, -otherGap);
  const length = run.to - run.from;
  if (overlap >= length || Math.max(gap, otherGap) > DETECTION.blockGap) return 0;
  return (run.weight * (length - overlap)) / length - GAP_COST * Math.max(gap, otherGap, 0);
}
