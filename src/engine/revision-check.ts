// Checks with no session: the disk against a commit, or git's index against HEAD.

import { UserError } from "../base/errors.ts";
import { shellWord } from "../base/text.ts";
import type { Findings } from "../code/findings.ts";
import { type FileIds, UNREAD } from "../project/contents.ts";
import {
  commitNamed,
  fileIdsAt,
  isPartialClone,
  mergeBaseWith,
  ownSourcesIn,
  type Tree,
  treeAt,
} from "../project/revisions.ts";
import { inScope } from "../project/scope.ts";
import { stepsUnderWay } from "../project/staged.ts";
import { asCheckedOut, withChanges } from "./baselines.ts";
import { blindSpotsOf } from "./blind-spots.ts";
import { checkAgainst } from "./check.ts";
import { MissingContents } from "./earlier-versions.ts";
import type { View, Workspace } from "./workspace.ts";

/** Against the point where the work tree's history parted from `revision`. */
export async function checkRevision(workspace: Workspace, revision: string): Promise<Findings> {
  const { project } = workspace;
  const base = await mergeBaseWith(project, revision);
  const fetch = `git diff --stat ${shellWord(base)}`;
  const tree = await treeAt(project.root, base).catch(async (error) => {
    throw (await isPartialClone(project.root)) ? lacksBlobs(fetch) : error;
  });
  return workspace.withView(async (view) => {
    const baseline = await asCheckedOut(workspace, ownSourcesIn(tree.fileIds), view.snapshot.fileIds);
    return review(workspace, view, tree, [baseline]).catch((error) => {
      if (!(error instanceof MissingContents)) throw error;
      return reviewWithGaps(workspace, view, tree, baseline, fetch);
    });
  });
}

/** For a partial clone, which lacks the base's version of changed files. It never passes what a full clone would fail. */
async function reviewWithGaps(
  workspace: Workspace,
  view: View,
  base: Tree,
  baseline: FileIds,
  fetch: string,
): Promise<Findings> {
  const { fileIds: now, outside } = view.snapshot;
  const counts = inScope(view.settings);
  const isCompared = (path: string): boolean => counts(path) && !outside.has(path) && now.get(path) !== UNREAD;
  const changed = [...baseline].filter(([path, id]) => id !== UNREAD && id !== now.get(path) && isCompared(path));
  const fileOf = await workspace.earlier.filesAmong(changed);
  const gaps = new Set(changed.filter((version) => !fileOf(version)).map(([path]) => path));
  // If nothing is found when all their code counts as new, it does not matter what they held.
  const most = await review(workspace, view, base, [new Map([...baseline].filter(([path]) => !gaps.has(path)))]);
  if (most.groups.length === 0 && !most.allowed?.length) return most;
  // The code of a deleted file has probably moved, with its old duplicates.
  if (!gaps.isSubsetOf(now)) throw lacksBlobs(fetch);
  const unread: FileIds = new Map(Array.from(baseline, ([path, id]) => [path, gaps.has(path) ? UNREAD : id]));
  const least = await checkAgainst(workspace, view, [unread], view.settings);
  if (least.groups.length === 0 && most.groups.length > 0) throw lacksBlobs(fetch);
  const reason = `this partial clone lacks its earlier version, so code moved out of it counts as new; run \`${fetch}\``;
  const { settings = [], files = [] } = most.blindSpots ?? {};
  return { ...least, blindSpots: { settings, files: [...files, ...Array.from(gaps, (path) => ({ path, reason }))] } };
}

/** For a workspace that reads the index. What a merge or a pick under way has brought is others' code. */
export async function checkStaged(workspace: Workspace): Promise<Findings> {
  const { root } = workspace.project;
  const [head, steps] = await Promise.all([commitNamed(root, "HEAD"), stepsUnderWay(root)]);
  const tree: Tree = head ? await treeAt(root, head) : { fileIds: new Map(), links: new Map() };
  return workspace
    .withView(async (view) => {
      const decoded = (stored: FileIds): Promise<FileIds> => asCheckedOut(workspace, stored, view.snapshot.fileIds);
      const at = async (commit: string | undefined): Promise<FileIds> =>
        commit ? decoded(await fileIdsAt(root, commit)) : new Map();
      const committed = await decoded(ownSourcesIn(tree.fileIds));
      let merged = committed;
      for (const { from, to } of steps) merged = await withChanges(workspace, merged, await at(from), await at(to));
      return review(workspace, view, tree, steps.length > 0 ? [merged, committed] : [committed]);
    })
    .catch((error) => {
      throw error instanceof MissingContents ? lacksBlobs("git diff --stat --cached") : error;
    });
}

async function review(workspace: Workspace, view: View, base: Tree, baselines: FileIds[]): Promise<Findings> {
  const findings = await checkAgainst(workspace, view, baselines, view.settings);
  return { ...findings, blindSpots: await blindSpotsOf(workspace, view, base, baselines[0]) };
}

function lacksBlobs(command: string): UserError {
  return new UserError(
    `this partial clone lacks the earlier version of a changed file, and Precedent fetches nothing; run \`${command}\` first, which fetches them`,
  );
}
