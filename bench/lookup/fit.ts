// Fits the weights of the word index's two searches.

import { join } from "node:path";
import { FIND, FIND_SET, JOB, JOB_SET, LOOKUP } from "../../config/lookup.ts";
import type { Site } from "../../src/code/unit.ts";
import { type Codebase, detect } from "../../src/detector/detect.ts";
import { rank } from "../../src/detector/lookup/find.ts";
import { readQuery } from "../../src/detector/lookup/query.ts";
import { isHelper, JobSearch, type SameJob } from "../../src/detector/lookup/same-job.ts";
import { type WordIndex, wordIndexOf } from "../../src/detector/lookup/word-index.ts";
import type { Layout } from "../../src/languages/language.ts";
import type { ReinventedCase } from "../detection/cases.ts";
import { CodebaseReader, type Folders } from "../detection/codebases.ts";
import { readLines } from "../lines.ts";
import { type Example, fit } from "../score/regression.ts";

interface LabelledPair {
  repo: string;
  /** Each as `PATH:LINE`. */
  places: string[];
  label: string;
}

type Weights = Record<string, number>;

/** Existing functions of each project that stand for ordinary new code. Most have no twin. */
const ORDINARY_FUNCTIONS = 150;
/** A pair that was near enough to be labelled says more than one of the thousands that were not. */
const LABELLED_COUNT = 3;
/** The fitted chance that becomes the score 0.5, for a candidate with no lead. */
const THRESHOLD = 0.22;
/** `find` learns from the rivals that come nearest. */
const RIVALS = 30;
const DOC = /^\s*\/\/\/.*\n|^\s*\/\*\*[\s\S]*?\*\/\n|^ +"""[\s\S]*?"""\n/gm;

export async function fitLookup(cases: ReinventedCase[], folders: Folders): Promise<string> {
  const labelled = readLines<LabelledPair>(join(import.meta.dir, "../score/jobs.jsonl"));
  const jobs: Example[] = [];
  const finds: Example[] = [];
  for (const [repo, own] of Map.groupBy(cases, (one) => one.repo)) {
    using reader = new CodebaseReader(repo, own[0].language, folders);
    const project = await reader.at(own[0].commit);
    jobs.push(
      ...ordinaryExamples(
        project,
        labelled.filter((pair) => pair.repo === repo),
      ),
    );
    for (const one of own) {
      jobs.push(...rewriteExamples(await reader.ofCase(one), one));
      if (one.from !== "query") continue;
      finds.push(...findExamples(project, one));
      // Not every writer leaves a doc comment.
      jobs.push(...rewriteExamples(await reader.ofCase({ ...one, code: one.code.replace(DOC, "") }), one));
    }
  }
  const job = fit(jobs);
  const listed = (names: Weights, weights: number[]): string[] =>
    Object.keys(names).map((name, at) => `  ${name}: ${Number(weights[at].toFixed(2))},`);
  return [
    ...["FIND", ...listed(FIND, fit(finds).slice(1))],
    ...["JOB", ...listed(JOB, job.with(0, job[0] - Math.log(THRESHOLD / (1 - THRESHOLD))))],
  ].join("\n");
}

function partsOf(features: Weights, fitted: Weights, set: Weights): { features: number[]; offset: number } {
  const offset = Object.entries(set).reduce((sum, [name, weight]) => sum + weight * features[name], 0);
  return { features: Object.keys(fitted).map((name) => features[name]), offset };
}

function isOriginal({ file, unit }: Site, { original }: ReinventedCase): boolean {
  return (
    file.path === original.path &&
    unit.name === original.name &&
    unit.endLine >= original.start &&
    unit.startLine <= original.end
  );
}

function placeOf({ file, unit }: Site): string {
  return `${file.path}:${unit.startLine}`;
}

function rewriteExamples({ files, layout, novelty }: Codebase, one: ReinventedCase): Example[] {
  const subjects = [...(novelty?.keys() ?? [])].filter(isHelper);
  const found = sameJobsOf(wordIndexOf(files), layout, subjects);
  return [...found.values()]
    .filter((jobs) => jobs.some(({ site }) => isOriginal(site, one)))
    .flat()
    .map(({ site, features }) => ({
      ...partsOf(features, JOB, JOB_SET),
      outcome: Number(isOriginal(site, one)),
      count: 1,
    }));
}

/** Copies are left out: matching tokens finds those, and nobody has labelled them here. */
function ordinaryExamples(project: Codebase, labelled: LabelledPair[]): Example[] {
  const index = wordIndexOf(project.files);
  const labels = new Map(labelled.map(({ places, label }) => [places.join(), label]));
  const groups = detect([project], { minScore: 0.5, tests: true }).filter(({ type }) => type < 4);
  const copies = new Set(groups.flatMap(({ places }) => places.map(({ path, startLine }) => `${path}:${startLine}`)));
  const drawn = index.sites
    .filter((site) => isHelper(site) && site.unit.endLine - site.unit.startLine < LOOKUP.longestHelper)
    .sort((a, b) => a.unit.hash - b.unit.hash)
    .slice(0, ORDINARY_FUNCTIONS)
    .filter((site) => !copies.has(placeOf(site)));
  const firsts = new Set(labelled.map(({ places }) => places[0]));
  const subjects = [...drawn, ...index.sites.filter((site) => firsts.has(placeOf(site)))];
  return [...sameJobsOf(index, project.layout, subjects)].flatMap(([subject, jobs]) =>
    jobs.map(({ site, features }) => {
      const label = labels.get([subject, site].map(placeOf).join());
      return {
        ...partsOf(features, JOB, JOB_SET),
        outcome: Number(label === "actionable"),
        count: label ? LABELLED_COUNT : 1,
      };
    }),
  );
}

/** Each is the helper against one rival, both ways round, so that the constant comes to nothing. */
function findExamples({ files, layout }: Codebase, one: ReinventedCase): Example[] {
  const ranked = rank(wordIndexOf(files), layout, readQuery(one.query));
  const helper = ranked.find(({ site }) => isOriginal(site, one));
  if (!helper) return [];
  const own = partsOf(helper.features, FIND, FIND_SET);
  return ranked
    .filter((rival) => rival !== helper)
    .slice(0, RIVALS)
    .flatMap((rival) => {
      const other = partsOf(rival.features, FIND, FIND_SET);
      return [1, -1].map((sign) => ({
        features: [1, ...own.features.map((value, at) => sign * (value - other.features[at]))],
        offset: sign * (own.offset - other.offset),
        outcome: Number(sign > 0),
        count: 2,
      }));
    });
}

function sameJobsOf(index: WordIndex, layout: Layout, subjects: Site[]): Map<Site, SameJob[]> {
  const search = new JobSearch(index, layout, () => true, LOOKUP.checkEffort);
  return search.sameJobsOf(search.numbersOf(subjects));
}
