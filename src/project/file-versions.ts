// Which versions of each file commits hold, apart from those that the baselines account for. Git can bring any of
// them into the work tree without moving HEAD there: as one file, a squash, a pick or a stash.

import { HISTORY } from "../../config/history.ts";
import { isSource } from "../languages/list.ts";
import type { Authorship } from "./authorship.ts";
import { COMMIT_FORMAT, type Commit, commitIn, rangeOf } from "./commit-graph.ts";
import { tryGit } from "./git.ts";
import type { Mark } from "./history.ts";
import { fileIdsAt } from "./revisions.ts";

/** What someone else's commit, outside HEAD's history, made of a file. */
export interface Change {
  id: string;
  /** The file in the commit's parents. */
  from: string[];
  /** The session picked that commit. */
  isPicked: boolean;
}

export interface FileVersions {
  /** In the commit that the session started from. */
  start?: string;
  /** In the commits below that one. */
  earlier: string[];
  /** In the other commits that existed at the start. */
  old: string[];
  changes: Change[];
  /** In the session's own commits, in HEAD's history. */
  own: string[];
}

interface LoggedChange {
  commit: Commit;
  path: string;
  id: string;
  from: string[];
}

/** By path. */
export async function fileVersionsOf(
  root: string,
  mark: Mark,
  authorship: Authorship,
): Promise<Map<string, FileVersions>> {
  const { graph, own, head, tips, picking, picked } = authorship;
  const [start, ends] = [mark.head ? [mark.head] : [], head ? [head] : []];
  const [atStart, earlier, aside, since] = await Promise.all([
    mark.head ? fileIdsAt(root, mark.head) : [],
    changesIn(root, start, [], HISTORY.earlierCommits),
    changesIn(root, tips, [...start, ...ends], HISTORY.otherCommits),
    own.size > 0 ? changesIn(root, ends, start, HISTORY.otherCommits) : [],
  ]);
  const files = new Map<string, FileVersions>();
  const of = (path: string): FileVersions => {
    if (!files.has(path)) files.set(path, { earlier: [], old: [], changes: [], own: [] });
    return files.get(path) as FileVersions;
  };
  for (const [path, id] of atStart) of(path).start = id;
  for (const { path, from } of earlier) of(path).earlier.push(...from);
  for (const { commit, path, id, from } of aside) {
    if (own.has(commit.id) || !id) continue;
    if (!graph.has(commit.id)) of(path).old.push(id);
    of(path).changes.push({ id, from, isPicked: picked.has(commit.signature) || picking.includes(commit.id) });
  }
  for (const { commit, path, id } of since) if (own.has(commit.id) && id) of(path).own.push(id);
  return files;
}

/** Of the newest commits in a range. A merge, such as a stash, counts where it differs from all of its parents. */
async function changesIn(root: string, tips: string[], ends: string[], most: number): Promise<LoggedChange[]> {
  if (tips.every((tip) => ends.includes(tip))) return [];
  const args = ["log", "-z", "--raw", "-c", "--root", "--no-renames", "--no-abbrev", "--no-color", `-${most}`];
  // A partial clone may lack trees, and then git gives what it has.
  const { output } = await tryGit(root, [...args, `--format=${COMMIT_FORMAT}`, "--ignore-missing", "--stdin"], {
    input: rangeOf(tips, ends),
  });
  const fields = output.toString().split("\0");
  const changes: LoggedChange[] = [];
  let commit: Commit | undefined;
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at].trimStart();
    if (!field.startsWith(":")) commit = field ? commitIn(field) : commit;
    else if (isSource(fields[++at] ?? "") && commit) {
      // The modes of the parents and of the result, then their ids, then a status. An id of zeros stands for no file.
      const words = field.split(" ");
      const ids = words.slice(words.length >> 1, -1).map((id) => (/^0+$/.test(id) ? "" : id));
      changes.push({ commit, path: fields[at], id: ids.at(-1) as string, from: ids.slice(0, -1).filter(Boolean) });
    }
  }
  return changes;
}
