// A lock that one process holds at a time. It is SQLite's file lock, which the system frees however its holder dies.

import { Database } from "bun:sqlite";
import { writeFileSync } from "node:fs";
import { codeOf } from "../base/errors.ts";

export interface Lock {
  close(): void;
}

/** Undefined if another process holds it. A process must not ask for a lock that it holds: that would free it. */
export function takeLock(path: string, patienceMs: number): Lock | undefined {
  // Nothing is ever stored in it, so any content is damage.
  writeFileSync(path, "", { mode: 0o600 });
  const lock = new Database(path);
  try {
    lock.run(`PRAGMA busy_timeout = ${patienceMs}`);
    lock.run("PRAGMA journal_mode = MEMORY");
    lock.run("BEGIN EXCLUSIVE");
    return lock;
  } catch (error) {
    lock.close();
    if (codeOf(error) === "SQLITE_BUSY") return undefined;
    throw error;
  }
}
