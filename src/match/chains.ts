// Finds where parts of a function stand again: runs of equal terms, joined into chains across small gaps.

import { DETECTION } from "../../config/detection.ts";
import { addTo } from "../base/arrays.ts";
import type { Site } from "../code/unit.ts";
import { NO_ENTRY } from "./postings.ts";
import { forEachGram, type Search } from "./search.ts";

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
/** A chain is followed up for one of its runs, at least, being this strong. Weaker ones are everywhere. */
const LEAD_WEIGHT = 1.6;

/** For each site, the last search in which it had a strong run. */
let leads = new Int32Array(0);
let searches = 0;
/** Five numbers for each run: the site, then from, to, shift and weight. */
const found: number[] = [];

/** Strongest first. Only terms for which `isWanted` holds start a run or add to its weight. */
export function findChains(search: Search, site: Site, isWanted: (at: number) => boolean): Chain[] {
  const { sites } = search.corpus;
  if (leads.length < sites.length) leads = new Int32Array(sites.length);
  searches++;
  found.length = 0;
  collectRuns(search, site, isWanted);
  const runsBySite = new Map<number, Run[]>();
  for (let at = 0; at < found.length; at += 5) {
    if (leads[found[at]] !== searches) continue;
    addTo(runsBySite, found[at], {
      from: found[at + 1],
      to: found[at + 2],
      shift: found[at + 3],
      weight: found[at + 4],
    });
  }
  const chains: Chain[] = [];
  for (const [index, runs] of runsBySite) joinRuns(sites[index], runs, chains);
  return chains.sort((a, b) => b.weight - a.weight);
}

function collectRuns(search: Search, site: Site, isWanted: (at: number) => boolean): void {
  const { postings } = search;
  const { sites, weights } = search.corpus;
  const { entries } = postings;
  const { syntax } = site.file;
  const { words } = syntax;
  const { from, to, body } = site.unit;
  const weightBefore = new Float32Array(to - from + 1);
  for (let at = from; at < to; at++) {
    weightBefore[at - from + 1] = weightBefore[at - from] + (at >= body && isWanted(at) ? weights.of(syntax, at) : 0);
  }
  // Each run is found from the first gram in it that is followed.
  let lastFollowed = -1;
  forEachGram(
    search,
    site,
    (at) => at >= body && isWanted(at),
    (at, slot) => {
      for (let entry = postings.first(slot); entry !== NO_ENTRY; entry = entries[entry + 2]) {
        const other = sites[entries[entry]];
        const shift = entries[entry + 1] - at;
        if (other.unit.kind !== "function" || (other === site && Math.abs(shift) < 2 * DETECTION.gramLength)) continue;
        const otherWords = other.file.syntax.words;
        const lowest = Math.max(body, other.unit.body - shift);
        if (at < lowest) continue;
        let start = at;
        while (start > lowest && start > lastFollowed && words[start - 1] === otherWords[start - 1 + shift]) start--;
        if (start <= lastFollowed) continue;
        const highest = Math.min(to, other.unit.to - shift);
        let end = at;
        while (end < highest && words[end] === otherWords[end + shift]) end++;
        const weight = weightBefore[end - from] - weightBefore[start - from];
        if (weight >= LEAD_WEIGHT) leads[entries[entry]] = searches;
        found.push(entries[entry], start, end, shift, weight);
      }
      lastFollowed = at;
    },
  );
}

/** `runs` come in the order of their starts. Each joins the open chain that it continues best. */
function joinRuns(other: Site, runs: Run[], out: Chain[]): void {
  const { blockGap, blockWeight } = DETECTION;
  // Open chains by their shift, in bands as wide as the longest gap: a run can only continue those near its own.
  const bands = new Map<number, Chain[]>();
  const chains: Chain[] = [];
  for (const run of runs) {
    const band = Math.floor(run.shift / blockGap);
    let best: Chain | undefined;
    let bestGain = 0;
    for (let near = band - 1; near <= band + 1; near++) {
      const open = bands.get(near);
      while (open && open.length > 0 && open[0].to + blockGap < run.from) open.shift();
      for (const chain of open ?? []) {
        const gain = gainFrom(run, chain);
        if (gain > 0 && chain.weight + gain > (best?.weight ?? 0) + bestGain) [best, bestGain] = [chain, gain];
      }
    }
    if (best) {
      best.runs.push(run);
      best.to = run.to;
      best.weight += bestGain;
    } else {
      best = { other, runs: [run], from: run.from, to: run.to, weight: run.weight };
      chains.push(best);
    }
    if (!bands.get(band)?.includes(best)) addTo(bands, band, best);
  }
  for (const chain of chains) if (chain.weight >= blockWeight) out.push(chain);
}

function gainFrom(run: Run, chain: Chain): number {
  const gap = run.from - chain.to;
  const otherGap = gap + run.shift - chain.runs[chain.runs.length - 1].shift;
  const overlap = Math.max(0, -gap, -otherGap);
  const length = run.to - run.from;
  if (overlap >= length || Math.max(gap, otherGap) > DETECTION.blockGap) return 0;
  return (run.weight * (length - overlap)) / length - GAP_COST * Math.max(gap, otherGap, 0);
}
