// The commits that came into a repository after some point, and walks among them.

import { HISTORY } from "../../config/history.ts";
import { git, split } from "./git.ts";
import type { Entry } from "./reflog.ts";

export interface Commit {
  id: string;
  parents: string[];
  committed: number;
  /** Its author, the author's date and its subject: what a pick, a rebase and an amendment keep. */
  signature: string;
}

/** By id. No commit comes before its children. */
export type Graph = Map<string, Commit>;

export const COMMIT_FORMAT = "%H%x01%P%x01%ct%x01%ae %at %s";

export function commitIn(line: string): Commit {
  const [id, parents, committed, signature] = line.split("\x01");
  return { id, parents: parents.split(" ").filter(Boolean), committed: Number(committed), signature };
}

/** For `git log --stdin`: all that `tips` reach and `ends` do not. */
export function rangeOf(tips: string[], ends: string[]): string {
  return [...new Set(tips), ...Array.from(new Set(ends), (end) => `^${end}`)].map((line) => `${line}\n`).join("");
}

export async function graphOf(root: string, tips: string[], ends: string[]): Promise<Graph> {
  if (tips.length === 0) return new Map();
  const args = [
    "log",
    "--date-order",
    `-${HISTORY.commits}`,
    `--format=${COMMIT_FORMAT}`,
    "--ignore-missing",
    "--stdin",
  ];
  const commits = split(await git(root, args, { input: rangeOf(tips, ends) }), "\n").map(commitIn);
  return new Map(commits.map((commit) => [commit.id, commit]));
}

/** The commits of the graph that `tips` are or descend from, without passing through those that are `known`. */
export function reachedFrom(graph: Graph, tips: string[], known?: { has(id: string): boolean }): Set<string> {
  const counts = (id: string): boolean => graph.has(id) && !known?.has(id);
  const reached = new Set(tips.filter(counts));
  for (const id of reached) for (const parent of graph.get(id)?.parents ?? []) if (counts(parent)) reached.add(parent);
  return reached;
}

/** For each commit, the first of the entries that reaches it. */
export function firstToReach(graph: Graph, entries: Entry[]): Map<string, Entry> {
  const first = new Map<string, Entry>();
  for (const entry of entries) for (const id of reachedFrom(graph, [entry.commit], first)) first.set(id, entry);
  return first;
}
