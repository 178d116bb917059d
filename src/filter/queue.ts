// How commands and the scorer meet: requests are files in a folder, and a lock says that a scorer is running.
// Files, not a socket, so that a hook can leave a request and exit at once.

import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { FILTER } from "../../config/filter.ts";
import { writeAtomically } from "../store/atomic.ts";
import { type Lock, takeLock } from "../store/lock.ts";

export interface Request {
  /** The pairs, most wanted first. */
  texts: string[];
  madeMs: number;
  /** The process that waits for the scores, if one does. */
  waiter?: number;
}

/** What the latest scorer had to say. */
export interface ScorerState {
  pid: number;
  backend?: string;
  failure?: string;
}

const SUFFIX = ".request";

/** Returns the request's file, which is gone once a scorer has taken it. */
export function putRequest(folder: string, request: Request): string {
  const path = join(folder, `${crypto.randomUUID()}${SUFFIX}`);
  writeAtomically(path, JSON.stringify(request));
  return path;
}

export function requestFiles(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith(SUFFIX))
    .map((name) => join(folder, name));
}

/** Requests leave the disk first, so that a pair which crashes the scorer cannot crash the next one too. */
export function takeRequests(folder: string): Request[] {
  return requestFiles(folder).flatMap((path) => {
    const request = readJson<Request>(path);
    rmSync(path, { force: true });
    return request ? [request] : [];
  });
}

export function isWanted(request: Request): boolean {
  if (request.waiter === undefined) return Date.now() - request.madeMs < FILTER.backgroundMs;
  try {
    return process.kill(request.waiter, 0);
  } catch {
    return false;
  }
}

export function takeScorerLock(folder: string, patienceMs: number): Lock | undefined {
  return takeLock(join(folder, "lock"), patienceMs);
}

export function isScorerRunning(folder: string): boolean {
  const lock = takeScorerLock(folder, 0);
  lock?.close();
  return lock === undefined;
}

export function saveScorerState(folder: string, state: ScorerState): void {
  writeAtomically(join(folder, "state.json"), JSON.stringify(state));
}

export function scorerState(folder: string): ScorerState | undefined {
  return readJson(join(folder, "state.json"));
}

/** These files are only messages: one that is gone or damaged counts as never sent. */
function readJson<T>(path: string): T | undefined {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}
