import type { Site } from "../../code/unit.ts";
import { findBlocks } from "../match/blocks.ts";
import { type Corpus, sizeOf } from "../match/corpus.ts";
import type { Match } from "../match/match.ts";
import { onlyForwards } from "../match/rules.ts";
import type { Search } from "../match/search.ts";
import { blockBehind, isAllowed } from "../match/trim.ts";
import { findWholes } from "../match/wholes.ts";
import { clusterFiles, clusterTypes } from "./cluster-containers.ts";
import { joined, withoutEchoes, withoutNested } from "./cluster-pruning.ts";
import { type Cluster, type Clustering, type ClusterOptions, gather, isOldDuplicate, isSubject } from "./clustering.ts";

export type { Cluster, ClusterOptions } from "./clustering.ts";

/** The units to search for. Ordered by the code itself, so that moving it does not change who leads. */
export function subjectsOf({ sites, layout }: Corpus, { novelty, tests }: ClusterOptions): Site[] {
  return sites
    .filter((site) => (!novelty || novelty.get(site)?.fresh.includes(1)) && (tests || !layout.isTest(site)))
    .sort((a, b) => sizeOf(b.unit) - sizeOf(a.unit) || a.unit.hash - b.unit.hash);
}

export function findClusters(search: Search, options: ClusterOptions): Cluster[] {
  const { corpus, subjects } = search;
  const clustering: Clustering = { ...options, search, covered: new Map(), nearest: new Map() };
  const { wholes: units, deferred } = clusterWholes(clustering, subjects);
  const wholes = [...clusterTypes(clustering, units), ...clusterFiles(clustering)];
  const closed = Uint8Array.from(corpus.sites, ({ unit }) => Number(unit.kind !== "function"));
  const blocks = joined(
    clustering,
    subjects.flatMap((site) => clusterBlocks(clustering, site, closed)),
  );
  for (const matches of deferred)
    if (!clustering.covered.has(matches[0].copy.site)) wholes.push(gather(clustering, matches));
  return withoutNested([...withoutEchoes(clustering, joined(clustering, wholes)), ...blocks]);
}

/** `deferred` are matches that a block would describe better. They stand only if no block is found. */
function clusterWholes(clustering: Clustering, subjects: Site[]): { wholes: Cluster[]; deferred: Match[][] } {
  const { search, covered } = clustering;
  const wholes: Cluster[] = [];
  const deferred: Match[][] = [];
  // A unit that has searched and found nothing cannot be found either.
  const alone = new Uint8Array(search.corpus.sites.length);
  for (const site of subjects) {
    if (covered.has(site) || !isSubject(clustering, { site, span: site.unit }) || !search.budget.lasts(site)) continue;
    const { matches: found, nearest } = findWholes(search, site, alone);
    if (nearest) clustering.nearest.set(site, nearest);
    if (found.length === 0 && search.budget.lasts(site)) alone[search.indexOf.get(site) as number] = 1;
    const matches = found.filter((match) => !isOldDuplicate(clustering, match) && !isLeftByMerge(clustering, match));
    const blocks = matches.filter((match) => match.score >= search.minScore).map((match) => blockBehind(search, match));
    if (blocks.includes(undefined)) wholes.push(gather(clustering, matches));
    else if (blocks.some((block) => block && !isAllowed(block))) deferred.push(matches);
  }
  return { wholes, deferred };
}

function clusterBlocks(clustering: Clustering, site: Site, closed: Uint8Array): Cluster[] {
  const { search, covered, novelty } = clustering;
  const { unit } = site;
  if (unit.kind !== "function" || covered.get(site)?.includes(unit) || !search.budget.lasts(site)) return [];
  const wanted = (novelty?.get(site)?.fresh.slice() ?? new Uint8Array(sizeOf(unit)).fill(1)).fill(
    0,
    0,
    unit.body - unit.from,
  );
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
    clusters.push(gather(clustering, family));
    dropCovered();
  }
  // Where all of a function was searched in vain, the others need not look at it.
  if (!novelty && !covered.has(site) && search.budget.lasts(site)) closed[search.indexOf.get(site) as number] = 1;
  return clusters;
}

/** Copies that are merged may each stay as a call of the helper. Only one more of an old such call is news. */
function isLeftByMerge({ search, novelty }: Clustering, { copy, original, lift }: Match): boolean {
  if (!novelty || !lift || !onlyForwards(search.corpus, copy)) return false;
  return novelty.has(original.site) || novelty.get(copy.site)?.hadPlace === true;
}
