// The throwaway copy of a project in which a labeller works.

import { copyFileSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { LIMITS } from "../../config/limits.ts";
import { codeOf, UserError } from "../base/errors.ts";
import { printable } from "../base/text.ts";

/** What a line of any labels file has, whatever the file is called. */
const LABEL_LINE = /"label"\s*:\s*"(actionable|boilerplate|coincidental|intentional)"/;

/** Leaves out every file with labels in it, and git's history, which may have them too. */
export function copyBlind(root: string, copy: string): void {
  const paths = projectFiles(root);
  if (paths.length > LIMITS.files) {
    throw new UserError(`${printable(root)} has over ${LIMITS.files} files: run this in the project, or pass -C`);
  }
  for (const path of paths) {
    const source = join(root, path);
    try {
      // Links are copied as the files they name, so that nothing in the copy can write to the project.
      const stat = statSync(source);
      if (!stat.isFile() || stat.size > LIMITS.fileBytes) continue;
      if (!path.endsWith(".rs") && LABEL_LINE.test(readFileSync(source, "latin1"))) continue;
      mkdirSync(dirname(join(copy, path)), { recursive: true });
      copyFileSync(source, join(copy, path));
    } catch (error) {
      if (!["ENOENT", "EACCES", "ELOOP", "ENOTDIR"].includes(codeOf(error))) throw error;
    }
  }
}

function projectFiles(root: string): string[] {
  if (existsSync(join(root, ".git")) && Bun.which("git")) {
    const list = ["git", "-c", "core.fsmonitor=false", "ls-files", "-z", "--cached", "--others", "--exclude-standard"];
    const listed = Bun.spawnSync(list, { cwd: root });
    if (listed.success) return listed.stdout.toString().split("\0").filter(Boolean);
  }
  const paths = readdirSync(root);
  const files: string[] = [];
  for (const path of paths) {
    if (files.length > LIMITS.files) break;
    if (!lstatSync(join(root, path)).isDirectory()) files.push(path);
    else if (!/(^|\/)(\.git|node_modules)$|^target$/.test(path) && !existsSync(join(root, path, "CACHEDIR.TAG"))) {
      for (const name of readdirSync(join(root, path))) paths.push(join(path, name));
    }
  }
  return files;
}
