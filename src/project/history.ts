// Marks where git's history stands, and tells without running git whether it has moved since.

import { readFileSync } from "node:fs";
import { HISTORY } from "../../config/history.ts";
import { split, tryGit } from "./git.ts";
import { gitFoldersOf } from "./project.ts";
import { type Entry, entryIn, reflogLines } from "./reflog.ts";
import { isOlderThan, stampOf, statsOf } from "./stamp.ts";
import { otherGitFolders, otherWorkTrees, type WorkTreeId } from "./work-trees.ts";

/** Where history stood when a session started. The first marks had none of the optional parts. */
export interface Mark {
  stamp: string;
  head: string | undefined;
  /** The newest lines of HEAD's reflog. */
  reflog: string[];
  seconds: number;
  /** A file that last changed before this time, in milliseconds, was there at the start. */
  filesBefore?: number;
  /** What the refs and stashes pointed at. Without them, a commit's date tells whether it existed. */
  tips?: string[];
  workTrees?: WorkTreeId[];
}

/** Present while a merge, pick or rebase is stopped half-way, with its code already in the work tree. */
export const PENDING_HEADS = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD"];
/** Names what `merge --squash` brought, until that is committed. */
const SQUASH_FILE = "SQUASH_MSG";
const REFTABLE = "reftable/tables.list";
const MARKED_ENTRIES = 3;

/** Changes whenever HEAD may have moved. */
export function historyStamp(root: string): string {
  const { own, common } = gitFoldersOf(root);
  const head = readFileSync(`${own}/HEAD`, "utf8").trim();
  const paths = ["logs/HEAD", REFTABLE, SQUASH_FILE, ...PENDING_HEADS].map((name) => `${own}/${name}`);
  if (head.startsWith("ref: ")) paths.push(`${common}/${head.slice(5)}`, `${common}/packed-refs`);
  return `${head} ${stampsOf(paths)}`;
}

/** Changes whenever others' commits may have come within reach: by a fetch, or in another work tree. */
export function elsewhereStamp(root: string): string {
  const { own, common } = gitFoldersOf(root);
  const names = ["FETCH_HEAD", "logs/HEAD", REFTABLE];
  const others = otherGitFolders(root).flatMap((folder) => names.map((name) => `${folder}/${name}`));
  return stampsOf([`${own}/FETCH_HEAD`, `${common}/${REFTABLE}`, ...others]);
}

export function indexStamp(root: string): string {
  return stampsOf([`${gitFoldersOf(root).own}/index`]);
}

export async function markHistory(root: string): Promise<Mark> {
  const [stamp, now] = [historyStamp(root), Date.now()];
  const [[head, ...tips], reflog, stashes, workTrees] = await Promise.all([
    headAndTips(root),
    reflogLines(root, ["HEAD"], MARKED_ENTRIES),
    stashesIn(root),
    otherWorkTrees(root),
  ]);
  const all = [...new Set([...tips, ...stashes])];
  const seconds = Math.floor(now / 1000);
  return {
    stamp,
    head,
    reflog,
    seconds,
    filesBefore: now,
    tips: all.length > HISTORY.markedTips ? undefined : all,
    workTrees,
  };
}

/** Where history stood at that time; for a work tree that was made later, where it began. */
export async function markHistoryAt(root: string, seconds: number): Promise<Mark> {
  const lines = await reflogLines(root, ["HEAD"]);
  if (lines.length === 0) return { ...(await markHistory(root)), filesBefore: seconds * 1000 };
  const reflog = lines.slice(lines.findIndex((line) => entryIn(line).seconds < seconds)).slice(0, MARKED_ENTRIES);
  const first = entryIn(reflog[0]);
  const isMadeHere = first.message.startsWith("commit (initial)") && first.seconds > seconds;
  return { stamp: "", head: isMadeHere ? undefined : first.commit, reflog: isMadeHere ? [] : reflog, seconds };
}

/** Whether a file has been left alone since before the mark. */
export function isFromBefore(path: string, { filesBefore, seconds }: Mark): boolean {
  return isOlderThan(statsOf(path), filesBefore ?? seconds * 1000);
}

/** HEAD's reflog in two parts, each newest first. */
export async function reflogAround(root: string, mark: Mark): Promise<{ since: Entry[]; before: Entry[] }> {
  const lines = await reflogLines(root, ["HEAD"]);
  const entries = lines.map(entryIn);
  if (mark.reflog.length === 0) return { since: entries, before: [] };
  // Entries expire from the old end, so some of the marked ones may be gone.
  const marked = lines.findIndex((_, at) => mark.reflog.every((line, offset) => (lines[at + offset] ?? line) === line));
  const count = marked >= 0 ? marked : entries.findLastIndex(({ seconds }) => seconds >= mark.seconds) + 1;
  return { since: entries.slice(0, count), before: entries.slice(count) };
}

/** The commit that a `merge --squash` has brought into the work tree, if one is under way. */
export function squashedCommit(root: string): string[] {
  const path = `${gitFoldersOf(root).own}/${SQUASH_FILE}`;
  return /^commit (\w+)$/m.exec(statsOf(path) ? readFileSync(path, "utf8") : "")?.slice(1) ?? [];
}

/** Before the first commit, HEAD is undefined. */
async function headAndTips(root: string): Promise<[string | undefined, ...string[]]> {
  const both = await tryGit(root, ["rev-parse", "HEAD", "--all", "--"]);
  const { output } = both.code === 0 ? both : await tryGit(root, ["rev-parse", "--all"]);
  const ids = split(output, "\n").filter((line) => line !== "--");
  return [both.code === 0 ? ids[0] : undefined, ...ids];
}

async function stashesIn(root: string): Promise<string[]> {
  const { common } = gitFoldersOf(root);
  if (!statsOf(`${common}/logs/refs/stash`) && !statsOf(`${common}/${REFTABLE}`)) return [];
  return (await reflogLines(root, ["refs/stash"])).map((line) => entryIn(line).commit);
}

function stampsOf(paths: string[]): string {
  return paths.map((path) => stampOf(statsOf(path))).join(" ");
}
