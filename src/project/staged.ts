// What git's index holds, as a snapshot; and the others' commits that a merge or a pick is bringing into it.

import { readFileSync } from "node:fs";
import { isSource } from "../languages/list.ts";
import { MARKED_GENERATED, markedGenerated } from "./attributes.ts";
import { UNREAD } from "./contents.ts";
import { markersAmong, withoutForeign } from "./foreign.ts";
import { tryGit } from "./git.ts";
import { squashedCommit } from "./history.ts";
import { gitFoldersOf } from "./project.ts";
import { commitsNamed, type StagedTree } from "./revisions.ts";
import { inScope, type Scope } from "./scope.ts";
import { statsOf } from "./stamp.ts";
import type { Snapshot } from "./work-tree.ts";

/** The change from one commit to another. No commit stands for no files. */
export interface Step {
  from: string | undefined;
  to: string | undefined;
}

export async function stagedSnapshot(
  root: string,
  index: string,
  { fileIds, outside }: StagedTree,
  scope: Scope,
): Promise<Snapshot> {
  const all = [...fileIds.keys()];
  const counts = inScope(scope);
  const paths = withoutForeign(all)
    .filter((path) => counts(path) && !outside.has(path))
    .sort();
  const generated = await markedGenerated(root, paths.filter(isSource), index);
  return {
    fileIds: new Map(paths.map((path) => [path, generated.has(path) ? UNREAD : (fileIds.get(path) as string)])),
    skipped: new Map(Array.from(generated, (path) => [path, MARKED_GENERATED])),
    outside,
    markers: markersAmong(all),
  };
}

/** What git is applying to HEAD, if it has stopped in a merge, a squash, a pick, a rebase or a revert. */
export async function stepsUnderWay(root: string): Promise<Step[]> {
  const { own } = gitFoldersOf(root);
  // REBASE_HEAD can outlive its rebase.
  const isRebasing = ["rebase-merge", "rebase-apply"].some((name) => statsOf(`${own}/${name}`));
  const names = ["REVERT_HEAD", "CHERRY_PICK_HEAD", ...(isRebasing ? ["REBASE_HEAD"] : [])];
  const commits = await commitsNamed(
    root,
    names.flatMap((name) => [name, `${name}^`]),
  );
  const steps = names.flatMap((_, at): Step[] => {
    const [commit, parent] = commits.slice(2 * at);
    if (!commit) return [];
    return [at === 0 ? { from: commit, to: parent } : { from: parent, to: commit }];
  });
  const merging = statsOf(`${own}/MERGE_HEAD`) ? readFileSync(`${own}/MERGE_HEAD`, "utf8").match(/^[0-9a-f]+$/gm) : [];
  for (const to of [...(merging ?? []), ...squashedCommit(root)]) {
    const { output } = await tryGit(root, ["merge-base", "HEAD", to]);
    steps.push({ from: output.toString().trim() || undefined, to });
  }
  return steps;
}
