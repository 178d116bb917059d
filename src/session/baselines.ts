// Works out the baselines that code is compared with. Code is old if any of them has it.

import type { SourceFile } from "../code/unit.ts";
import { contentId, excluder, isRust, type Manifest, UNREAD } from "../files/contents.ts";
import { arrivalsSince, type Mark } from "../files/history.ts";
import { manifestAt } from "../files/revisions.ts";
import type { Difference } from "../lineage/novelty.ts";
import { replay } from "../lineage/replay.ts";
import type { Workspace } from "./workspace.ts";

/** One baseline for each line of commits that arrived from elsewhere: the session's start, with what they brought. */
export async function foreignBaselines(workspace: Workspace, start: Manifest, mark: Mark): Promise<Manifest[]> {
  const { root } = workspace.project;
  const at = async (commit: string | undefined): Promise<Manifest> => (commit ? manifestAt(root, commit) : new Map());
  const baselines: Manifest[] = [];
  for (const { commit, buried } of await arrivalsSince(root, mark)) {
    let [from, to] = await Promise.all([at(mark.head), at(commit)]);
    for (const own of buried) to = await withChanges(workspace, to, await at(own.commit), await at(own.parent));
    const baseline = new Map(commit === mark.head ? to : start);
    for (const path of changedPaths(from, to)) setOrDelete(baseline, path, to.get(path));
    baselines.push(baseline);
  }
  return baselines;
}

/** `manifest` with the changes that lead from `from` to `to`. */
export async function withChanges(
  workspace: Workspace,
  manifest: Manifest,
  from: Manifest,
  to: Manifest,
): Promise<Manifest> {
  const result = new Map(manifest);
  for (const path of changedPaths(from, to)) {
    const ids = [from.get(path), manifest.get(path), to.get(path)];
    const [base, ours, theirs] = ids;
    if (ours === base || ours === theirs || ids.includes(UNREAD)) setOrDelete(result, path, theirs);
    else {
      const isOnDisk = (id: string): boolean => workspace.tree.sightings.get(path)?.id === id;
      const present = ids.filter((id) => id !== undefined);
      const contents = await workspace.contentsOf(present.filter((id) => !isOnDisk(id)));
      for (const id of present.filter(isOnDisk)) contents.set(id, workspace.tree.contents(path, id));
      const [first, second, third] = ids.map((id) => contents.get(id ?? "") ?? new Uint8Array());
      const merged = replay(first, second, third);
      workspace.combined.set(contentId(merged), merged);
      result.set(path, contentId(merged));
    }
  }
  return result;
}

/** `unrecorded` are the patterns of files that the baseline left out: whatever they hold is not news. */
export async function differenceFrom(
  workspace: Workspace,
  baseline: Manifest,
  now: Manifest,
  unrecorded: string[],
  exclude: string[],
): Promise<Difference> {
  const isLeftOut = excluder([...unrecorded, ...exclude]);
  const paths = changedPaths(baseline, now).filter(
    (path) => baseline.get(path) !== UNREAD && now.get(path) !== UNREAD && !isLeftOut(path),
  );
  const part = (manifest: Manifest): [string, string][] =>
    paths.filter((path) => manifest.has(path)).map((path) => [path, manifest.get(path) as string]);
  const after = await workspace.filesOf(new Map(part(now)));
  const olds = part(baseline);
  for (const [, id] of olds) workspace.earlier.add(id);
  await workspace.library.load(
    olds.map(([, id]) => id),
    (ids) => workspace.contentsOf(ids),
  );
  const before = olds.map(([path, id]) => ({ path, syntax: workspace.library.get(id) }));
  // Where either version was skipped, nothing is known of what came or went.
  const skipped = new Set([...before, ...after].filter((file) => file.syntax.skipped).map((file) => file.path));
  const isKnown = (file: SourceFile): boolean => !skipped.has(file.path);
  return { before: before.filter(isKnown), after: after.filter(isKnown) };
}

function changedPaths(a: Manifest, b: Manifest): string[] {
  const paths: string[] = [];
  for (const [path, id] of a) if (b.get(path) !== id) paths.push(path);
  for (const path of b.keys()) if (!a.has(path)) paths.push(path);
  return paths.filter(isRust).sort();
}

function setOrDelete(manifest: Manifest, path: string, id: string | undefined): void {
  if (id === undefined) manifest.delete(path);
  else manifest.set(path, id);
}
