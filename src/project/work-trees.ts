// The other work trees of a repository, from its files alone.

import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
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

export function workTreeAt(root: string): WorkTreeId {
  const { own, common } = gitFoldersOf(root);
  return idOf(own, own === common);
}

export function otherWorkTrees(root: string): WorkTreeId[] {
  const { common } = gitFoldersOf(root);
  return otherGitFolders(root).map((folder) => idOf(folder, folder === common));
}

/** Each holds one work tree's HEAD and reflog. */
export function otherGitFolders(root: string): string[] {
  const { own, common } = gitFoldersOf(root);
  const linked = statsOf(`${common}/worktrees`) ? readdirSync(`${common}/worktrees`) : [];
  const folders = [common, ...linked.map((name) => `${common}/worktrees/${name}`)];
  return folders.filter((folder) => folder !== own && statsOf(`${folder}/HEAD`)?.isFile());
}

function idOf(folder: string, isMain: boolean): WorkTreeId {
  const branch = /^ref: refs\/heads\/(.+)/.exec(readFileSync(`${folder}/HEAD`, "utf8"))?.[1];
  if (isMain) return { head: MAIN, born: 0, branch };
  return { head: `worktrees/${basename(folder)}/HEAD`, born: statsOf(`${folder}/commondir`)?.mtimeMs ?? 0, branch };
}
