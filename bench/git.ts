// git in a scratch project.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { run } from "./process.ts";

const SETTINGS = ["user.name=bench", "user.email=bench@example.invalid", "gc.auto=0", "maintenance.auto=false"];

export function git(root: string, ...args: string[]): string {
  return run(["git", ...SETTINGS.flatMap((setting) => ["-c", setting]), ...args], { cwd: root }).stdout;
}

/** Makes the repository first if need be. */
export function commitAll(root: string): void {
  git(root, "init", "-q", "-b", "main");
  git(root, "add", "--all", "--force");
  git(root, "commit", "-q", "--allow-empty", "-m", "Snapshot");
}

/** The next commit will be the first. The index and the objects stay, which saves reading every file again. */
export function forgetCommits(root: string): void {
  for (const path of ["refs/heads/main", "logs"]) rmSync(join(root, ".git", path), { recursive: true, force: true });
}
