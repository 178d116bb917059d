// The throwaway copy of a project in which a labeller works.

import { copyFileSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { LIMITS } from "../../config/limits.ts";
import { codeOf } from "../base/errors.ts";
import { isSource } from "../languages/list.ts";
import { git, split } from "../project/git.ts";
import { entriesOf, walkFolders } from "../project/listing.ts";
import type { Project } from "../project/project.ts";

/** What a line of any labels file has, whatever the file is called. */
const LABEL_LINE = /"label"\s*:\s*"(actionable|boilerplate|coincidental|intentional)"/;

/** Leaves out every file with labels in it, and git's history, which may have them too. */
export async function copyBlind(project: Project, copy: string): Promise<void> {
  for (const path of await projectFiles(project)) {
    const source = join(project.root, path);
    try {
      // Links are copied as the files they name, so that nothing in the copy can write to the project.
      const stat = statSync(source);
      if (!stat.isFile() || stat.size > LIMITS.fileBytes) continue;
      if (!isSource(path) && LABEL_LINE.test(readFileSync(source, "latin1"))) continue;
      mkdirSync(dirname(join(copy, path)), { recursive: true });
      copyFileSync(source, join(copy, path));
    } catch (error) {
      if (!["ENOENT", "EACCES", "ELOOP", "ENOTDIR"].includes(codeOf(error))) throw error;
    }
  }
}

async function projectFiles(project: Project): Promise<string[]> {
  if (project.kind === "git") {
    return split(await git(project.root, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]), "\0");
  }
  const paths: string[] = [];
  await walkFolders(project, [], (folder) => {
    const entries = entriesOf(project, folder);
    for (const entry of entries) if (!entry.isDirectory() && entry.name !== ".git") paths.push(folder + entry.name);
    return entries;
  });
  return paths;
}
