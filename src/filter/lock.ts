// A lock on a folder. It is SQLite's file lock, which the system frees however its holder dies.

import { Database } from "bun:sqlite";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf } from "../base/errors.ts";

export interface Lock {
  close(): void;
}

/** Undefined if another process holds it. */
export function takeLock(folder: string, patienceMs: number): Lock | undefined {
  const path = join(folder, "lock");
  // Nothing is ever stored in it, so any content is damage.
  writeFileSync(path, "", { mode: 0o600 });
  const lock = new Database(path);
  try {
    lock.run(`PRAGMA busy_timeout = ${patienceMs}`);
    lock.run("PRAGMA journal_mode = OFF");
    lock.run("BEGIN EXCLUSIVE");
    return lock;
  } catch (error) {
    lock.close();
    if (codeOf(error) === "SQLITE_BUSY") return undefined;
    throw error;
  }
}
