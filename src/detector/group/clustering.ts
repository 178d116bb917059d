// The state of a search for clusters, and how one is formed.

import { addTo, preferring } from "../../base/arrays.ts";
import type { Site, Span } from "../../code/unit.ts";
import { isNewCode, type Novelty } from "../lineage/novelty.ts";
import { wasDuplicate } from "../lineage/old-duplicates.ts";
import { countGroup } from "../match/budget.ts";
import type { Fragment } from "../match/corpus.ts";
import type { Match } from "../match/match.ts";
import { scorePair } from "../match/score.ts";
import type { Search } from "../match/search.ts";
import type { Memo } from "../memo.ts";
import { bestOf, type Link } from "./link.ts";

/** Links that all have about the same copy. */
export type Cluster = Link[];

export interface ClusterOptions {
  minScore: number;
  /** Whether to look in test code too. */
  tests: boolean;
  /** Left out, all code is looked at; else only the new code. */
  novelty?: Novelty;
  /** Only for all code. */
  memo?: Memo;
  /** Hears of each cluster as it is found. Some will still grow or go. */
  onCluster?(cluster: Cluster): void;
}

export interface Clustering extends ClusterOptions {
  search: Search;
  /** The code that is in a cluster as a subject already, and so needs no search of its own. */
  covered: Map<Site, Span[]>;
  /** For a unit that was searched for, the one in another file or type that came closest. */
  nearest: Map<Site, Site>;
}

export function isSubject({ novelty }: Clustering, { site, span }: Fragment): boolean {
  return !novelty || isNewCode(novelty, site, span);
}

export function isOldDuplicate({ search, novelty }: Clustering, match: Match): boolean {
  return novelty !== undefined && wasDuplicate(search.corpus.weights, novelty, match);
}

/** A further subject joins only if it matches the best original too; else it gets a search of its own. */
export function gather(clustering: Clustering, links: Link[]): Cluster {
  const { search, minScore } = clustering;
  const strong = links.filter(({ verdict }) => verdict.score >= minScore);
  const best = bestOf(preferring(strong, ({ original }) => !isSubject(clustering, original)));
  const isAlike = ({ original, verdict: { similarity, score } }: Link): boolean =>
    score >= minScore && (similarity === 1 || scorePair(search, original, best.original).score >= minScore);
  const cluster = links.filter((link) => link === best || !isSubject(clustering, link.original) || isAlike(link));
  countGroup(best.copy, best.original, cluster.length);
  cover(clustering, cluster);
  return cluster;
}

export function cover(clustering: Clustering, cluster: Cluster): void {
  const { covered } = clustering;
  for (const { copy, original } of cluster) {
    if (covered.get(copy.site)?.at(-1) !== copy.span) addTo(covered, copy.site, copy.span);
    if (isSubject(clustering, original)) addTo(covered, original.site, original.span);
  }
}
