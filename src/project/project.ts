// Finds the project that a folder belongs to, without running git: this is on the path of every command.

import { dirname, join, resolve } from "node:path";
import { exists, isFile, isFolder, modifiedAt, nodeFs, realPathOf } from "../base/disk.ts";
import { UserError } from "../base/errors.ts";
import { LANGUAGES } from "../languages/list.ts";

export interface Project {
  root: string;
  kind: "git" | "package" | "folder";
}

export interface GitFolders {
  /** This work tree's own: HEAD, the index, the reflog. */
  own: string;
  /** Shared by all work trees of the repository. */
  common: string;
}

export function findProject(folder: string): Project {
  if (!isFolder(folder)) throw new UserError(`${folder} is not a folder; give -C one inside the project`);
  const start = realPathOf(folder);
  const ancestors = ancestorsOf(start);
  // A home folder kept in git holds dotfiles, and is not the project of everything under it.
  const workTree = ancestors.find((each) => isWorkTree(each) && !isHome(each));
  if (workTree) return { root: workTree, kind: "git" };
  const candidates = ancestors.filter((each) => !isHome(each));
  const read = (path: string): string | undefined => (isFile(path) ? textOf(path) : undefined);
  const roots = LANGUAGES.map((language) => language.rootAmong(candidates, read));
  // Of one language's package inside another's, the outer holds all the code.
  const root = candidates.findLast((each) => roots.includes(each));
  return root ? { root, kind: "package" } : { root: start, kind: "folder" };
}

export function gitFoldersOf(root: string): GitFolders {
  const entry = join(root, ".git");
  if (isFolder(entry)) return { own: entry, common: entry };
  const own = resolve(
    root,
    textOf(entry)
      .replace(/^gitdir: /, "")
      .trim(),
  );
  const pointer = join(own, "commondir");
  return { own, common: exists(pointer) ? resolve(own, textOf(pointer).trim()) : own };
}

/** A path that is the same for all work trees of one repository. */
export function repositoryOf({ root, kind }: Project): string {
  return kind === "git" ? gitFoldersOf(root).common : root;
}

/** The variables that say which settings git reads. Two processes list the same files only if these agree. */
export function gitEnvironment(): string {
  const names = Object.keys(process.env).filter((name) => /^(HOME$|XDG_CONFIG_HOME$|GIT_CONFIG_|GIT_ATTR_)/.test(name));
  return names
    .sort()
    .map((name) => `${name}=${process.env[name]}`)
    .join("\n");
}

function ancestorsOf(start: string): string[] {
  const ceilings = process.env.GIT_CEILING_DIRECTORIES?.split(":") ?? [];
  const ancestors = [start];
  for (let at = start; at !== dirname(at) && !ceilings.includes(dirname(at)); at = dirname(at))
    ancestors.push(dirname(at));
  return ancestors;
}

function isWorkTree(folder: string): boolean {
  return exists(join(folder, ".git/HEAD")) || isFile(join(folder, ".git"));
}

function isHome(folder: string): boolean {
  const home = process.env.HOME ?? "/";
  // Their times tell most folders from it. Its own is read twice, in case it has just changed.
  const [before, time, after] = [home, folder, home].map(modifiedAt);
  if (before === undefined || (before === after && before !== time)) return false;
  const [a, b] = [home, folder].map((path) => nodeFs().statSync(path, { throwIfNoEntry: false }));
  return a?.ino === b?.ino && a?.dev === b?.dev;
}

function textOf(path: string): string {
  return nodeFs().readFileSync(path, "utf8");
}
