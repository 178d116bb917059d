// What git's index holds, as a snapshot; and the others' commits that a merge or a pick is bringing into it.

import { readFileSync } from "node:fs";
import { HISTORY } from "../../config/history.ts";
import { isSource } from "../languages/list.ts";
import { MARKED_GENERATED, markedGenerated } from "./attributes.ts";
import { UNREAD } from "./contents.ts";
import { markersAmong, sortOutForeign } from "./foreign.ts";
import { split, tryGit } from "./git.ts";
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
  const { own, foreignByName } = sortOutForeign(all);
  const paths = own.filter((path) => counts(path) && !outside.has(path)).sort();
  const generated = await markedGenerated(root, paths.filter(isSource), index);
  return {
    fileIds: new Map(paths.map((path) => [path, generated.has(path) ? UNREAD : (fileIds.get(path) as string)])),
    skipped: new Map(Array.from(generated, (path) => [path, MARKED_GENERATED])),
    outside,
    markers: markersAmong(all),
    foreignByName: foreignByName.filter(counts),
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
  return steps.length > 0 ? steps : pickWithoutCommit(root, `${own}/MERGE_MSG`);
}

/** All that `cherry-pick -n` leaves of its commit is the message, which git keeps for the next commit. */
async function pickWithoutCommit(root: string, messagePath: string): Promise<Step[]> {
  if (!statsOf(messagePath)?.isFile()) return [];
  const kept = readFileSync(messagePath, "utf8");
  const others = [`-${HISTORY.otherCommits}`, "--no-merges", "--branches", "--remotes", "--tags", "--not", "HEAD"];
  const { output } = await tryGit(root, ["log", "-z", "--format=%H %P%n%B", ...others, "--"]);
  const matching = split(output, "\0").flatMap((entry) => {
    const [, to, from, message] = /^(\w+) (\w*)\n(.+)$/s.exec(entry) ?? [];
    // After it may come the origin that `-x` adds, a sign-off and the list of conflicts.
    return message && kept.startsWith(message) ? [{ from: from || undefined, to }] : [];
  });
  // Of several commits with one message, any might be the one, and the others would excuse copies of their code.
  return matching.length === 1 ? matching : [];
}
