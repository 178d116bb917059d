// What was worked out before, by key. All work trees of a repository share one. It may fail or vanish at any time:
// a damaged entry is a missing one, and a failed write costs only time.

import type { Database } from "bun:sqlite";
import { join } from "node:path";
import { remembered } from "../base/arrays.ts";
import { BUILD } from "../base/build.ts";
import { codeOf } from "../base/errors.ts";
import { statsOf } from "../project/stamp.ts";
import { ensureTables, isDamage, removeDatabase, withDatabase } from "./database.ts";
import { logError } from "./error-log.ts";
import { cachesFolder, nameFor } from "./home.ts";
import { headOf } from "./ownership.ts";
import { mapPack, packPath, packsOf, removePack, writePack } from "./packs.ts";

/** Every build's caches have this, which proves whose they are. */
const ENTRIES = "CREATE TABLE entries (key TEXT PRIMARY KEY, sum INTEGER NOT NULL, data BLOB NOT NULL";
/** `data` is empty for an entry that lies in a pack. */
const TABLES = `${ENTRIES}, pack INTEGER, start INTEGER, length INTEGER); CREATE INDEX packs ON entries (pack, length)`;
const PACKED_BYTES = 512 * 1024;
/** A pack goes once less than this share of it is in use. Its last entries move into the table. */
const LEAST_IN_USE = 1 / 4;
const WAIT_MS = 200;
/** Room for other branches, and for the versions that baselines hold, beyond the entries in use. */
const SPARE_SHARE = 2;
const SPARE_ENTRIES = 200;

/** The first page of an SQLite file holds the statements that made its tables. */
const PAGE_BYTES = 16384;

export const CACHE_NAME = /^[0-9a-z]{1,13}-[0-9a-f]{12}\.db$/;

export function isCache(path: string): boolean {
  return headOf(path, PAGE_BYTES)?.includes(ENTRIES) ?? false;
}

type Row = [key: string, sum: number, data: Uint8Array, pack: number | null, start: number, length: number];

export class Cache {
  private readonly path: string;
  private readonly mapped = this.mapper();

  /** A process that `lasts` copies what it reads from a pack. Else whoever damaged that file would damage the process. */
  constructor(
    repository: string,
    private readonly lasts: boolean = false,
  ) {
    this.path = join(cachesFolder(), `${nameFor(repository)}-${BUILD}.db`);
  }

  read(keys: string[]): Map<string, Uint8Array> {
    const found = new Map<string, Uint8Array>();
    if (keys.length === 0) return found;
    this.use((database) => {
      const query = database.query("SELECT * FROM entries WHERE key IN (SELECT value FROM json_each(?))");
      const mapped = this.lasts ? this.mapper() : this.mapped;
      for (const [key, sum, own, pack, start, length] of query.values(JSON.stringify(keys)) as Row[]) {
        const packed = pack === null ? undefined : mapped(pack).subarray(start, start + length);
        const data = packed && this.lasts ? new Uint8Array(packed) : (packed ?? own);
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
  write(entries: [string, Uint8Array][], inUse: string[]): void {
    this.use((database) => {
      database.run("PRAGMA synchronous = OFF");
      const insert = database.query("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, ?, ?)");
      const evict = database.query(`DELETE FROM entries WHERE rowid IN (SELECT rowid FROM entries
        WHERE key NOT IN (SELECT value FROM json_each(?)) ORDER BY +rowid DESC LIMIT -1 OFFSET ?)`);
      database
        .transaction(() => {
          const contents = entries.map(([, data]) => data);
          const isLarge = contents.reduce((sum, { length }) => sum + length, 0) >= PACKED_BYTES;
          const { pack = null, starts = [] } = isLarge ? writePack(this.path, contents) : {};
          for (const [at, [key, data]] of entries.entries())
            insert.run(
              key,
              sumOf(key, data),
              isLarge ? new Uint8Array(0) : data,
              pack,
              starts[at] ?? null,
              data.length,
            );
          evict.run(JSON.stringify(inUse), SPARE_SHARE * inUse.length + SPARE_ENTRIES);
          this.dropPacks(database);
        })
        .immediate();
    });
  }

  private mapper(): (pack: number) => Uint8Array {
    return remembered((pack: number) => mapPack(this.path, pack));
  }

  /** Within a write, so that no other process is making one. */
  private dropPacks(database: Database): void {
    const inUse = database.query<{ bytes: number }, [number]>(
      "SELECT total(length) AS bytes FROM entries WHERE pack = ?",
    );
    for (const pack of packsOf(this.path)) {
      const path = packPath(this.path, pack);
      if ((inUse.get(pack)?.bytes ?? 0) > LEAST_IN_USE * (statsOf(path)?.size ?? 0)) continue;
      const bytes = mapPack(this.path, pack);
      const rows = database.query("SELECT key, start, length FROM entries WHERE pack = ?").values(pack);
      for (const [key, start, length] of rows as [string, number, number][])
        database.run("UPDATE entries SET data = ?, pack = NULL WHERE key = ?", [
          bytes.subarray(start, start + length),
          key,
        ]);
      removePack(path);
    }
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
