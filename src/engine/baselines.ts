// Works out the baselines that code is compared with. Code is old if any of them has it.

import type { SourceFile } from "../code/unit.ts";
import { type Difference, replay } from "../detector/detect.ts";
import { isSource } from "../languages/list.ts";
import type { Arrival } from "../project/authorship.ts";
import { type FileIds, UNREAD } from "../project/contents.ts";
import { checkedOut, convertedAmong, storedIdsOf } from "../project/filters.ts";
import type { Mark } from "../project/history.ts";
import { fileIdsAt } from "../project/revisions.ts";
import { inScope, type Scope } from "../project/scope.ts";
import type { Snapshot } from "../project/work-tree.ts";
import type { Version } from "./syntax-store.ts";
import type { Workspace } from "./workspace.ts";

/** One baseline for each line of commits that arrived from elsewhere: the session's start, with what they brought. */
export async function foreignBaselines(
  workspace: Workspace,
  start: FileIds,
  mark: Mark,
  arrivals: Arrival[],
): Promise<FileIds[]> {
  const { root } = workspace.project;
  const at = async (commit: string | undefined): Promise<FileIds> => (commit ? fileIdsAt(root, commit) : new Map());
  const baselines: FileIds[] = [];
  for (const { commit, buried } of arrivals) {
    let [from, to] = await Promise.all([at(mark.head), at(commit)]);
    for (const { id, parents } of buried) to = await withChanges(workspace, to, await at(id), await at(parents[0]));
    const baseline = new Map(commit === mark.head ? to : start);
    for (const path of changedPaths(from, to)) setOrDelete(baseline, path, to.get(path));
    baselines.push(await asCheckedOut(workspace, baseline, start));
  }
  return baselines;
}

/** `stored` has git's ids, and `known` those of files as they were read from the disk. Gives the first in the form of the second. */
export async function asCheckedOut(workspace: Workspace, stored: FileIds, known: FileIds): Promise<FileIds> {
  const { project, tree, earlier } = workspace;
  const differing = changedPaths(stored, known).filter((path) => stored.get(path) && known.get(path) !== UNREAD);
  const converted = await convertedAmong(project.root, differing);
  const onDisk = [...converted.keys()].filter((path) => tree.isOnDisk(path, known.get(path) || "none"));
  const ids = await storedIdsOf(project.root, onDisk);
  const result = new Map(stored);
  const versions: Version[] = [];
  for (const [path, filter] of converted) {
    if (ids.get(path) === stored.get(path)) result.set(path, known.get(path) as string);
    // Git LFS would download what it lacks.
    else if (filter === "lfs") result.set(path, UNREAD);
    else versions.push([path, stored.get(path) as string]);
  }
  for (const [at, bytes] of (await checkedOut(project.root, versions)).entries())
    if (bytes) result.set(versions[at][0], earlier.add(bytes));
  return result;
}

/** `fileIds` with the changes that lead from `from` to `to`. */
export async function withChanges(
  workspace: Workspace,
  fileIds: FileIds,
  from: FileIds,
  to: FileIds,
): Promise<FileIds> {
  const result = new Map(fileIds);
  for (const path of changedPaths(from, to)) {
    const ids = [from.get(path), fileIds.get(path), to.get(path)];
    const [base, ours, theirs] = ids;
    if (ours === base || ours === theirs || ids.includes(UNREAD)) setOrDelete(result, path, theirs);
    else {
      const isOnDisk = (id: string): boolean => workspace.tree.isOnDisk(path, id);
      const present = ids.filter((id) => id !== undefined);
      const contents = await workspace.earlier.contentsOf(present.filter((id) => !isOnDisk(id)));
      for (const id of present.filter(isOnDisk)) contents.set(id, workspace.tree.contents(path, id));
      const [first, second, third] = ids.map((id) => contents.get(id ?? "") ?? new Uint8Array());
      result.set(path, workspace.earlier.add(replay(first, second, third)));
    }
  }
  return result;
}

/** Only files within all of `scopes` are compared: of the others, one side knows nothing. */
export async function differenceFrom(
  workspace: Workspace,
  baseline: FileIds,
  { fileIds: now, outside }: Snapshot,
  scopes: Scope[],
): Promise<Difference> {
  const tests = scopes.map(inScope);
  const paths = changedPaths(baseline, now).filter(
    (path) =>
      baseline.get(path) !== UNREAD &&
      now.get(path) !== UNREAD &&
      !outside.has(path) &&
      tests.every((test) => test(path)),
  );
  const part = (fileIds: FileIds): [string, string][] =>
    paths.filter((path) => fileIds.has(path)).map((path) => [path, fileIds.get(path) as string]);
  const after = await workspace.filesOf(part(now));
  const before = await workspace.earlier.filesOf(part(baseline));
  // Where either version was skipped, nothing is known of what came or went.
  const skipped = new Set([...before, ...after].filter((file) => file.syntax.skipped).map((file) => file.path));
  const isKnown = (file: SourceFile): boolean => !skipped.has(file.path);
  return { before: before.filter(isKnown), after: after.filter(isKnown) };
}

function changedPaths(a: FileIds, b: FileIds): string[] {
  const paths: string[] = [];
  for (const [path, id] of a) if (b.get(path) !== id) paths.push(path);
  for (const path of b.keys()) if (!a.has(path)) paths.push(path);
  return paths.filter(isSource).sort();
}

function setOrDelete(fileIds: FileIds, path: string, id: string | undefined): void {
  if (id === undefined) fileIds.delete(path);
  else fileIds.set(path, id);
}
