// Gathers matches into clusters. Each has a leader that all its other places match, so likeness never chains.

import { DETECTION } from "../../../config/detection.ts";
import { LIFTED_SCORE } from "../../../config/score.ts";
import { addTo, preferring } from "../../base/arrays.ts";
import type { Site, SourceFile, Span } from "../../code/unit.ts";
import { isNewCode, type Novelty } from "../lineage/novelty.ts";
import { wasDuplicate } from "../lineage/old-duplicates.ts";
import { findBlocks, overlaps } from "../match/blocks.ts";
import { countGroup } from "../match/budget.ts";
import { copiedItems, itemsOf } from "../match/copied-files.ts";
import { type Corpus, type Fragment, isWhole, sizeOf, wholeOf } from "../match/corpus.ts";
import { restatesHelper } from "../match/features.ts";
import type { Match } from "../match/match.ts";
import { onlyForwards } from "../match/rules.ts";
import { scorePair } from "../match/score.ts";
import type { Search } from "../match/search.ts";
import { blockBehind, isAllowed } from "../match/trim.ts";
import { findWholes } from "../match/wholes.ts";

/** Matches that all have about the same copy. */
export type Cluster = Match[];

export interface ClusterOptions {
  minScore: number;
  /** Whether to look in test code too. */
  tests: boolean;
  /** Left out, all code is looked at; else only the new code. */
  novelty?: Novelty;
}

interface Clustering extends ClusterOptions {
  search: Search;
  /** The code that is in a cluster as a subject already, and so needs no search of its own. */
  covered: Map<Site, Span[]>;
  /** For each file, the files that its units came closest to. */
  neighbours: Map<SourceFile, SourceFile[]>;
}

/** The units to search for. Ordered by the code itself, so that moving it does not change who leads. */
export function subjectsOf({ sites, layout }: Corpus, { novelty, tests }: ClusterOptions): Site[] {
  return sites
    .filter((site) => (!novelty || novelty.get(site)?.fresh.includes(1)) && (tests || !layout.isTest(site)))
    .sort((a, b) => sizeOf(b.unit) - sizeOf(a.unit) || a.unit.hash - b.unit.hash);
}

export function findClusters(search: Search, options: ClusterOptions): Cluster[] {
  const { corpus, subjects } = search;
  const clustering: Clustering = { ...options, search, covered: new Map(), neighbours: new Map() };
  const { wholes, deferred } = clusterWholes(clustering, subjects);
  wholes.push(...clusterFiles(clustering));
  const closed = Uint8Array.from(corpus.sites, ({ unit }) => Number(unit.kind !== "function"));
  const blocks = joined(
    clustering,
    subjects.flatMap((site) => clusterBlocks(clustering, site, closed)),
  );
  for (const matches of deferred)
    if (!clustering.covered.has(matches[0].copy.site)) wholes.push(gather(clustering, matches));
  return withoutNested([...withoutEchoes(clustering, joined(clustering, wholes)), ...blocks]);
}

function isSubject({ novelty }: Clustering, { site, span }: Fragment): boolean {
  return !novelty || isNewCode(novelty, site, span);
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
    if (nearest) addTo(clustering.neighbours, site.file, nearest.file);
    if (found.length === 0 && search.budget.lasts(site)) alone[search.indexOf.get(site) as number] = 1;
    const matches = found.filter((match) => !isOldDuplicate(clustering, match) && !isLeftByMerge(clustering, match));
    const blocks = matches.filter((match) => match.score >= search.minScore).map((match) => blockBehind(search, match));
    if (blocks.includes(undefined)) wholes.push(gather(clustering, matches));
    else if (blocks.some((block) => block && !isAllowed(block))) deferred.push(matches);
  }
  return { wholes, deferred };
}

/** Files that were copied whole, although none of their items is a finding by itself. */
function clusterFiles(clustering: Clustering): Cluster[] {
  const { search, covered, neighbours } = clustering;
  const isOpen = (site: Site): boolean =>
    search.indexOf.has(site) && !covered.has(site) && isSubject(clustering, wholeOf(site));
  return [...neighbours].flatMap(([file, others]) => {
    const items = itemsOf(file);
    if (items.length < DETECTION.copiedFileUnits || !items.every(isOpen)) return [];
    const [likeliest] = [...Map.groupBy(others, (other) => other).values()].sort((a, b) => b.length - a.length);
    const matches = copiedItems(search, items, likeliest[0]).filter(({ score }) => score >= search.minScore);
    return matches.some((match) => isOldDuplicate(clustering, match))
      ? []
      : matches.map((match) => gather(clustering, [match]));
  });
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

function isOldDuplicate({ search, novelty }: Clustering, match: Match): boolean {
  return novelty !== undefined && wasDuplicate(search.corpus.weights, novelty, match);
}

/** Copies that are merged may each stay as a call of the helper. Only one more of an old such call is news. */
function isLeftByMerge({ search, novelty }: Clustering, { copy, original, lift }: Match): boolean {
  if (!novelty || !lift || !onlyForwards(search.corpus, copy)) return false;
  return novelty.has(original.site) || novelty.get(copy.site)?.hadPlace === true;
}

/** A further subject joins only if it matches the best original too; else it gets a search of its own. */
function gather(clustering: Clustering, matches: Match[]): Cluster {
  const { search, covered, minScore } = clustering;
  const strong = matches.filter((match) => match.score >= minScore);
  const choice = preferring(strong, (match) => !isSubject(clustering, match.original));
  const best = choice.reduce((a, b) => (b.score > a.score ? b : a));
  const isAlike = ({ original, likeness, score }: Match): boolean =>
    score >= minScore && (likeness.similarity === 1 || scorePair(search, original, best.original).score >= minScore);
  const cluster = matches.filter((match) => match === best || !isSubject(clustering, match.original) || isAlike(match));
  addTo(covered, best.copy.site, best.copy.span);
  countGroup(best.copy, best.original, cluster.length);
  for (const { copy, original } of cluster) {
    if (copy.span !== best.copy.span) addTo(covered, copy.site, copy.span);
    if (isSubject(clustering, original)) addTo(covered, original.site, original.span);
  }
  return cluster;
}

/** Copies of one old place, and blocks that restate one helper, are one finding however much they differ. */
function joined(clustering: Clustering, clusters: Cluster[]): Cluster[] {
  const { search } = clustering;
  const known = new Map<Site, Span[]>();
  const keyOf = (cluster: Cluster): unknown => {
    const [{ original: first }] = cluster;
    if (!isWhole(first) && restatesHelper(first)) return first.site;
    const { original } = cluster.reduce((a, b) => (b.score > a.score ? b : a));
    if (isSubject(clustering, original)) return cluster;
    if (isWhole(original)) return original.site;
    const { site, span } = original;
    const isSame = (other: Span): boolean =>
      Math.min(span.to, other.to) - Math.max(span.from, other.from) >=
      DETECTION.helperShare * Math.max(sizeOf(span), sizeOf(other));
    const same = known.get(site)?.find(isSame);
    if (!same) addTo(known, site, span);
    return same ?? span;
  };
  return [...Map.groupBy(clusters, keyOf).values()].map(([first, ...others]) => {
    const { copy } = first[0];
    const places = [copy, ...first.map((match) => match.original)];
    const listed = Map.groupBy(places, (place) => place.site);
    for (const place of others.flatMap((cluster) => [cluster[0].copy, ...cluster.map((match) => match.original)])) {
      if (listed.get(place.site)?.some(({ span }) => overlaps(span, place.span))) continue;
      addTo(listed, place.site, place);
      first.push(scorePair(search, copy, place));
    }
    return first;
  });
}

/** In a check, small items add nothing where the same two files have several better findings. */
function withoutEchoes({ novelty }: Clustering, clusters: Cluster[]): Cluster[] {
  if (!novelty) return clusters;
  const isSlight = (cluster: Cluster): boolean => cluster.every(({ lift, score }) => lift && score === LIFTED_SCORE);
  const byFiles = Map.groupBy(clusters, ([{ copy, original }]) => `${copy.site.file.path}\0${original.site.file.path}`);
  return [...byFiles.values()].flatMap((own) => {
    const better = own.filter((cluster) => !isSlight(cluster));
    return better.length >= DETECTION.copiedFileUnits ? better : own;
  });
}

/** A copied function is one finding, with whatever items are nested in it. */
function withoutNested(clusters: Cluster[]): Cluster[] {
  const places = clusters.flatMap((cluster) => [cluster[0].copy, ...cluster.map((match) => match.original)]);
  const nested = new Set<Fragment>();
  for (const inFile of Map.groupBy(places, (place) => place.site.file).values()) {
    let reach = 0;
    // Of two that start together the shorter comes first, so that neither counts as around the other.
    for (const place of inFile.sort(({ span: a }, { span: b }) => a.startByte - b.startByte || a.endByte - b.endByte)) {
      if (place.site.unit.within !== "" && place.span.endByte < reach) nested.add(place);
      reach = Math.max(reach, place.span.endByte);
    }
  }
  const isNested = (place: Fragment): boolean => nested.has(place);
  return clusters.filter(
    (cluster) => !isNested(cluster[0].copy) || !cluster.every((match) => isNested(match.original)),
  );
}
