// Where state lives. Nothing here touches the disk.

import { join, resolve } from "node:path";

export function homeFolder(): string {
  const { PRECEDENT_HOME, XDG_CACHE_HOME, HOME = "/" } = process.env;
  if (PRECEDENT_HOME) return resolve(PRECEDENT_HOME);
  const usual = process.platform === "darwin" ? "Library/Caches" : ".cache";
  return join(XDG_CACHE_HOME || join(HOME, usual), "precedent");
}

export function projectsFolder(): string {
  return join(homeFolder(), "projects");
}

export function cachesFolder(): string {
  return join(homeFolder(), "caches");
}

export function logsFolder(): string {
  return join(homeFolder(), "logs");
}

export function installsFolder(): string {
  return join(homeFolder(), "installs");
}

export function trailsFolder(): string {
  return join(homeFolder(), "trails");
}

/** Holds one work tree's sessions and its watcher's socket. */
export function projectFolder(root: string): string {
  return join(projectsFolder(), nameFor(root));
}

/** A short file name that stands for a path. */
export function nameFor(path: string): string {
  return Bun.hash(path).toString(36);
}
