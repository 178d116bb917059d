// The ground-truth lists as cases. Each stands for one change to a project.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readLines } from "../lines.ts";
import { BENCH_LANGUAGES, LANGUAGE_NAMES, type LanguageName } from "./languages.ts";

export const GROUND_TRUTH = join(import.meta.dir, "../ground-truth");

const LIST_FILES = {
  merged: "merged-duplicates.jsonl",
  harder: "harder-duplicates.jsonl",
  reinvented: "reinventions.jsonl",
  quiet: "quiet-commits.jsonl",
  ordinary: "ordinary-commits.jsonl",
};

export type List = keyof typeof LIST_FILES;
export const LISTS = Object.keys(LIST_FILES) as List[];

export type Split = "tuning" | "held-out";
export const SPLITS: Split[] = ["tuning", "held-out"];

/** A third of each language's projects, fixed before any tuning. Only their totals are ever looked at. */
const HELD_OUT = new Set([
  "cesarferreira/stax",
  "git-ai-project/git-ai",
  "karva-dev/karva",
  "leynos/wireframe",
  "nearai/ironclaw",
  "rjwalters/vibesql",
  "stakpak/agent",
  "zeroclaw-labs/zeroclaw",
  "Ark0N/Codeman",
  "mcowger/plexus",
  "steipete/summarize",
  "microsoft/apm",
  "mpfaffenberger/code_puppy",
  "OpenHands/software-agent-sdk",
  "sooperset/mcp-atlassian",
]);

/** Lines are 1-based and inclusive. */
export interface Span {
  path: string;
  start: number;
  end: number;
}

interface CaseBase {
  /** Unique, and unchanged when the lists are reordered. */
  id: string;
  repo: string;
  commit: string;
  split: Split;
  language: LanguageName;
}

export interface MergedCase extends CaseBase {
  list: "merged" | "harder";
  copy: Span & { name: string };
  originals: (Span & { name: string })[];
  unit: "function" | "block" | "item";
  kind: "exact" | "renamed" | "near" | "rewritten";
  in_tests: boolean;
}

/** A helper that was written again without sight of the project. Each line of the list gives two cases. */
export interface ReinventedCase extends CaseBase {
  list: "reinvented";
  original: Span & { name: string };
  /** `code` is appended to `file`. */
  file: string;
  code: string;
  /** What its writer saw: a description of the need, or only `query`. */
  from: "need" | "query";
  query: string;
}

export interface QuietCase extends CaseBase {
  list: "quiet";
  kind: string;
}

export interface OrdinaryCase extends CaseBase {
  list: "ordinary";
  added_lines: number;
}

export type Case = MergedCase | ReinventedCase | QuietCase | OrdinaryCase;

export interface Selection {
  languages?: LanguageName[];
  lists?: List[];
  splits?: Split[];
  /** Keeps the projects whose OWNER/NAME contains one of these. */
  repos?: string[];
  /** A file to take the list `merged` from instead. */
  merges?: string;
}

/** Language by language, and project by project, the smallest first. */
export function loadCases(selection: Selection = {}): Case[] {
  const { languages = LANGUAGE_NAMES, lists = LISTS, splits = SPLITS, repos = [""], merges } = selection;
  return languages.flatMap((language) => {
    const sizes = projectSizes(language);
    const fileOf = (list: List): string =>
      list === "merged" && merges ? merges : join(GROUND_TRUTH, language, LIST_FILES[list]);
    return lists
      .flatMap((list) => readList(language, list, fileOf(list)))
      .filter((one) => one.language === language)
      .filter((one) => splits.includes(one.split) && repos.some((part) => one.repo.includes(part)))
      .sort((a, b) => (sizes[a.repo] ?? 0) - (sizes[b.repo] ?? 0));
  });
}

export function isMerge(one: Case): one is MergedCase {
  return one.list === "merged" || one.list === "harder";
}

interface Row {
  repo: string;
  commit: string;
  language?: LanguageName;
  copy?: Span;
  original?: Span;
  from_need?: string;
  from_query?: string;
}

function readList(language: LanguageName, list: List, file: string): Case[] {
  return readLines<Row>(file).flatMap(({ from_need, from_query, ...row }) => {
    const place = row.copy ?? row.original;
    const id = `${list}:${row.repo}@${row.commit.slice(0, 12)}${place ? `:${place.path}:${place.start}` : ""}`;
    // In a file of the user's own, a line need not name its language.
    const own = row.language ?? (place && languageOfPath(place.path)) ?? language;
    const one = { ...row, list, id, language: own, split: HELD_OUT.has(row.repo) ? "held-out" : "tuning" };
    if (list !== "reinvented") return [one as Case];
    const written = Object.entries({ need: from_need, query: from_query });
    return written.flatMap(([from, code]) => (code ? [{ ...one, id: `${id}:${from}`, from, code } as Case] : []));
  });
}

function languageOfPath(path: string): LanguageName | undefined {
  return LANGUAGE_NAMES.find((name) => BENCH_LANGUAGES[name].files.test(path));
}

function projectSizes(language: LanguageName): Record<string, number> {
  const [header, ...rows] = readFileSync(join(GROUND_TRUTH, language, "repos.tsv"), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));
  return Object.fromEntries(rows.map((row) => [row[0], Number(row[header.indexOf("lines")])]));
}
