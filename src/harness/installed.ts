// Finding where Precedent is installed.

import type { Part } from "./file-format.ts";
import { HARNESSES, type HarnessFile, pathOf, type Scope } from "./harnesses.ts";
import { readUserFile } from "./user-file.ts";

export interface Installed {
  harness: string;
  scope: Scope;
  path: string;
}

export function whereInstalled(part: Part, root: string): Installed[] {
  return HARNESSES.flatMap(({ name: harness, files }) =>
    files.flatMap((file): Installed[] => {
      const user: Installed = { harness, scope: "user", path: pathOf(file) };
      const project: Installed = { harness, scope: "project", path: pathOf(file, root) };
      // In the home folder, the two are one file.
      const candidates = user.path === project.path ? [user] : [user, project];
      return candidates.filter(({ path }) => partsAt(file, path).includes(part));
    }),
  );
}

function partsAt({ format }: HarnessFile, path: string): Part[] {
  try {
    return format.partsIn(readUserFile(path) ?? "");
  } catch {
    // A harness runs nothing from a file that is broken.
    return [];
  }
}
