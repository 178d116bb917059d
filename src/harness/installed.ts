// Finding where Precedent is installed.

import { readFileSync } from "node:fs";
import { fileOf, HARNESSES, type Harness, type Scope } from "./harnesses.ts";

export interface InstalledHook {
  harness: string;
  scope: Scope;
  path: string;
}

export function installedHooks(root: string): InstalledHook[] {
  return HARNESSES.flatMap((harness): InstalledHook[] => {
    const user: InstalledHook = { harness: harness.name, scope: "user", path: fileOf(harness) };
    const project: InstalledHook = { harness: harness.name, scope: "project", path: fileOf(harness, root) };
    // In the home folder, the two are one file.
    const candidates = user.path === project.path ? [user] : [user, project];
    return candidates.filter(({ path }) => isInstalled(harness, path));
  });
}

function isInstalled(harness: Harness, path: string): boolean {
  try {
    return harness.format.holdsPrecedent(readFileSync(path, "utf8"));
  } catch {
    // A harness runs no hook from a file that is missing or broken.
    return false;
  }
}
