// Checks with no session: the disk against a commit, or git's index against HEAD.

import { UserError } from "../base/errors.ts";
import { shellWord } from "../base/text.ts";
import type { Findings } from "../code/findings.ts";
import type { FileIds } from "../project/contents.ts";
import { commitNamed, fileIdsAt, mergeBaseWith, ownSourcesIn, type Tree, treeAt } from "../project/revisions.ts";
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
  const tree = await treeAt(project.root, base);
  return workspace
    .withView(async (view) => {
      const baseline = await asCheckedOut(workspace, ownSourcesIn(tree.fileIds), view.snapshot.fileIds);
      return review(workspace, view, tree, [baseline]);
    })
    .catch((error) => {
      throw error instanceof MissingContents ? lacksBlobs(`git diff --stat ${shellWord(base)}`) : error;
    });
}

/** For a workspace that reads the index. What a merge or a pick under way has brought is others' code. */
export async function checkStaged(workspace: Workspace): Promise<Findings> {
  const { root } = workspace.project;
  const [head, steps] = await Promise.all([commitNamed(root, "HEAD"), stepsUnderWay(root)]);
  const tree: Tree = head ? await treeAt(root, head) : { fileIds: new Map(), links: new Map() };
  const at = async (commit: string | undefined): Promise<FileIds> => (commit ? fileIdsAt(root, commit) : new Map());
  return workspace
    .withView(async (view) => {
      const committed = ownSourcesIn(tree.fileIds);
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
