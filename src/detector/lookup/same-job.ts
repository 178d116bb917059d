// Finds the functions that do the same job as a given one, in whatever code and under whatever name.

import { JOB, JOB_SET, LOOKUP } from "../../../config/lookup.ts";
import { Bag, keyOf } from "../../code/bags.ts";
import type { Site } from "../../code/unit.ts";
import type { Layout } from "../../languages/language.ts";
import { weightedSum } from "../weighted-sum.ts";
import { candidatesFor } from "./candidates.ts";
import { type JobFeatures, jobFeatures } from "./job-features.ts";
import { areOpposites } from "./opposites.ts";
import { overlapsOf } from "./overlap.ts";
import type { WordIndex } from "./word-index.ts";

export interface SameJob {
  site: Site;
  features: JobFeatures;
  /** From 0 to 1, on the scale of `min_score`. */
  score: number;
}

const sumOf = weightedSum({ ...JOB, ...JOB_SET });
const MOST_USERS = 8;
const BAG_VOTES = [1, 1, 0.7, 0.7, 0.7, 1, 2, 0];

/** Whether a unit is a function that others could call, and whose name and signature are its writer's choice. */
export function isHelper(site: Site): boolean {
  return isCallable(site) && site.unit.contract === "";
}

function isCallable({ unit }: Site): boolean {
  return unit.kind === "function" && unit.within === "" && !unit.isTestCase && unit.name !== "";
}

/** For each subject its candidates, best first. `isOpen` says which units may be named. None, if none can reach `minScore`. */
export function sameJobsOf(
  index: WordIndex,
  layout: Layout,
  subjects: Site[],
  isOpen: (site: Site) => boolean,
  effort: { mostUnits: number; count: number },
  minScore: number = 0,
): Map<Site, SameJob[]> {
  const wanted = new Set(subjects);
  const numbers: number[] = [];
  for (let number = 0; number < index.sites.length; number++) if (wanted.has(index.sites[number])) numbers.push(number);
  const isCandidate = (search: number, unit: number): boolean =>
    unit !== numbers[search] && isCallable(index.sites[unit]) && isOpen(index.sites[unit]);
  const searches = numbers.map((number) => index.keys[number]);
  const candidates = candidatesFor(index, searches, { bagVotes: BAG_VOTES, ...effort }, isCandidate);
  const usersByKey = index.unitsByKey([numbers.map((number) => useOf(index.sites[number]))]);
  return new Map(
    numbers.map((number, at) => {
      const users = (usersByKey.get(useOf(index.sites[number])) as number[]).slice(0, MOST_USERS);
      return [index.sites[number], ranked(index, layout, number, candidates[at], users, minScore)];
    }),
  );
}

/** The key that a unit has if it names this one. */
function useOf({ unit }: Site): number {
  return keyOf(unit.word, Bag.Uses);
}

function ranked(
  index: WordIndex,
  layout: Layout,
  subject: number,
  candidates: number[],
  users: number[],
  minScore: number,
): SameJob[] {
  const a = index.sites[subject];
  // A caller is reuse already. One name in two places calls neither, or itself.
  const calls = (caller: number, callee: Site): boolean =>
    callee.unit.word !== index.sites[caller].unit.word && index.keys[caller].includes(useOf(callee));
  const others = candidates.filter((other) => !calls(subject, index.sites[other]) && !calls(other, a));
  const overlaps = overlapsOf(
    index,
    index.keys[subject],
    others.map((other) => index.keys[other]),
  );
  const sums = others
    .map((other, at) => {
      const site = index.sites[other];
      const areUsedTogether = site.unit.word !== a.unit.word && users.some((user) => calls(user, site));
      const features = jobFeatures(index, layout, { a, b: site, overlap: overlaps[at], areUsedTogether });
      return { site, features, sum: sumOf(features) };
    })
    .sort((x, y) => y.sum - x.sum);
  if (sums.length === 0 || scoreOf(sums[0].sum, LOOKUP.longestLead) < minScore) return [];
  // Splitting names is slow, so only the best is asked, and the next if that goes.
  while (sums.length > 0 && areOpposites(a.unit.name, sums[0].site.unit.name)) sums.shift();
  // Where many are equally alike, they share a pattern and not a job.
  const lead = Math.min(LOOKUP.longestLead, sums[0]?.sum - (sums[1]?.sum ?? Number.NEGATIVE_INFINITY));
  return sums.map(({ site, features, sum }) => ({ site, features, score: scoreOf(sum, lead) }));
}

function scoreOf(sum: number, lead: number): number {
  return 1 / (1 + Math.exp(-sum - LOOKUP.lead * lead));
}
