// Searches for each subject in turn, as a whole and then for its blocks, and gathers the matches into clusters.

import { HASH_SEED, mix } from "../../base/hash.ts";
import type { Site } from "../../code/unit.ts";
import { findBlocks } from "../match/blocks.ts";
import { Budget } from "../match/budget.ts";
import { hasChains } from "../match/chains.ts";
import { type Corpus, sizeOf, wholeOf } from "../match/corpus.ts";
import type { Match } from "../match/match.ts";
import { onlyForwards } from "../match/rules.ts";
import type { Search } from "../match/search.ts";
import { sitesIn } from "../match/site-table.ts";
import { blockBehind, isAllowed } from "../match/trim.ts";
import { candidatesFor, findWholes } from "../match/wholes.ts";
import { CUT_SHORT, type Reuse } from "../memo.ts";
import { clusterFiles, clusterTypes } from "./cluster-containers.ts";
import { joined, withoutEchoes, withoutNested } from "./cluster-pruning.ts";
import {
  type Cluster,
  type Clustering,
  type ClusterOptions,
  cover,
  gather,
  isOldDuplicate,
  isSubject,
} from "./clustering.ts";
import { linkOf } from "./link.ts";
import type { Outcome } from "./outcome.ts";
import { type Recording, type Turn, Turns } from "./turns.ts";

export type { Cluster, ClusterOptions } from "./clustering.ts";

/** One round over the subjects. */
interface Pass {
  /** 1 for the sites that can no longer match. */
  closed: Uint8Array;
  turns: Turns | undefined;
}

/** The units to search for. Ordered by the code itself, so that moving it does not change who leads. */
export function subjectsOf({ sites, tables, layout }: Corpus, { novelty, tests }: ClusterOptions): Site[] {
  const edited = new Set(novelty?.keys().map(({ file }) => file));
  return (novelty ? sitesIn(tables.filter(({ file }) => edited.has(file))) : sites)
    .filter((site) => (!novelty || novelty.get(site)?.fresh.includes(1)) && (tests || !layout.isTest(site)))
    .sort((a, b) => sizeOf(b.unit) - sizeOf(a.unit) || a.unit.hash - b.unit.hash);
}

export function findClusters(search: Search, options: ClusterOptions, reuse?: Reuse): Cluster[] {
  const { corpus, subjects } = search;
  const clustering: Clustering = { ...options, search, covered: new Map(), nearest: new Map() };
  const [ofWholes, ofBlocks] = [
    // A unit that has searched and found nothing cannot be found either.
    new Uint8Array(corpus.sites.length),
    Uint8Array.from(corpus.sites, ({ unit }) => Number(unit.kind !== "function")),
  ].map((closed, pass): Pass => {
    const recording = reuse?.before<Recording[]>("turns")?.[pass];
    const past = recording && reuse?.changes && { recording, changes: reuse.changes };
    return { closed, turns: reuse && new Turns(search, closed, past) };
  });
  const order = subjects.map((site) => search.indexOf.get(site) as number);
  const units = eachSubject(clustering, order, ofWholes, clusterWhole);
  const wholes = [...clusterTypes(clustering, clustersIn(units)), ...clusterFiles(clustering)];
  const parts = eachSubject(clustering, order, ofBlocks, clusterBlocks);
  const blocks = joined(clustering, clustersIn(parts));
  for (const { deferred } of units)
    if (deferred.length > 0 && !clustering.covered.has(deferred[0].copy.site))
      wholes.push(gather(clustering, deferred));
  const turns = [ofWholes.turns, ofBlocks.turns].filter((each) => each !== undefined);
  if (reuse && !turns.every(({ isExact }) => isExact)) {
    const again = { ...search, budget: new Budget(), allowed: new Map() };
    return findClusters(again, options, { ...reuse, changes: undefined });
  }
  if (search.budget.exhausted.size > 0) options.memo?.after.set(CUT_SHORT, true);
  reuse?.keep(
    "turns",
    turns.map((each) => each.recording()),
  );
  return withoutNested([...withoutEchoes(clustering, joined(clustering, wholes)), ...blocks]);
}

/** `order` has the subjects' indexes. */
function eachSubject(clustering: Clustering, order: number[], pass: Pass, searchFor: typeof clusterWhole): Outcome[] {
  const outcomes: Outcome[] = [];
  for (const index of order) {
    const outcome = searchFor(clustering, index, pass);
    if (outcome && !outcome.isAlone) outcomes.push(outcome);
    if (clustering.onCluster) outcome?.clusters.forEach(clustering.onCluster);
    pass.turns?.end(index);
  }
  return outcomes;
}

function clustersIn(outcomes: Outcome[]): Cluster[] {
  return outcomes.flatMap(({ clusters }) => clusters);
}

function take(clustering: Clustering, { turns }: Pass, index: number, turn: Turn): Outcome {
  const redo = ({ clusters }: Outcome): void => {
    for (const cluster of clusters) cover(clustering, cluster);
  };
  return turns ? turns.take(index, turn, redo) : turn.search();
}

function clusterWhole(clustering: Clustering, index: number, pass: Pass): Outcome | undefined {
  const { search, covered } = clustering;
  const site = search.corpus.sites[index];
  if (covered.has(site) || !isSubject(clustering, wholeOf(site)) || !search.budget.lasts(site)) return undefined;
  const outcome = take(clustering, pass, index, {
    input: 0,
    search: () => searchWhole(clustering, site, pass.closed),
    hasCandidates: (leads, closed) => candidatesFor(search, site, leads, closed).length > 0,
  });
  if (outcome.nearest) clustering.nearest.set(site, outcome.nearest);
  if (outcome.isAlone && search.budget.lasts(site)) pass.closed[index] = 1;
  return outcome;
}

function searchWhole(clustering: Clustering, site: Site, closed: Uint8Array): Outcome {
  const { search } = clustering;
  const { matches: found, nearest } = findWholes(search, site, closed);
  const matches = found.filter((match) => !isOldDuplicate(clustering, match) && !isLeftByMerge(clustering, match));
  const blocks = matches.filter((match) => match.score >= search.minScore).map((match) => blockBehind(search, match));
  const isWhole = blocks.includes(undefined);
  return {
    clusters: isWhole ? [gather(clustering, matches.map(linkOf))] : [],
    deferred: !isWhole && blocks.some((block) => block && !isAllowed(block)) ? matches.map(linkOf) : [],
    nearest,
    isAlone: found.length === 0,
  };
}

function clusterBlocks(clustering: Clustering, index: number, pass: Pass): Outcome | undefined {
  const { search, covered, novelty } = clustering;
  const site = search.corpus.sites[index];
  const { unit } = site;
  const spans = covered.get(site) ?? [];
  if (unit.kind !== "function" || spans.includes(unit) || !search.budget.lasts(site)) return undefined;
  const outcome = take(clustering, pass, index, {
    input: spans.reduce((hash, { from, to }) => mix(mix(hash, from - unit.from), to - unit.from), HASH_SEED),
    search: () => searchBlocks(clustering, site, wantedIn(clustering, site), pass.closed),
    hasCandidates: (leads, closed) => hasChains(search, site, wantedIn(clustering, site), leads, closed),
  });
  // Where all of a function was searched in vain, the others need not look at it.
  if (!novelty && !covered.has(site) && search.budget.lasts(site)) pass.closed[index] = 1;
  return outcome;
}

/** 1 for each term of the body that is to be searched for, and is in no cluster yet. */
function wantedIn({ novelty, covered }: Clustering, site: Site): Uint8Array {
  const { unit } = site;
  const wanted = novelty?.get(site)?.fresh.slice() ?? new Uint8Array(sizeOf(unit)).fill(1);
  wanted.fill(0, 0, unit.body - unit.from);
  for (const { from, to } of covered.get(site) ?? []) wanted.fill(0, from - unit.from, to - unit.from);
  return wanted;
}

function searchBlocks(clustering: Clustering, site: Site, wanted: Uint8Array, closed: Uint8Array): Outcome {
  const { search, covered } = clustering;
  const { unit } = site;
  const taken = new Uint8Array(wanted.length);
  let dropped = 0;
  const dropCovered = (): void => {
    for (const spans = covered.get(site) ?? []; dropped < spans.length; dropped++) {
      const { from, to } = spans[dropped];
      wanted.fill(0, from - unit.from, to - unit.from);
      taken.fill(1, from - unit.from, to - unit.from);
    }
  };
  const accepts = (match: Match): boolean =>
    isSubject(clustering, match.copy) &&
    !taken.subarray(match.copy.span.from - unit.from, match.copy.span.to - unit.from).includes(1);
  const canLead = (match: Match): boolean => !isOldDuplicate(clustering, match);
  dropCovered();
  const clusters: Cluster[] = [];
  for (const family of findBlocks(search, { site, wanted, closed, accepts, canLead })) {
    clusters.push(gather(clustering, family.map(linkOf)));
    dropCovered();
  }
  return { clusters, deferred: [], nearest: undefined, isAlone: clusters.length === 0 };
}

/** Copies that are merged may each stay as a call of the helper. Only one more of an old such call is news. */
function isLeftByMerge({ search, novelty }: Clustering, { copy, original, lift }: Match): boolean {
  if (!novelty || !lift || !onlyForwards(search.corpus, copy)) return false;
  return novelty.has(original.site) || novelty.get(copy.site)?.hadPlace === true;
}
