// Finds the functions that do the same job as a given one, in whatever code and under whatever name.

import { JOB, JOB_SET, LOOKUP } from "../../../config/lookup.ts";
import { NumberList } from "../../base/number-list.ts";
import { Bag, keyOf } from "../../code/bags.ts";
import type { Site } from "../../code/unit.ts";
import type { Layout } from "../../languages/language.ts";
import { weightedSum } from "../weighted-sum.ts";
import { type Candidates, candidatesFor } from "./candidates.ts";
import { type JobFeatures, jobFeatures } from "./job-features.ts";
import { KeyLists } from "./key-lists.ts";
import { areOpposites } from "./opposites.ts";
import { overlapsOf } from "./overlap.ts";
import type { WordIndex } from "./word-index.ts";

export interface SameJob {
  site: Site;
  features: JobFeatures;
  /** From 0 to 1, on the scale of `min_score`. */
  score: number;
}

interface Rival {
  site: Site;
  features: JobFeatures;
  sum: number;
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

export interface JobEffort {
  mostUnits: number;
  count: number;
}

/** Units are named by their numbers in the index. */
export class JobSearch {
  /** `isOpen` says which units may be named. */
  constructor(
    readonly index: WordIndex,
    readonly layout: Layout,
    private readonly isOpen: (site: Site) => boolean,
    readonly effort: JobEffort,
    private readonly minScore: number = 0,
  ) {}

  /** In the index's order. */
  numbersOf(sites: Site[]): number[] {
    const wanted = new Set(sites);
    const numbers: number[] = [];
    for (let number = 0; number < this.index.sites.length; number++)
      if (wanted.has(this.index.sites[number])) numbers.push(number);
    return numbers;
  }

  /** For each subject its candidates, best first; none, if none can reach `minScore`. `onHopeless` hears of those. */
  sameJobsOf(subjects: number[], onHopeless?: (subject: number, candidates: Candidates) => void): Map<Site, SameJob[]> {
    const { sites, keys } = this.index;
    const all = this.candidatesOf(subjects);
    const hopeful = subjects.flatMap((subject, at) => {
      const rivals = this.rivalsOf(subject, all[at].units);
      if (this.canReach(rivals)) return [{ subject, rivals }];
      onHopeless?.(subject, all[at]);
      return [];
    });
    const uses = new NumberList(hopeful.length);
    for (const { subject } of hopeful) uses.push(useOf(sites[subject]));
    const users = new KeyLists(hopeful.length > 0 ? keys : [], uses);
    return new Map(hopeful.map(({ subject, rivals }) => [sites[subject], this.ranked(sites[subject], rivals, users)]));
  }

  candidatesOf(subjects: number[], among?: number[], count: number = this.effort.count): Candidates[] {
    const { sites, keys } = this.index;
    const options = { bagVotes: BAG_VOTES, mostUnits: this.effort.mostUnits, count, among };
    const admits = (search: number, unit: number): boolean =>
      unit !== subjects[search] && isCallable(sites[unit]) && this.isOpen(sites[unit]);
    return candidatesFor(
      this.index,
      subjects.map((subject) => keys[subject]),
      options,
      admits,
    );
  }

  isHopeless(subject: number, candidates: number[]): boolean {
    return !this.canReach(this.rivalsOf(subject, candidates));
  }

  /** As if no function used both, which would only count against them. */
  private rivalsOf(subject: number, candidates: number[]): Rival[] {
    const { index, layout } = this;
    const a = index.sites[subject];
    const others = candidates.filter((other) => !this.calls(subject, index.sites[other]) && !this.calls(other, a));
    const overlaps = overlapsOf(
      index,
      index.keys[subject],
      others.map((other) => index.keys[other]),
    );
    return others.map((other, at) => {
      const site = index.sites[other];
      const features = jobFeatures(index, layout, a, site, overlaps[at]);
      return { site, features, sum: sumOf(features) };
    });
  }

  private canReach(rivals: Rival[]): boolean {
    return rivals.some(({ sum }) => scoreOf(sum, LOOKUP.longestLead) >= this.minScore);
  }

  private ranked(subject: Site, rivals: Rival[], lists: KeyLists): SameJob[] {
    const { unit } = subject;
    const users = lists.unitsWith(useOf(subject)).slice(0, MOST_USERS);
    for (const rival of rivals) {
      if (rival.site.unit.word === unit.word || !users.some((user) => this.calls(user, rival.site))) continue;
      rival.features.usedTogether = 1;
      rival.sum = sumOf(rival.features);
    }
    if (!this.canReach(rivals)) return [];
    rivals.sort((x, y) => y.sum - x.sum);
    // Splitting names is slow, so only the best is asked, and the next if that goes.
    while (rivals.length > 0 && areOpposites(unit.name, rivals[0].site.unit.name)) rivals.shift();
    // Where many are equally alike, they share a pattern and not a job.
    const lead = Math.min(LOOKUP.longestLead, rivals[0]?.sum - (rivals[1]?.sum ?? Number.NEGATIVE_INFINITY));
    return rivals.map(({ site, features, sum }) => ({ site, features, score: scoreOf(sum, lead) }));
  }

  /** A caller is reuse already. One name in two places calls neither, or itself. */
  private calls(caller: number, callee: Site): boolean {
    const { sites, keys } = this.index;
    return callee.unit.word !== sites[caller].unit.word && keys[caller].includes(useOf(callee));
  }
}

/** The key that a unit has if it names this one. */
function useOf({ unit }: Site): number {
  return keyOf(unit.word, Bag.Uses);
}

function scoreOf(sum: number, lead: number): number {
  return 1 / (1 + Math.exp(-sum - LOOKUP.lead * lead));
}
