// Adds what the word index finds to the clusters that matching tokens has found.

import { DETECTION } from "../../../config/detection.ts";
import { LOOKUP } from "../../../config/lookup.ts";
import { HIDDEN_SCORE } from "../../../config/score.ts";
import type { Site } from "../../code/unit.ts";
import { isNewCode, type Novelty } from "../lineage/novelty.ts";
import { wasDuplicate } from "../lineage/old-duplicates.ts";
import { isHelper, JobSearch, type SameJob } from "../lookup/same-job.ts";
import { wordIndexOf } from "../lookup/word-index.ts";
import { isWhole, wholeOf } from "../match/corpus.ts";
import { restatesHelper } from "../match/features.ts";
import { BOTH_FORWARD, ruleAgainst, SCAFFOLD } from "../match/rules.ts";
import { isRewrite, scorePair } from "../match/score.ts";
import type { Search } from "../match/search.ts";
import type { Reuse } from "../memo.ts";
import type { Cluster, ClusterOptions } from "./cluster.ts";
import { sameJobsReusing } from "./hopeless-jobs.ts";
import { jobLinkOf, type Link, linkOf } from "./link.ts";

export function withSameJobs(search: Search, found: Cluster[], options: ClusterOptions, reuse?: Reuse): Cluster[] {
  const { corpus, minScore } = search;
  const { novelty } = options;
  const homes = new Map<Site, Cluster>();
  const clusters = new Set(found.map((cluster) => [...cluster]));
  const settle = (cluster: Cluster): void => {
    for (const place of cluster.flatMap(({ copy, original }) => [copy, original]))
      if (isWhole(place) && !homes.has(place.site)) homes.set(place.site, cluster);
  };
  clusters.forEach(settle);
  // In a check, a paste of a private copy should still hear of the shared helper.
  const subjects = search.subjects.filter(
    (site) => isHelper(site) && (novelty ? isWrittenAnew(novelty, site) : !homes.has(site)),
  );
  if (subjects.length === 0) return found;
  const effort = novelty ? LOOKUP.checkEffort : LOOKUP.scanEffort;
  const allowedFiles = new Set(corpus.allowedFiles);
  const isOpen = ({ file, unit }: Site): boolean => !unit.isAllowed && !allowedFiles.has(file.path);
  const finder = new JobSearch(wordIndexOf(corpus.files, !novelty), corpus.layout, isOpen, effort, minScore);
  const numbers = finder.numbersOf(subjects);
  const jobs = reuse ? sameJobsReusing(search, finder, numbers, reuse) : finder.sameJobsOf(numbers);
  const bestOf = (site: Site): number => jobs.get(site)?.[0]?.score ?? 0;
  const blocksIn = Map.groupBy(
    [...clusters].filter(([{ copy }]) => !isWhole(copy)),
    ([{ copy }]) => copy.site,
  );
  for (const site of subjects.filter((each) => bestOf(each) >= minScore).sort((a, b) => bestOf(b) - bestOf(a))) {
    const links = linksOf(search, site, jobs.get(site) as SameJob[], novelty);
    if (links.length === 0) continue;
    const isNew = (other: Site): boolean => !novelty || isNewCode(novelty, other, other.unit);
    const { site: best } = links[0].original;
    const home = homes.get(site) ?? (isNew(best) ? homes.get(best) : undefined);
    if (home) {
      const listed = home.flatMap(({ copy, original }) => [copy.site, original.site]);
      const further = [site, best].find((each) => !listed.includes(each));
      if (further && (further === site || !isNew(further)))
        home.push(
          site === home[0].copy.site
            ? links[0]
            : linkOf({ ...scorePair(search, home[0].copy, wholeOf(further)), score: minScore }),
        );
      settle(home);
      continue;
    }
    const blocks = (blocksIn.get(site) ?? []).filter((cluster) =>
      cluster.some(({ original }) => original.site === best),
    );
    // Two functions with different jobs can still share a block, and then that block is the finding.
    const isPart = ({ copy, original }: Link): boolean =>
      original.site === best && !(restatesHelper(copy) && restatesHelper(original));
    if (blocks.some((block) => block.some(isPart))) continue;
    for (const block of blocks) if (block.length === 1) clusters.delete(block);
    const cluster = links.filter(
      ({ original }) => original.site === best || !isNew(original.site) || !homes.has(original.site),
    );
    clusters.add(cluster);
    settle(cluster);
  }
  return [...clusters];
}

/** An old function that is rewritten has the job that it had before. A stub had none. */
function isWrittenAnew(novelty: Novelty, site: Site): boolean {
  const old = novelty.get(site)?.ancestor?.unit;
  const hadJob = old !== undefined && old.name === site.unit.name && old.to - old.body > LOOKUP.longestStub;
  return !hadJob && isNewCode(novelty, site, site.unit);
}

/** The best candidate and those that are nearly as good, as far as they may be reported. */
function linksOf(search: Search, site: Site, jobs: SameJob[], novelty: Novelty | undefined): Link[] {
  const { corpus, minScore } = search;
  const least = Math.max(DETECTION.furtherPlace * minScore, jobs[0].score - LOOKUP.nearlyAsGood);
  const links = jobs
    .filter(({ score }) => score >= least)
    .slice(0, LOOKUP.mostPlaces)
    .map(({ site: other, score, features }) => {
      const match = scorePair(search, wholeOf(site), wholeOf(other));
      // Reusing a helper leaves wrappers behind, but an untouched one in another file was there to be called.
      const isUntouched = novelty?.has(other) === false && !novelty.get(site)?.ancestor && other.file !== site.file;
      const against = ruleAgainst(corpus, match, false);
      const isWaived =
        (against === BOTH_FORWARD && isUntouched && site.unit.owner === "") ||
        (against === SCAFFOLD && isRewrite(match) && features.otherLiterals <= features.rareLiterals);
      const rule = isWaived ? undefined : against;
      return jobLinkOf({ ...match, rule, score: rule ? Math.min(score, HIDDEN_SCORE) : score }, features);
    })
    .filter((link) => link.verdict.score >= least && !(novelty && wasDuplicate(corpus.weights, novelty, link)));
  return links[0]?.verdict.score >= minScore ? links : [];
}
