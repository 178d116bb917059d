// Finds the project that a folder belongs to, without running git: this is on the path of every command.

import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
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
  if (!statOf(folder)?.isDirectory()) throw new UserError(`${folder} is not a folder; give -C one inside the project`);
  const start = realpathSync.native(folder);
  const ancestors = ancestorsOf(start);
  // A home folder kept in git holds dotfiles, and is not the project of everything under it.
  const workTree = ancestors.find((each) => isWorkTree(each) && !isHome(each));
  if (workTree) return { root: workTree, kind: "git" };
  const candidates = ancestors.filter((each) => !isHome(each));
  const read = (path: string): string | undefined => (statOf(path)?.isFile() ? readFileSync(path, "utf8") : undefined);
  const roots = LANGUAGES.map((language) => language.rootAmong(candidates, read));
  // Of one language's package inside another's, the outer holds all the code.
  const root = candidates.findLast((each) => roots.includes(each));
  return root ? { root, kind: "package" } : { root: start, kind: "folder" };
}

export function gitFoldersOf(root: string): GitFolders {
  const entry = join(root, ".git");
  if (statOf(entry)?.isDirectory()) return { own: entry, common: entry };
  const own = resolve(
    root,
    readFileSync(entry, "utf8")
      .replace(/^gitdir: /, "")
      .trim(),
  );
  const pointer = join(own, "commondir");
  return { own, common: statOf(pointer) ? resolve(own, readFileSync(pointer, "utf8").trim()) : own };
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
  const entry = statOf(join(folder, ".git"));
  return entry !== undefined && (entry.isFile() || statOf(join(folder, ".git/HEAD")) !== undefined);
}

function isHome(folder: string): boolean {
  const [home, other] = [statOf(process.env.HOME ?? "/"), statOf(folder)];
  return home?.ino === other?.ino && home?.dev === other?.dev;
}

function statOf(path: string): import("node:fs").Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
