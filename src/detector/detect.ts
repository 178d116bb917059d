// The detector's front door: files in, groups out. It does no I/O, and the same input gives the same answer.

import { DETECTION } from "../../config/detection.ts";
import { byText } from "../base/arrays.ts";
import type { Group } from "../code/findings.ts";
import type { SourceFile } from "../code/unit.ts";
import type { Layout } from "../languages/language.ts";
import { Ahead, type Helpers } from "./group/ahead.ts";
import { type Cluster, type ClusterOptions, findClusters, subjectsOf } from "./group/cluster.ts";
import { type Described, type DescribeOptions, describe } from "./group/describe.ts";
import { type Origin, originOf } from "./group/every-copy.ts";
import { withUniqueIds } from "./group/ids.ts";
import { KeepingComparer, plainComparer } from "./group/kept-comparisons.ts";
import { withSameJobs } from "./group/same-jobs.ts";
import { firstNewLine } from "./lineage/new-line.ts";
import type { Novelty } from "./lineage/novelty.ts";
import { buildCorpus, isWhole, sizeOf } from "./match/corpus.ts";
import type { FreshOf } from "./match/postings.ts";
import { prepareSearch, type Search } from "./match/search.ts";
import { reuseOf } from "./memo.ts";

export { batchComparer, type ClusterBatch, type Helpers } from "./group/ahead.ts";
export { type Origin, withEveryCopy } from "./group/every-copy.ts";
export type { Compared } from "./group/kept-comparisons.ts";
export { type Difference, type Novelty, noveltyOf, withPastesAsNew } from "./lineage/novelty.ts";
export { replay } from "./lineage/replay.ts";
export { isQuickToRepeat, type Memo } from "./memo.ts";

/** A project's code in one language. Code is compared only within its language. */
export interface Codebase {
  /** Sorted by path. */
  files: SourceFile[];
  layout: Layout;
  /** Left out, all code is looked at; else only the new code. */
  novelty?: Novelty;
}

export type DetectOptions = Omit<ClusterOptions & DescribeOptions, "novelty" | "onCluster">;

/** One codebase's clusters, and what it takes to describe them. */
interface Searched {
  search: Search;
  clusters: Cluster[];
  keeper: KeepingComparer | undefined;
  options: ClusterOptions & DescribeOptions;
}

/** The best group comes first. */
export function detect(codebases: Codebase[], options: DetectOptions): Group[] {
  const searched = codebases.flatMap((codebase) => searchIn(codebase, options) ?? []);
  return withUniqueIds(bestFirst(searched).map(({ group }) => group));
}

/** The same groups for all code, as plain data which can be stored. */
export async function detectForKeeping(
  codebases: Codebase[],
  options: DetectOptions,
  helpers?: Helpers,
): Promise<{ groups: Group[]; origins: Origin[] }> {
  const all: Searched[] = [];
  for (const codebase of codebases) {
    const ahead = helpers && new Ahead(helpers, codebase.files, codebase.layout.language, options.minScore);
    const searched = searchIn(codebase, options, ahead);
    if (searched) all.push(searched);
    if (searched?.keeper) await ahead?.finish(searched.keeper);
  }
  const found = bestFirst(all);
  return {
    groups: withUniqueIds(found.map(({ group }) => group)),
    origins: found.map(({ fragments, isRewrite }) => originOf(fragments, isRewrite)),
  };
}

function searchIn({ files, layout, novelty }: Codebase, given: DetectOptions, ahead?: Ahead): Searched | undefined {
  const options = { ...given, novelty, onCluster: ahead && ((cluster: Cluster) => ahead.offer(cluster)) };
  const corpus = buildCorpus(files, layout);
  const subjects = subjectsOf(corpus, options);
  if (subjects.length === 0) return undefined;
  const effort = novelty ? DETECTION.checkEffort : DETECTION.scanEffort;
  const freshOf: FreshOf = (site) => novelty?.get(site)?.fresh;
  const search = prepareSearch(corpus, subjects, effort, options.minScore, freshOf, options.memo !== undefined);
  const reuse = options.memo && reuseOf(search, options.memo);
  const clusters = withSameJobs(search, findClusters(search, options, reuse), options, reuse);
  for (const cluster of clusters) ahead?.offer(cluster);
  const keeper = reuse && new KeepingComparer(corpus.layout, files, reuse.before("compared"), reuse.reach);
  reuse?.keep("compared", keeper?.compared);
  return { search, clusters, keeper, options };
}

function bestFirst(all: Searched[]): Described[] {
  const found = all.flatMap(({ search, clusters, keeper, options }) => {
    const comparer = keeper ?? plainComparer(search.corpus.layout);
    const described = clusters.map((cluster) => describe(search, cluster, comparer, options));
    if (options.novelty) for (const each of described) markNewLines(each, options.novelty);
    return described;
  });
  found.sort(({ group: a }, { group: b }) => b.score - a.score || b.tokens - a.tokens || byText(a.id, b.id));
  markCopiedFiles(found);
  return found;
}

function markNewLines({ group, fragments }: Described, novelty: Novelty): void {
  group.places.forEach((place, index) => {
    if (place.isNew) place.newLine = firstNewLine(novelty, fragments[index].site, fragments[index].span);
  });
}

function markCopiedFiles(found: Described[]): void {
  const wholes = found.filter(
    ({ fragments: [copy, original] }) => isWhole(copy) && copy.site.file !== original.site.file,
  );
  for (const copies of Map.groupBy(
    wholes,
    ({ group: { places } }) => `${places[0].path}\0${places[1].path}`,
  ).values()) {
    const { units } = copies[0].fragments[0].site.file.syntax;
    const size = units.reduce((sum, unit) => sum + (unit.kind === "stray" ? 0 : sizeOf(unit)), 0);
    const copied = copies.reduce((sum, { fragments }) => sum + sizeOf(fragments[0].span), 0);
    if (copies.length < DETECTION.copiedFileUnits || copied < DETECTION.copiedFileShare * size) continue;
    for (const { group } of copies) group.partOfCopiedFile = true;
  }
}
