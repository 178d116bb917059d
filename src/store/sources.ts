// The source text of baselines, by content id. It is written as it is, so that `start` is quick, and deflated later.

import type { Database } from "bun:sqlite";
import { contentId } from "../project/contents.ts";
import { changeState, readState } from "./state.ts";

/** Ids with a way to get their contents, which is only used for those not stored yet. */
export type Sources = Map<string, () => Uint8Array>;

export function addSources(database: Database, sources: Sources): void {
  const stored = new Set(database.query("SELECT id FROM sources").values().flat());
  const insert = database.query("INSERT INTO sources VALUES (?, 0, ?)");
  for (const [id, read] of sources) if (!stored.has(id)) insert.run(id, read());
}

export function keepSources(database: Database, ids: Iterable<string>): void {
  const unused = "SELECT rowid FROM sources WHERE id NOT IN (SELECT value FROM json_each(?))";
  database.query(`DELETE FROM sources WHERE rowid IN (${unused})`).run(JSON.stringify([...ids]));
}

/** Leaves out what is missing. What is damaged is removed too, so that the next baseline stores it afresh. */
export async function readSources(root: string, ids: string[]): Promise<Map<string, Uint8Array>> {
  const query = "SELECT id, deflated, data FROM sources WHERE id IN (SELECT value FROM json_each(?))";
  const rows = readState(root, (database) => database.query(query).values(JSON.stringify(ids))) ?? [];
  const found = new Map<string, Uint8Array>();
  for (const [id, deflated, data] of rows as [string, number, Uint8Array][]) {
    try {
      const bytes = deflated ? (await import("fflate")).inflateSync(data) : data;
      if (contentId(bytes) !== id) throw new Error("damaged");
      found.set(id, bytes);
    } catch {
      changeState(root, (database) => database.query("DELETE FROM sources WHERE id = ?").run(id));
    }
  }
  return found;
}

/** Deflates a few sources, and says whether there may be more. */
export async function deflateSome(root: string): Promise<boolean> {
  const { deflateSync } = await import("fflate");
  const query = "SELECT id, data FROM sources WHERE deflated = 0 LIMIT 24";
  const rows = (readState(root, (database) => database.query(query).values()) ?? []) as [string, Uint8Array][];
  if (rows.length === 0) return false;
  const deflated = rows.map(([id, data]) => [deflateSync(data, { level: 1 }), id] as const);
  changeState(root, (database) => {
    const update = database.query("UPDATE sources SET deflated = 1, data = ? WHERE id = ?");
    for (const row of deflated) update.run(...row);
  });
  return true;
}
