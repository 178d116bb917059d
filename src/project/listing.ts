// Lists a project's source files and manifests, and the folders where more could appear.

import { type Dirent, readdirSync } from "node:fs";
import { LIMITS } from "../../config/limits.ts";
import { UserError } from "../base/errors.ts";
import { isListed, LANGUAGES } from "../languages/list.ts";
import { git, split, tryGit } from "./git.ts";
import type { Project } from "./project.ts";

const PATHSPECS = LANGUAGES.flatMap(({ extensions, manifests }) => [...extensions, ...manifests]).map(
  (end) => `*${end}`,
);

/** Sorted. Git decides, where there is git. */
export async function listFiles(project: Project): Promise<string[]> {
  if (project.kind === "git") {
    const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ...PATHSPECS];
    return [...new Set(split(await git(project.root, args), "\0"))].filter(isListed).sort();
  }
  const paths: string[] = [];
  await walkFolders(project, (folder) => {
    const entries = entriesOf(project, folder);
    paths.push(
      ...entries.filter((entry) => !entry.isDirectory() && isListed(entry.name)).map(({ name }) => folder + name),
    );
    return entries;
  });
  return paths.sort();
}

export function entriesOf({ root }: Project, folder: string): Dirent[] {
  try {
    return readdirSync(`${root}/${folder}`, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Calls `read` for each folder that can hold project files: `""` for the root, else a path that ends in a slash. */
export async function walkFolders(project: Project, read: (folder: string) => Dirent[]): Promise<void> {
  let count = 0;
  for (let level = [""]; level.length > 0; ) {
    count += level.length;
    if (project.kind !== "git" && count > LIMITS.foldersWithoutGit) {
      throw new UserError(
        `${project.root} holds over ${LIMITS.foldersWithoutGit} folders; run this inside one project, or use git there`,
      );
    }
    const children = level.flatMap((folder) => {
      const entries = read(folder);
      const names = entries.map(({ name }) => name);
      const isNestedCheckout = folder !== "" && names.includes(".git");
      const isOutput = (name: string): boolean =>
        LANGUAGES.some((language) => language.isOutputFolder(name, names, folder === ""));
      const folders = entries.filter((entry) => entry.isDirectory() && entry.name !== ".git").map(({ name }) => name);
      if (project.kind === "git") return isNestedCheckout ? [] : folders.map((name) => folder + name);
      return folders
        .filter((name) => !isOutput(name) && !isForeign(project, folder + name))
        .map((name) => folder + name);
    });
    level = (project.kind === "git" ? await withoutIgnored(project, children) : children).map((path) => `${path}/`);
  }
}

/** Another checkout, or build output under a name of its own, which its tool marks as a cache. */
function isForeign(project: Project, folder: string): boolean {
  return entriesOf(project, folder).some(({ name }) => name === ".git" || name === "CACHEDIR.TAG");
}

async function withoutIgnored({ root }: Project, folders: string[]): Promise<string[]> {
  if (folders.length === 0) return folders;
  // The leading `./` keeps a name that starts with a colon from being read as a pathspec.
  const input = folders.map((folder) => `./${folder}\0`).join("");
  const ignored = new Set(
    split((await tryGit(root, ["check-ignore", "-z", "--stdin", "--no-index"], input)).output, "\0"),
  );
  return folders.filter((folder) => !ignored.has(`./${folder}`));
}
