// Searches for each subject in turn, as a whole and then for its blocks, and gathers the matches into clusters.

import { HASH_SEED, mix } from "../../base/hash.ts";
import type { Site } from "../../code/unit.ts";
import { findBlocks } from "../match/blocks.ts";
import { Budget } from "../match/budget.ts";
import { findChains } from "../match/chains.ts";
import { type Corpus, sizeOf, wholeOf } from "../match/corpus.ts";
import type { Match } from "../match/match.ts";
import { onlyForwards } from "../match/rules.ts";
import type { Search } from "../match/search.ts";
import { Stamps } from "../match/stamps.ts";
import { blockBehind, isAllowed } from "../match/trim.ts";
import { candidatesFor, findWholes } from "../match/wholes.ts";
import { CUT_SHORT } from "../memo.ts";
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
import type { Outcome } from "./turn-codec.ts";
import { type Recording, type Turn, Turns } from "./turns.ts";

export type { Cluster, ClusterOptions } from "./clustering.ts";

/** One round over the subjects. */
interface Pass {
  /** 1 for the sites that can no longer match. */
  closed: Uint8Array;
  turns: Turns | undefined;
}

/** The units to search for. Ordered by the code itself, so that moving it does not change who leads. */
export function subjectsOf({ sites, layout }: Corpus, { novelty, tests }: ClusterOptions): Site[] {
  return sites
    .filter((site) => (!novelty || novelty.get(site)?.fresh.includes(1)) && (tests || !layout.isTest(site)))
    .sort((a, b) => sizeOf(b.unit) - sizeOf(a.unit) || a.unit.hash - b.unit.hash);
}

export function findClusters(search: Search, options: ClusterOptions): Cluster[] {
  const { corpus, subjects } = search;
  const { memo, minScore, tests } = options;
  const clustering: Clustering = { ...options, search, covered: new Map(), nearest: new Map() };
  const key = `turns ${corpus.layout.language} ${minScore} ${tests}`;
  const stamps = memo && new Stamps(search);
  const [ofWholes, ofBlocks] = [
    // A unit that has searched and found nothing cannot be found either.
    new Uint8Array(corpus.sites.length),
    Uint8Array.from(corpus.sites, ({ unit }) => Number(unit.kind !== "function")),
  ].map((closed, pass): Pass => {
    const last = (memo?.before.get(key) as Recording[] | undefined)?.[pass];
    return { closed, turns: stamps && new Turns(search, stamps, closed, last) };
  });
  const units = eachSubject(subjects, ofWholes, (site) => clusterWhole(clustering, site, ofWholes));
  const wholes = [...clusterTypes(clustering, clustersIn(units)), ...clusterFiles(clustering)];
  const parts = eachSubject(subjects, ofBlocks, (site) => clusterBlocks(clustering, site, ofBlocks));
  const blocks = joined(clustering, clustersIn(parts));
  for (const { deferred } of units)
    if (deferred.length > 0 && !clustering.covered.has(deferred[0].copy.site))
      wholes.push(gather(clustering, deferred));
  const turns = [ofWholes.turns, ofBlocks.turns].filter((each) => each !== undefined);
  if (memo && !turns.every(({ isExact }) => isExact)) {
    const again = { ...search, budget: new Budget(), allowed: new Map() };
    return findClusters(again, { ...options, memo: { ...memo, before: new Map() } });
  }
  if (search.budget.exhausted.size > 0) memo?.after.set(CUT_SHORT, true);
  memo?.after.set(
    key,
    turns.map((each) => each.recording()),
  );
  return withoutNested([...withoutEchoes(clustering, joined(clustering, wholes)), ...blocks]);
}

function eachSubject(subjects: Site[], { turns }: Pass, searchFor: (site: Site) => Outcome | undefined): Outcome[] {
  const outcomes: Outcome[] = [];
  for (const site of subjects) {
    const outcome = searchFor(site);
    if (outcome) outcomes.push(outcome);
    turns?.end(site);
  }
  return outcomes;
}

function clustersIn(outcomes: Outcome[]): Cluster[] {
  return outcomes.flatMap(({ clusters }) => clusters);
}

function take(clustering: Clustering, { turns }: Pass, site: Site, turn: Turn): Outcome {
  const redo = ({ clusters }: Outcome): void => {
    for (const cluster of clusters) cover(clustering, cluster);
  };
  return turns ? turns.take(site, turn, redo) : turn.search();
}

function clusterWhole(clustering: Clustering, site: Site, pass: Pass): Outcome | undefined {
  const { search, covered } = clustering;
  if (covered.has(site) || !isSubject(clustering, wholeOf(site)) || !search.budget.lasts(site)) return undefined;
  const outcome = take(clustering, pass, site, {
    input: 0,
    search: () => searchWhole(clustering, site, pass.closed),
    hasCandidates: (closed) => candidatesFor(search, site, closed).length > 0,
  });
  if (outcome.nearest) clustering.nearest.set(site, outcome.nearest);
  if (outcome.isAlone && search.budget.lasts(site)) pass.closed[search.indexOf.get(site) as number] = 1;
  return outcome;
}

function searchWhole(clustering: Clustering, site: Site, closed: Uint8Array): Outcome {
  const { search } = clustering;
  const { matches: found, nearest } = findWholes(search, site, { sites: closed });
  const matches = found.filter((match) => !isOldDuplicate(clustering, match) && !isLeftByMerge(clustering, match));
  const blocks = matches.filter((match) => match.score >= search.minScore).map((match) => blockBehind(search, match));
  const isWhole = blocks.includes(undefined);
  return {
    clusters: isWhole ? [gather(clustering, matches)] : [],
    deferred: !isWhole && blocks.some((block) => block && !isAllowed(block)) ? matches : [],
    nearest,
    isAlone: found.length === 0,
  };
}

function clusterBlocks(clustering: Clustering, site: Site, pass: Pass): Outcome | undefined {
  const { search, covered, novelty } = clustering;
  const { unit } = site;
  const spans = covered.get(site) ?? [];
  if (unit.kind !== "function" || spans.includes(unit) || !search.budget.lasts(site)) return undefined;
  const wanted = novelty?.get(site)?.fresh.slice() ?? new Uint8Array(sizeOf(unit)).fill(1);
  wanted.fill(0, 0, unit.body - unit.from);
  for (const { from, to } of spans) wanted.fill(0, from - unit.from, to - unit.from);
  const outcome = take(clustering, pass, site, {
    input: spans.reduce((hash, { from, to }) => mix(mix(hash, from), to), HASH_SEED),
    search: () => searchBlocks(clustering, site, wanted, pass.closed),
    hasCandidates: (closed) => findChains(search, site, wanted, closed).length > 0,
  });
  // Where all of a function was searched in vain, the others need not look at it.
  if (!novelty && !covered.has(site) && search.budget.lasts(site)) pass.closed[search.indexOf.get(site) as number] = 1;
  return outcome;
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
  for (const family of findBlocks(search, { site, wanted, closed: { sites: closed }, accepts, canLead })) {
    clusters.push(gather(clustering, family));
    dropCovered();
  }
  return { clusters, deferred: [], nearest: undefined, isAlone: clusters.length === 0 };
}

/** Copies that are merged may each stay as a call of the helper. Only one more of an old such call is news. */
function isLeftByMerge({ search, novelty }: Clustering, { copy, original, lift }: Match): boolean {
  if (!novelty || !lift || !onlyForwards(search.corpus, copy)) return false;
  return novelty.has(original.site) || novelty.get(copy.site)?.hadPlace === true;
}
