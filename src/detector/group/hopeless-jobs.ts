// Spares a scan the search of the word index for most functions: those whose candidates were all far off last time, and
// that no edit has given another.

import type { Site } from "../../code/unit.ts";
import type { Candidates } from "../lookup/candidates.ts";
import { standingOf } from "../lookup/job-features.ts";
import type { JobSearch, SameJob } from "../lookup/same-job.ts";
import type { Changes } from "../match/changes.ts";
import type { Search } from "../match/search.ts";
import { NO_TWIN } from "../match/twins.ts";
import type { Reuse } from "../memo.ts";

/** By the sites' indexes in the corpus. */
interface Hopeless {
  standings: Int32Array;
  /** As `Candidates.least`; `UNKNOWN` unless the site was a hopeless subject. */
  leasts: Float32Array;
  /** As many for each as a search takes, filled up with `NONE`. */
  candidates: Int32Array;
}

const KEY = "hopeless jobs";
const UNKNOWN = -1;
const NONE = -1;

/** As `jobs.sameJobsOf`. */
export function sameJobsReusing(
  { corpus, indexOf }: Search,
  jobs: JobSearch,
  subjects: number[],
  reuse: Reuse,
): Map<Site, SameJob[]> {
  const { index, layout, effort } = jobs;
  const { length } = corpus.sites;
  const now: Hopeless = {
    standings: new Int32Array(length),
    leasts: new Float32Array(length).fill(UNKNOWN),
    candidates: new Int32Array(length * effort.count).fill(NONE),
  };
  const indexes = Int32Array.from(index.sites, (site) => indexOf.get(site) ?? NONE);
  indexes.forEach((site, number) => {
    if (site !== NONE) now.standings[site] = standingOf(index, layout, number, effort.mostUnits);
  });
  const keep = (subject: number, { units, least }: Candidates): void => {
    now.leasts[indexes[subject]] = least;
    for (let at = 0; at < units.length; at++) now.candidates[indexes[subject] * effort.count + at] = indexes[units[at]];
  };
  const last = reuse.before<Hopeless>(KEY);
  const open =
    last && reuse.changes ? sift(jobs, subjects, { indexes, now, last, changes: reuse.changes }, keep) : subjects;
  reuse.keep(KEY, now);
  return jobs.sameJobsOf(open, keep);
}

interface Scans {
  /** For each unit of the word index, its index in the corpus. */
  indexes: Int32Array;
  now: Hopeless;
  last: Hopeless;
  changes: Changes;
}

/** Gives the subjects that need a search, and `keep` the others. */
function sift(
  jobs: JobSearch,
  subjects: number[],
  { indexes, now, last, changes: { oldIndexes, newIndexes } }: Scans,
  keep: (subject: number, candidates: Candidates) => void,
): number[] {
  const { count } = jobs.effort;
  const numbers = new Int32Array(oldIndexes.length);
  const came: number[] = [];
  indexes.forEach((site, number) => {
    if (site === NONE) return;
    numbers[site] = number;
    if (oldIndexes[site] === NO_TWIN) came.push(number);
  });
  const isAsBefore = (number: number): boolean =>
    oldIndexes[indexes[number]] !== NO_TWIN &&
    last.standings[oldIndexes[indexes[number]]] === now.standings[indexes[number]];
  const known = subjects.filter(
    (subject) => isAsBefore(subject) && last.leasts[oldIndexes[indexes[subject]]] !== UNKNOWN,
  );
  const newcomers = jobs.candidatesOf(known, came, 1);
  const kept = new Set<number>();
  known.forEach((subject, at) => {
    const old = oldIndexes[indexes[subject]];
    const least = last.leasts[old];
    if (newcomers[at].units.length > 0 && newcomers[at].least >= least) return;
    const units: number[] = [];
    for (let next = old * count; next < (old + 1) * count && last.candidates[next] !== NONE; next++) {
      const twin = newIndexes[last.candidates[next]];
      if (twin === NO_TWIN) return;
      units.push(numbers[twin]);
    }
    const changed = units.filter((unit) => !isAsBefore(unit));
    if (changed.length > 0 && !jobs.isHopeless(subject, changed)) return;
    keep(subject, { units, least });
    kept.add(subject);
  });
  return subjects.filter((subject) => !kept.has(subject));
}
