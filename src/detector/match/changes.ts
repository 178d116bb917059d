// What has changed between the corpus of the last scan and this one, as far as a search can read it.
//
// Whatever a score comes to depend on must tell twins apart, be a site's role, or be noted as a read. A test compares the
// scans of edited projects with and without a memo.

import type { Site, SourceFile } from "../../code/unit.ts";
import type { Corpus } from "./corpus.ts";
import { ENTRY, Entries, Entry } from "./entries.ts";
import { largeLiterals } from "./literals.ts";
import { addEntries, isHuge } from "./postings.ts";
import { rounded } from "./rounding.ts";
import type { Search } from "./search.ts";
import { sitesIn, tablesOf } from "./site-table.ts";
import { NO_TWIN, twinsOf } from "./twins.ts";
import { Weights } from "./weights.ts";

/** What the layout made of a corpus. With its files, that gives the corpus again. */
export interface Standing {
  /** The paths of the files that another file's comment keeps. */
  allowedFiles: string[];
  /** By a site's index. */
  roles: Uint8Array;
}

export interface Changes {
  /** The sites of the last scan. */
  earlier: Site[];
  /** For each site its twin's index in the last scan, and the other way round. */
  oldIndexes: Int32Array;
  newIndexes: Int32Array;
  /** `Changed` flags, by a site's index. */
  flags: Uint8Array;
  /** The hashes of what stands in a site that came or went, or that a `Read.Places` would score in another way. */
  touched: Set<number>;
}

export const Changed = { Weights: 1, Counts: 2 } as const;

const Role = { Subject: 1, Test: 2, Public: 4, Alone: 8 } as const;
/** With more of the sites changed, telling which searches still hold takes longer than it saves. */
const MOST_CHANGED = 1 / 2;

export function standingOf({ corpus: { sites, allowedFiles, layout }, postings }: Search): Standing {
  const roles = new Uint8Array(sites.length);
  sites.forEach((site, index) => {
    roles[index] =
      Role.Subject * Number(postings.isSubject(site)) +
      Role.Test * Number(layout.isTest(site)) +
      Role.Public * Number(layout.isPublic(site)) +
      Role.Alone * Number(layout.standsAlone(site));
  });
  return { allowedFiles, roles };
}

/** Undefined if too much has changed. A file that has not is the same object in `files` and in the corpus. */
export function changesSince(search: Search, now: Standing, files: SourceFile[], last: Standing): Changes | undefined {
  const { sites, weights } = search.corpus;
  const tables = tablesOf(files, last.allowedFiles);
  const earlier = sitesIn(tables);
  const oldWeights = new Weights(files, tables);
  if (!weights.hasScaleOf(oldWeights)) return undefined;
  const oldIndexes = twinsOf(sites, earlier);
  const newIndexes = new Int32Array(earlier.length).fill(NO_TWIN);
  const flags = new Uint8Array(sites.length);
  const [came, went, reweighed]: number[][] = [[], [], []];
  sites.forEach((site, index) => {
    const old = oldIndexes[index];
    if (old === NO_TWIN || last.roles[old] !== now.roles[index]) {
      oldIndexes[index] = NO_TWIN;
      came.push(index);
      return;
    }
    newIndexes[old] = index;
    if (weights.agreeOn(site, oldWeights)) return;
    flags[index] = Changed.Weights;
    reweighed.push(index);
  });
  for (let old = 0; old < earlier.length; old++) if (newIndexes[old] === NO_TWIN) went.push(old);
  if (came.length + reweighed.length > MOST_CHANGED * sites.length || hasHugeChange(search.corpus, files))
    return undefined;

  const [present, former] = [
    { sites, weights, roles: now.roles },
    { sites: earlier, weights: oldWeights, roles: last.roles },
  ];
  const growth = growthOf(entriesOf(present, came), entriesOf(former, went));
  for (const [hash, more] of growth) if (more !== 0) flagCounts(search, flags, hash, more);
  // Under other weights a site has other keys, and may so become a candidate or cease to be one.
  const twins = reweighed.map((index) => oldIndexes[index]);
  for (const [hash, more] of growthOf(entriesOf(present, reweighed), entriesOf(former, twins)))
    if (more !== 0) flagCounts(search, flags, hash, Number.POSITIVE_INFINITY);
  const touched = new Set(growth.keys());
  for (const site of [...[...came, ...reweighed].map((index) => sites[index]), ...went.map((old) => earlier[old])])
    for (const { fields } of largeLiterals(site)) touched.add(fields);
  return { earlier, oldIndexes, newIndexes, flags, touched };
}

/** Which of a huge file's entries count depends on all of it. */
function hasHugeChange({ files }: Corpus, earlier: SourceFile[]): boolean {
  return new Set(files.filter(isHuge)).symmetricDifference(new Set(earlier.filter(isHuge))).size > 0;
}

function entriesOf(scan: { sites: Site[]; weights: Weights; roles: Uint8Array }, indexes: number[]): Entries {
  const entries = new Entries(1 << 10);
  for (const index of indexes)
    addEntries(entries, scan.sites[index], index, (scan.roles[index] & Role.Subject) !== 0, scan.weights);
  return entries;
}

/** For each hash of either, how many more entries it has now. */
function growthOf(now: Entries, before: Entries): Map<number, number> {
  const growth = new Map<number, number>();
  const count = ({ numbers, end }: Entries, step: number): void => {
    for (let at = Entry.Hash; at < end; at += ENTRY) growth.set(numbers[at], (growth.get(numbers[at]) ?? 0) + step);
  };
  count(now, 1);
  count(before, -1);
  return growth;
}

/** Flags the sites that have the key, unless its count was about the same without `more` of its entries. */
function flagCounts({ postings }: Search, flags: Uint8Array, hash: number, more: number): void {
  const key = postings.keyOf(hash);
  const [start, end] = [postings.starts[key], postings.starts[key + 1]];
  if (rounded(Math.max(0, end - start - more)) === rounded(end - start)) return;
  for (let entry = start; entry < end; entry++) flags[postings.sites[entry]] |= Changed.Counts;
}
