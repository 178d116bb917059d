// Opens a private SQLite file for one piece of work. None stays open, so a file may be replaced at any time.

import { Database } from "bun:sqlite";
import { closeSync, existsSync, openSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { codeOf } from "../base/errors.ts";
import { makePrivateFolder } from "./atomic.ts";

export function withDatabase<T>(path: string, waitMs: number, work: (database: Database) => T): T {
  if (!existsSync(path)) {
    makePrivateFolder(dirname(path));
    closeSync(openSync(path, "a", 0o600));
  }
  const database = new Database(path, { strict: true });
  try {
    database.run(`PRAGMA busy_timeout = ${waitMs}; PRAGMA temp_store = MEMORY`);
    return work(database);
  } finally {
    database.close();
  }
}

/** The format version in the file, after creating the tables if it was empty. */
export function ensureTables(database: Database, version: number, tables: string): number {
  const found = formatOf(database);
  if (found !== 0) return found;
  // Large pages suit rows that are whole files, and freed pages go back to the disk.
  database.run("PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL");
  database
    .transaction(() => formatOf(database) === 0 && database.run(`${tables}; PRAGMA user_version = ${version}`))
    .immediate();
  return version;
}

export function formatOf(database: Database): number {
  return (database.query("PRAGMA user_version").values()[0] as number[])[0];
}

export function isDamage(error: unknown): boolean {
  return /^SQLITE_(CORRUPT|NOTADB|IOERR_SHORT_READ)/.test(codeOf(error));
}

export function removeDatabase(path: string): void {
  for (const file of [path, `${path}-journal`]) rmSync(file, { force: true });
}
