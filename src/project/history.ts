// Tells the session's own commits from those that came from elsewhere, by this work tree's reflog.

import { readFileSync } from "node:fs";
import { git, split, tryGit } from "./git.ts";
import { gitFoldersOf } from "./project.ts";
import { commitNamed } from "./revisions.ts";
import { stampOf, statsOf } from "./stamp.ts";

/** Where history stood when a session started. */
export interface Mark {
  stamp: string;
  head: string | undefined;
  /** The newest reflog entries. */
  reflog: string[];
  seconds: number;
}

/** The newest commit of a line of work from elsewhere, and the session's own commits under it, newest first. */
export interface Arrival {
  commit: string;
  buried: { commit: string; parent: string | undefined }[];
}

interface Commit {
  id: string;
  parents: string[];
  /** A rebase or cherry-pick keeps these two. */
  authored: number;
  subject: string;
  /** What the reflog says was done. */
  action: string;
}

/** Present while a merge, pick or rebase is stopped half-way, with its code already in the work tree. */
const PENDING_HEADS = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD"];
/** The only trace of `merge --squash`, until it is committed. */
const SQUASH_FILE = "SQUASH_MSG";
const MARKED_ENTRIES = 3;
const FORMAT = "--format=%H%x00%P%x00%at%x00%s%x00%gs%x00%gd";
const WRITTEN =
  /^(commit( \((amend|initial|merge)\))?|revert):|^(merge|pull)[^:]*: Merge made|\((reword|squash|fixup|merge)\):/;
const REPLACES = /^(commit \(amend\)|reset):/;
const PICKED = /^(cherry-pick|am|commit \(cherry-pick\)):|\((pick|continue|edit)\):/;

/** Changes whenever HEAD may have moved. It takes no git process. */
export function historyStamp(root: string): string {
  const { own, common } = gitFoldersOf(root);
  const head = readFileSync(`${own}/HEAD`, "utf8").trim();
  const paths = ["logs/HEAD", "reftable/tables.list", SQUASH_FILE, ...PENDING_HEADS].map((name) => `${own}/${name}`);
  if (head.startsWith("ref: ")) paths.push(`${common}/${head.slice(5)}`, `${common}/packed-refs`);
  return [head, ...paths.map((path) => stampOf(statsOf(path)))].join(" ");
}

export async function markHistory(root: string): Promise<Mark> {
  const stamp = historyStamp(root);
  const [head, reflog] = await Promise.all([commitNamed(root, "HEAD"), readReflog(root, [`-${MARKED_ENTRIES}`])]);
  return { stamp, head, reflog, seconds: Math.floor(Date.now() / 1000) };
}

/** Where history stood at that time; for a work tree that was made later, where it began. */
export async function markHistoryAt(root: string, seconds: number): Promise<Mark> {
  const reflog = await readReflog(root, []);
  if (reflog.length === 0) return markHistory(root);
  const timeOf = (entry: string): number => Number(/\{(\d+)\}$/.exec(entry)?.[1]);
  const earlier = reflog.findIndex((entry) => timeOf(entry) < seconds);
  const marked = reflog.slice(earlier).slice(0, MARKED_ENTRIES);
  const { id, action } = parseCommit(marked[0]);
  const isMadeHere = action.startsWith("commit (initial)") && timeOf(marked[0]) > seconds;
  return { stamp: "", head: isMadeHere ? undefined : id, reflog: isMadeHere ? [] : marked, seconds };
}

export async function arrivalsSince(root: string, mark: Mark): Promise<Arrival[]> {
  const { own: gitFolder } = gitFoldersOf(root);
  const names = ["HEAD", ...PENDING_HEADS.filter((name) => statsOf(`${gitFolder}/${name}`))];
  const squashing = statsOf(`${gitFolder}/${SQUASH_FILE}`) && readFileSync(`${gitFolder}/${SQUASH_FILE}`, "utf8");
  names.push(...(/^commit (\w+)$/m.exec(squashing ?? "")?.slice(1) ?? []));
  const [{ own, replaced, wasReset }, head, ...pending] = await Promise.all([
    ownCommits(root, mark),
    ...names.map((name) => commitNamed(root, name)),
  ]);
  const reached = new Set([head, ...pending, ...replaced]);
  for (const id of reached) for (const parent of own.get(id ?? "")?.parents ?? []) reached.add(parent);
  // The starting commit is no baseline: the session began with what was on the disk, which may lack some of it.
  let foreign = [...reached].filter((id): id is string => id !== undefined && id !== mark.head && !own.has(id));
  if (foreign.length > 1) foreign = split(await git(root, ["merge-base", "--independent", ...foreign]), "\n");
  // A stash or a hard reset does bring all of it back.
  if (wasReset && mark.head) foreign.push(mark.head);
  return Promise.all(foreign.map(async (commit) => ({ commit, buried: await buriedUnder(root, commit, mark, own) })));
}

async function buriedUnder(
  root: string,
  top: string,
  mark: Mark,
  own: Map<string, Commit>,
): Promise<Arrival["buried"]> {
  if (own.size === 0) return [];
  const below = split(
    await git(root, ["rev-list", "--topo-order", "--no-merges", top, ...(mark.head ? [`^${mark.head}`] : [])]),
    "\n",
  );
  return below.filter((id) => own.has(id)).map((commit) => ({ commit, parent: own.get(commit)?.parents[0] }));
}

async function readReflog(root: string, options: string[]): Promise<string[]> {
  // Before the first commit there is none, and git says so by failing.
  return split(
    (await tryGit(root, ["log", "--walk-reflogs", "--date=unix", FORMAT, ...options, "HEAD", "--"])).output,
    "\n",
  );
}

/** `replaced` are others' commits that were amended or reset away: their code may live on in the session's own. */
async function ownCommits(
  root: string,
  mark: Mark,
): Promise<{ own: Map<string, Commit>; replaced: string[]; wasReset: boolean }> {
  const reflog = await readReflog(root, []);
  const own = new Map<string, Commit>();
  if (reflog.length === 0) {
    // With reflogs switched off only the date can tell, and a miss is worse than a false alarm.
    const log = await tryGit(root, [
      "log",
      FORMAT,
      `--since=${mark.seconds} +0000`,
      "HEAD",
      ...(mark.head ? [`^${mark.head}`] : []),
      "--",
    ]);
    for (const commit of split(log.output, "\n").map(parseCommit)) own.set(commit.id, commit);
    return { own, replaced: [], wasReset: false };
  }
  const entries = entriesSince(reflog, mark).map(parseCommit).reverse();
  for (const commit of entries) {
    const isPick = PICKED.test(commit.action);
    if (isPick ? await isPickOfOwn(root, commit, own, mark) : WRITTEN.test(commit.action)) own.set(commit.id, commit);
  }
  const replaced = entries.filter(({ id }, at) => !own.has(id) && REPLACES.test(entries[at + 1]?.action ?? ""));
  const wasReset = entries.some(({ id, action }) => id === mark.head && action.startsWith("reset:"));
  return { own, replaced: replaced.map(({ id }) => id), wasReset };
}

function entriesSince(reflog: string[], mark: Mark): string[] {
  if (mark.reflog.length === 0) return reflog;
  const marked = reflog.findIndex((_, at) => mark.reflog.every((entry, offset) => reflog[at + offset] === entry));
  if (marked >= 0) return reflog.slice(0, marked);
  // The marked entries have expired.
  return reflog.filter((entry) => Number(/\{(\d+)\}$/.exec(entry)?.[1]) >= mark.seconds);
}

function parseCommit(line: string): Commit {
  const [id, parents, authored, subject, action] = line.split("\0");
  return { id, parents: parents.split(" ").filter(Boolean), authored: Number(authored), subject, action };
}

/** A commit that was picked is whoever's the original was. */
async function isPickOfOwn(root: string, pick: Commit, own: Map<string, Commit>, mark: Mark): Promise<boolean> {
  const originals = [...own.values()].filter(({ authored }) => authored === pick.authored);
  if (originals.length === 0) return false;
  const changed = async (id: string): Promise<string> =>
    (await git(root, ["diff-tree", "-r", "--root", "--name-only", "--no-commit-id", id])).toString();
  const [mine, ...theirs] = await Promise.all([pick, ...originals].map(({ id }) => changed(id)));
  return (
    theirs.includes(mine) || originals.some(({ subject }) => subject === pick.subject && pick.authored > mark.seconds)
  );
}
