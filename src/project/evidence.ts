// Gathers what git has recorded of how commits came into the repository since a mark. authorship.ts weighs it.

import { readFileSync } from "node:fs";
import { type Mark, reflogAround } from "./history.ts";
import { gitFoldersOf } from "./project.ts";
import { type Entry, FETCHED, MADE, PUSHED, reflogOf } from "./reflog.ts";
import { statsOf } from "./stamp.ts";
import { otherWorkTrees, type WorkTreeId } from "./work-trees.ts";

/** Each list of entries is oldest first. */
export interface Evidence {
  /** Commits that existed at the start. */
  old: string[];
  /** Where HEAD has been since. */
  here: Entry[];
  /** Where others' work trees have been. */
  beside: Entry[];
  /** What fetches and pushes did to each ref. */
  transfers: Entry[];
  /** What the latest fetch found. It lists the session's own commits too, if they were pushed. */
  found: Entry[];
  /** The branches of others' work trees that have been removed. */
  branches: string[];
}

/** `occupied` are the work trees that got a session of their own after the start. */
export async function gatherEvidence(root: string, mark: Mark, occupied: WorkTreeId[]): Promise<Evidence> {
  const present = await otherWorkTrees(root);
  const atStart = mark.workTrees ?? present.filter(({ born }) => born < (mark.seconds + 1) * 1000);
  const others = [...atStart, ...occupied];
  const heads = present.filter((tree) => others.some(({ head, born }) => head === tree.head && born === tree.born));
  const removed = others.filter(({ head }) => !present.some((tree) => tree.head === head));
  const branches = removed.flatMap(({ branch }) => branch ?? []);
  const [{ since, before }, beside, remotes, locals] = await Promise.all([
    reflogAround(root, mark),
    heads.length > 0
      ? reflogOf(
          root,
          heads.map(({ head }) => head),
        )
      : [],
    reflogOf(root, ["--remotes"]),
    reflogOf(root, ["--branches"]),
  ]);
  const madeOnBranches = locals.filter(({ ref, message }) => branches.includes(ref) && MADE.test(message));
  const fetchedBranches = locals.filter(({ message }) => FETCHED.test(message));
  const tracking = remotes.filter(
    ({ ref, message }) => !ref.endsWith("/HEAD") && (FETCHED.test(message) || PUSHED.test(message)),
  );
  return {
    old: [...(mark.head ? [mark.head] : []), ...(mark.tips ?? []), ...before.map(({ commit }) => commit)],
    here: since.reverse(),
    beside: [...madeOnBranches, ...beside].reverse(),
    transfers: [...fetchedBranches, ...tracking].reverse(),
    // Without a reflog nothing says that a commit was here before it was found there.
    found: since.length + before.length > 0 ? foundByFetch(root) : [],
    branches,
  };
}

function foundByFetch(root: string): Entry[] {
  const path = `${gitFoldersOf(root).own}/FETCH_HEAD`;
  const stats = statsOf(path);
  if (!stats?.isFile()) return [];
  const lines = readFileSync(path, "utf8").matchAll(/^(\w+)\t(.*)$/gm);
  const entries = Array.from(lines, ([, commit, message]) => ({
    commit,
    ref: "FETCH_HEAD",
    seconds: Math.floor(stats.mtimeMs / 1000),
    message,
  }));
  return entries.filter(({ message }) => !/[ \t]\.$/.test(message));
}
