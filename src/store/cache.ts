// What was worked out before, by key. All work trees of a repository share one. It may fail or vanish at any time:
// a damaged entry is a missing one, and a failed write costs only time.

import type { Database } from "bun:sqlite";
import { join } from "node:path";
import { BUILD } from "../base/build.ts";
import { codeOf } from "../base/errors.ts";
import { ensureTables, isDamage, removeDatabase, withDatabase } from "./database.ts";
import { logError } from "./error-log.ts";
import { cachesFolder, nameFor } from "./home.ts";
import { headOf } from "./ownership.ts";

const TABLES = "CREATE TABLE entries (key TEXT PRIMARY KEY, sum INTEGER NOT NULL, data BLOB NOT NULL)";
const WAIT_MS = 200;
/** Room for other branches, and for the versions that baselines hold, beyond the entries in use. */
const SPARE_SHARE = 2;
const SPARE_ENTRIES = 200;

/** The first page of an SQLite file holds the statements that made its tables. */
const PAGE_BYTES = 16384;

export const CACHE_NAME = /^[0-9a-z]{1,13}-[0-9a-f]{12}\.db$/;

export function isCache(path: string): boolean {
  return headOf(path, PAGE_BYTES)?.includes(TABLES) ?? false;
}

export class Cache {
  private readonly path: string;

  constructor(repository: string) {
    this.path = join(cachesFolder(), `${nameFor(repository)}-${BUILD}.db`);
  }

  read(keys: string[]): Map<string, Uint8Array> {
    const found = new Map<string, Uint8Array>();
    if (keys.length === 0) return found;
    this.use((database) => {
      const query = database.query("SELECT key, sum, data FROM entries WHERE key IN (SELECT value FROM json_each(?))");
      for (const [key, sum, data] of query.values(JSON.stringify(keys)) as [string, number, Uint8Array][]) {
        if (data instanceof Uint8Array && sum === sumOf(key, data)) found.set(key, data);
      }
    });
    return found;
  }

  readJson<T>(key: string): T | undefined {
    const bytes = this.read([key]).get(key);
    return bytes && JSON.parse(new TextDecoder().decode(bytes));
  }

  /** `inUse` are the keys to keep when older entries make room. */
  write(entries: Iterable<[string, Uint8Array]>, inUse: string[]): void {
    this.use((database) => {
      database.run("PRAGMA synchronous = OFF");
      const insert = database.query("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)");
      const evict = database.query(`DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries
        WHERE key NOT IN (SELECT value FROM json_each(?)) ORDER BY +rowid DESC LIMIT -1 OFFSET ?)`);
      database
        .transaction(() => {
          for (const [key, data] of entries) insert.run(key, sumOf(key, data), data);
          evict.run(JSON.stringify(inUse), SPARE_SHARE * inUse.length + SPARE_ENTRIES);
        })
        .immediate();
    });
  }

  private use(work: (database: Database) => void): void {
    try {
      withDatabase(this.path, WAIT_MS, (database) => {
        ensureTables(database, 1, TABLES);
        work(database);
      });
    } catch (error) {
      // Its name, the hashes of this repository and this build, is proof of whose it is.
      if (isDamage(error)) removeDatabase(this.path);
      else if (codeOf(error) !== "SQLITE_BUSY") logError("cache", error);
    }
  }
}

function sumOf(key: string, data: Uint8Array): number {
  return Number(BigInt.asIntN(32, Bun.hash.xxHash3(data, Bun.hash(key))));
}
