// The work trees of a repository.

import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { tryGit } from "./git.ts";
import { gitFoldersOf } from "./project.ts";
import { statsOf } from "./stamp.ts";

export interface WorkTreeId {
  /** Its HEAD, as any work tree of the repository can name it. */
  head: string;
  /** Tells it from a later one of the same name. */
  born: number;
  /** What it had checked out. Its reflog is removed with it, and then only the branch tells what was made there. */
  branch?: string;
}

const MAIN = "main-worktree/HEAD";

export function workTreeAt(root: string): Promise<WorkTreeId> {
  return idOf(root, gitFoldersOf(root).own);
}

export function otherWorkTrees(root: string): Promise<WorkTreeId[]> {
  return Promise.all(otherGitFolders(root).map((folder) => idOf(root, folder)));
}

/** Each holds one work tree's HEAD and reflog. */
export function otherGitFolders(root: string): string[] {
  const { own, common } = gitFoldersOf(root);
  const linked = statsOf(`${common}/worktrees`) ? readdirSync(`${common}/worktrees`) : [];
  const folders = [common, ...linked.map((name) => `${common}/worktrees/${name}`)];
  return folders.filter((folder) => folder !== own && statsOf(`${folder}/HEAD`)?.isFile());
}

async function idOf(root: string, folder: string): Promise<WorkTreeId> {
  const isMain = folder === gitFoldersOf(root).common;
  const head = isMain ? MAIN : `worktrees/${basename(folder)}/HEAD`;
  const born = isMain ? 0 : (statsOf(`${folder}/commondir`)?.mtimeMs ?? 0);
  const branchIn = (text: string): string | undefined => /refs\/heads\/(.+)/.exec(text)?.[1];
  const branch = branchIn(readFileSync(`${folder}/HEAD`, "utf8"));
  // With reftable the file is only a stub.
  if (branch !== ".invalid") return { head, born, branch };
  return { head, born, branch: branchIn((await tryGit(root, ["symbolic-ref", "--quiet", head])).output.toString()) };
}
