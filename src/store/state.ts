// A work tree's state file: its sessions, and the source text of their baselines. Unlike a cache, it cannot be rebuilt.

import type { Database } from "bun:sqlite";
import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { codeOf, messageOf, NoBaseline, UserError } from "../base/errors.ts";
import { writeAtomically } from "./atomic.ts";
import { ensureTables, formatOf, isDamage, removeDatabase, withDatabase } from "./database.ts";
import { logError } from "./error-log.ts";
import { homeFolder, projectFolder } from "./home.ts";
import { type Lock, takeLock } from "./lock.ts";
import { MIGRATIONS } from "./migrations.ts";
import { headOf, opensWith } from "./ownership.ts";

/** A change to the tables, or to the JSON in them, needs a new version and a migration. */
const FORMAT = 2;
const TABLES = `
  CREATE TABLE sessions (name TEXT PRIMARY KEY, used INTEGER NOT NULL, suspended INTEGER NOT NULL,
    sum TEXT NOT NULL, memory TEXT NOT NULL);
  CREATE TABLE baselines (name TEXT PRIMARY KEY, baseline TEXT NOT NULL);
  CREATE TABLE sources (id TEXT PRIMARY KEY, deflated INTEGER NOT NULL, data BLOB NOT NULL)`;
const WAIT_MS = 3000;

/** Names the work tree, so that the folder can be collected once that is gone. */
export const ROOT_FILE = "root";
export const STATE_FILE = "state.db";

/** Undefined if there is no state. Throws NoBaseline, and clears the way for a new one, if it is damaged. */
export function readState<T>(root: string, work: (database: Database) => T): T | undefined {
  return existsSync(join(projectFolder(root), STATE_FILE)) ? open(root, WAIT_MS, work) : undefined;
}

/** All of `work` reaches the disk, or none of it. */
export function changeState<T>(
  root: string,
  work: (database: Database) => T,
  { waitMs = WAIT_MS, isDurable = true }: { waitMs?: number; isDurable?: boolean } = {},
): T {
  return inFolderOf(root, () =>
    open(root, waitMs, (database) => {
      if (!isDurable) database.run("PRAGMA synchronous = OFF");
      return database.transaction(() => work(database)).immediate();
    }),
  );
}

/** A work tree has one process in each role at a time. Undefined if the role is taken. */
export function lockWorkTree(root: string, role: "watcher" | "helper", patienceMs: number): Lock | undefined {
  return inFolderOf(root, () => takeLock(join(projectFolder(root), `${role}.lock`), patienceMs));
}

function inFolderOf<T>(root: string, write: () => T): T {
  try {
    claimFolder(root);
    return write();
  } catch (error) {
    if (codeOf(error) === "") throw error;
    throw new UserError(
      `cannot write to ${homeFolder()} (${messageOf(error)}); make room there, or set PRECEDENT_HOME to a writable folder`,
    );
  }
}

/** Makes the work tree's folder, with the file that proves whose it is. */
function claimFolder(root: string): void {
  const path = join(projectFolder(root), ROOT_FILE);
  const isCutShort = opensWith(path, root) && headOf(path, Buffer.byteLength(root))?.toString() !== root;
  if (isCutShort || !existsSync(path)) writeAtomically(path, root);
}

function open<T>(root: string, waitMs: number, work: (database: Database) => T): T {
  const path = join(projectFolder(root), STATE_FILE);
  try {
    return withDatabase(path, waitMs, (database) => {
      const format = ensureTables(database, FORMAT, TABLES);
      if (format in MIGRATIONS) migrate(database);
      else if (format !== FORMAT)
        throw new UserError(`${path} has format ${format}, from a newer Precedent; upgrade, or remove that file`);
      return work(database);
    });
  } catch (error) {
    if (!isDamage(error)) throw error;
    logError(`state of ${root}`, error);
    // What never was a database may be someone's file.
    if (!opensWith(path, "SQLite format 3\0") && existsSync(path)) renameSync(path, `${path}.set-aside-${Date.now()}`);
    removeDatabase(path);
    throw new NoBaseline("this project's baselines were damaged and are gone; run `precedent start` to take a new one");
  }
}

function migrate(database: Database): void {
  database
    .transaction(() => {
      // Read again, since another process may have been quicker.
      for (let format = formatOf(database); format < FORMAT; format++) MIGRATIONS[format](database);
      database.run(`PRAGMA user_version = ${FORMAT}`);
    })
    .immediate();
}
