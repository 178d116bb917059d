// Removes the state of projects that are gone or long unused, and keeps the caches within their limit.

import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../config/limits.ts";
import { statsOf } from "../project/stamp.ts";
import { logError } from "./error-log.ts";
import { cachesFolder, nameFor, projectsFolder } from "./home.ts";
import { ROOT_FILE } from "./state.ts";

export function collectGarbage(): void {
  try {
    collectProjects();
    collectCaches();
  } catch (error) {
    logError("collecting old state", error);
  }
}

function entriesIn(folder: string): { name: string; path: string; age: number; size: number }[] {
  return (existsSync(folder) ? readdirSync(folder) : []).map((name) => {
    const stats = statsOf(join(folder, name));
    return { name, path: join(folder, name), age: Date.now() - (stats?.mtimeMs ?? Date.now()), size: stats?.size ?? 0 };
  });
}

function collectProjects(): void {
  // Every write to the state makes and removes a journal beside it, so the folder's time is that of the last use.
  for (const { name, path, age } of entriesIn(projectsFolder())) {
    const root = existsSync(join(path, ROOT_FILE)) ? readFileSync(join(path, ROOT_FILE), "utf8") : "";
    const isGone = nameFor(root) === name && !existsSync(root);
    if (isGone || age > LIMITS.sessionAgeMs) rmSync(path, { recursive: true, force: true });
  }
}

function collectCaches(): void {
  let total = 0;
  for (const { path, age, size } of entriesIn(cachesFolder()).sort((a, b) => a.age - b.age)) {
    // The newest stays whatever its size, since it is the one in use.
    if (age > LIMITS.cacheAgeMs || (total > 0 && total + size > LIMITS.cacheBytes)) rmSync(path, { force: true });
    else total += size;
  }
}
