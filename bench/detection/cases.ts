// The ground-truth lists as cases, each a project's files before and after one change.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readLines } from "../lines.ts";
import type { Files } from "../tree.ts";
import { Clone } from "./clone.ts";

export type { Files };

export const GROUND_TRUTH = join(import.meta.dir, "../ground-truth");

const LIST_FILES = {
  merged: "merged-duplicates.jsonl",
  quiet: "quiet-commits.jsonl",
  ordinary: "ordinary-commits.jsonl",
};

export type List = keyof typeof LIST_FILES;
export const LISTS = Object.keys(LIST_FILES) as List[];

export type Split = "tuning" | "held-out";
export const SPLITS: Split[] = ["tuning", "held-out"];

/** A third of the projects, fixed before any tuning. Only their totals are ever looked at. */
const HELD_OUT = new Set([
  "cesarferreira/stax",
  "git-ai-project/git-ai",
  "karva-dev/karva",
  "leynos/wireframe",
  "nearai/ironclaw",
  "rjwalters/vibesql",
  "stakpak/agent",
  "zeroclaw-labs/zeroclaw",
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
}

export interface MergedCase extends CaseBase {
  list: "merged";
  copy: Span & { name: string };
  originals: (Span & { name: string })[];
  unit: "function" | "block" | "item";
  kind: "exact" | "renamed" | "near" | "rewritten";
  in_tests: boolean;
}

export interface QuietCase extends CaseBase {
  list: "quiet";
  kind: string;
}

export interface OrdinaryCase extends CaseBase {
  list: "ordinary";
  added_lines: number;
}

export type Case = MergedCase | QuietCase | OrdinaryCase;

export interface Change {
  before: Files;
  after: Files;
}

export interface Selection {
  lists?: List[];
  splits?: Split[];
  /** Keeps the projects whose OWNER/NAME contains one of these. */
  repos?: string[];
  /** A file to take the merged duplicates from instead. */
  merges?: string;
}

/** Project by project, the smallest first. */
export function loadCases({ lists = LISTS, splits = SPLITS, repos = [""], merges }: Selection = {}): Case[] {
  const sizes = projectSizes();
  return lists
    .flatMap((list) => readList(list, list === "merged" ? merges : undefined))
    .filter((one) => splits.includes(one.split) && repos.some((part) => one.repo.includes(part)))
    .sort((a, b) => sizes[a.repo] - sizes[b.repo]);
}

/** Gives each case's files from the folder of clones. Quickest when asked in the order of `loadCases`. */
export function changeReader(clones: string): (one: Case) => Change {
  let open: { repo: string; clone: Clone } | undefined;
  return (one) => {
    if (open?.repo !== one.repo) open = { repo: one.repo, clone: new Clone(clones, one.repo) };
    const after = open.clone.filesAt(one.commit);
    if (one.list !== "merged") return { before: open.clone.filesAt(`${one.commit}^`), after };
    const { path } = one.copy;
    return { before: new Map(after).set(path, cutCopy(after.get(path) as string, one)), after };
  };
}

/** The file without the copy. A function or item takes its attributes and doc comments with it. */
export function cutCopy(text: string, { copy, unit }: Pick<MergedCase, "copy" | "unit">): string {
  const lines = text.split("\n");
  const first = unit === "block" ? copy.start - 1 : preambleStart(lines, copy.start - 1);
  return lines.toSpliced(first, copy.end - first).join("\n");
}

/** The index of the first attribute or doc comment that belongs to the item at index `item`. */
function preambleStart(lines: string[], item: number): number {
  let first = item;
  let closer: "]" | "*/" | undefined;
  for (let at = item - 1; at >= 0; at--) {
    const line = lines[at].trim();
    if (!closer && line.startsWith("//")) {
      if (line.startsWith("///")) first = at;
      continue;
    }
    closer ??= /\]\s*(\/\/.*)?$/.test(line) ? "]" : line.endsWith("*/") ? "*/" : undefined;
    if (!closer || line.startsWith("#![") || line.startsWith("/*!")) break;
    if (line.startsWith(closer === "]" ? "#[" : "/*")) {
      first = at;
      closer = undefined;
    } else if (closer === "]" && line === "") break;
  }
  return first;
}

function readList(list: List, file: string = join(GROUND_TRUTH, LIST_FILES[list])): Case[] {
  return readLines<Case & { copy?: Span }>(file).map((row) => {
    const where = row.copy ? `:${row.copy.path}:${row.copy.start}` : "";
    const id = `${list}:${row.repo}@${row.commit.slice(0, 12)}${where}`;
    return { ...row, list, id, split: HELD_OUT.has(row.repo) ? "held-out" : "tuning" } as Case;
  });
}

function projectSizes(): Record<string, number> {
  const [header, ...rows] = readFileSync(join(GROUND_TRUTH, "repos.tsv"), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));
  return Object.fromEntries(rows.map((row) => [row[0], Number(row[header.indexOf("rust_lines")])]));
}
