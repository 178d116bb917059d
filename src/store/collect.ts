// Removes what belongs to projects that are gone or long unused, and keeps the caches within their limit.

import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../config/limits.ts";
import { statsOf } from "../project/stamp.ts";
import { CACHE_NAME, isCache } from "./cache.ts";
import { removeDatabase } from "./database.ts";
import { logError } from "./error-log.ts";
import { cachesFolder, logsFolder, nameFor, projectsFolder, trailsFolder } from "./home.ts";
import { repositoryLoggedIn } from "./outcome-log.ts";
import { entriesIn, headOf, removeNamed } from "./ownership.ts";
import { PACK_NAME, removePack } from "./packs.ts";
import { ROOT_FILE } from "./state.ts";
import { trailIn } from "./trails.ts";

const LONGEST_PATH = 4096;
/** All that Precedent puts in a project's folder. */
const PROJECT_FILES = /^(root(\.\d+\.tmp)?|state\.db(-journal)?|watcher\.sock(\.\d+)?|(watcher|helper)\.lock)$/;

export function collectGarbage(): void {
  for (const collect of [collectProjects, collectLogs, collectTrails]) attempt(collect);
  collectCaches();
}

/** Cheap enough to follow every command that may add to a cache. */
export function collectCaches(): void {
  attempt(() => {
    const named = (pattern: RegExp): string[] =>
      entriesIn(cachesFolder()).flatMap(({ name }) => (pattern.test(name) ? join(cachesFolder(), name) : []));
    const packs = Map.groupBy(named(PACK_NAME), (path) => path.replace(PACK_NAME, "$1"));
    let total = 0;
    for (const { path, age, size: own } of named(CACHE_NAME)
      .map(aged)
      .sort((a, b) => a.age - b.age)) {
      const size = (packs.get(path) ?? []).reduce((sum, pack) => sum + aged(pack).size, own);
      // The newest stays whatever its size, since it is the one in use.
      const isSpare = age > LIMITS.cacheAgeMs || (total > 0 && total + size > LIMITS.cacheBytes);
      if (!isSpare) total += size;
      else if (isCache(path)) removeDatabase(path);
    }
    for (const [cache, paths] of packs) if (!existsSync(cache)) paths.forEach(removePack);
  });
}

function collectProjects(): void {
  for (const entry of entriesIn(projectsFolder())) {
    // Every write to the state makes and removes a journal beside it, so the folder's time is that of the last use.
    const { path, age } = aged(join(projectsFolder(), entry.name));
    const root = entry.isDirectory() && headOf(join(path, ROOT_FILE), LONGEST_PATH)?.toString();
    if (!root || nameFor(root) !== entry.name) continue;
    if (!existsSync(root) || age > LIMITS.sessionAgeMs) removeNamed(path, PROJECT_FILES);
  }
}

function collectLogs(): void {
  for (const { path, age } of olderIn(logsFolder(), LIMITS.cacheAgeMs)) {
    const repository = repositoryLoggedIn(path);
    if (repository && (age > LIMITS.outcomeLogAgeMs || !existsSync(repository))) rmSync(path, { force: true });
  }
}

function collectTrails(): void {
  for (const { path } of olderIn(trailsFolder(), LIMITS.sessionAgeMs))
    if (path.endsWith(".trail") && trailIn(path)) rmSync(path, { force: true });
}

function olderIn(folder: string, ageMs: number): { path: string; age: number }[] {
  const files = entriesIn(folder).filter((entry) => entry.isFile());
  return files.map(({ name }) => aged(join(folder, name))).filter(({ age }) => age > ageMs);
}

function aged(path: string): { path: string; age: number; size: number } {
  const stats = statsOf(path);
  return { path, age: Date.now() - (stats?.mtimeMs ?? Date.now()), size: stats?.size ?? 0 };
}

function attempt(collect: () => void): void {
  try {
    collect();
  } catch (error) {
    logError("collecting old state", error);
  }
}
