// Brings a state file from each earlier format to the next.

import type { Database } from "bun:sqlite";
import { parseJson } from "../base/json.ts";

/** By the format that each starts from. */
export const MIGRATIONS: Record<number, (database: Database) => void> = { 1: fromFirstRelease };

/** Baselines get a table of their own, so that a stop writes only a short row. Told copies become objects. */
function fromFirstRelease(database: Database): void {
  database.run(`
    CREATE TABLE baselines (name TEXT PRIMARY KEY, baseline TEXT NOT NULL);
    INSERT INTO baselines SELECT name, baseline FROM sessions;
    ALTER TABLE sessions DROP COLUMN baseline`);
  for (const [name, text] of database.query("SELECT name, memory FROM sessions").values() as string[][]) {
    const { told, gone, untold } = (parseJson(text) ?? {}) as Record<string, unknown>;
    // One that is damaged stays so, and is found out when it is read.
    if (!Array.isArray(told) || !Array.isArray(gone)) continue;
    const memory = { told: told.map((text) => ({ text })), gone: gone.map((text) => ({ text })), untold };
    database.query("UPDATE sessions SET memory = ? WHERE name = ?").run(JSON.stringify(memory), name);
  }
}
