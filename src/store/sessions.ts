// Sessions, as they are stored.

import type { Database } from "bun:sqlite";
import { LIMITS } from "../../config/limits.ts";
import { NoBaseline } from "../base/errors.ts";
import { shellWord } from "../base/text.ts";
import type { Mark } from "../project/history.ts";
import { addSources, keepSources, type Sources } from "./sources.ts";
import { changeState, readState } from "./state.ts";

export interface Baseline {
  /** Paths and content ids. */
  files: [string, string][];
  /** The files when the session was suspended, while it is. */
  suspendedFiles?: [string, string][];
  /** What the settings left out, which therefore was not recorded. */
  exclude: string[];
  /** The names of the languages whose files were recorded. */
  languages: string[];
  mark: Mark | undefined;
}

/** What the hooks remember. */
export interface Memory {
  /** The text of each copy that the agent was told of. Text, because hashes of it may change with a release. */
  told: string[];
  /** The same for told copies that have left the tree since. */
  gone: string[];
  /** One line for each finding that was untold when the session was suspended. */
  untold: string[];
}

export interface Session {
  name: string;
  used: number;
  isSuspended: boolean;
  /** Changes whenever the baseline does. */
  sum: string;
  baseline: Baseline;
  memory: Memory;
}

/** Baselines that do not name their languages were stored when there was only this one. */
const FIRST_BASELINES: Partial<Baseline> = { languages: ["rust"] };

interface Row {
  used: number;
  suspended: number;
  sum: string;
  memory: string;
}

export function damagedBaseline(name: string): NoBaseline {
  const flag = `--session ${shellWord(name)}`;
  return new NoBaseline(
    `the baseline of session \`${name}\` is damaged; run \`precedent end ${flag}\`, then \`precedent start ${flag}\``,
  );
}

/** `known` is an earlier answer, whose baseline is reused if it is still the same. */
export function readSession(root: string, name: string, known?: Session): Session | undefined {
  return readState(root, (database) => sessionIn(database, name, known));
}

export function listSessions(root: string): { name: string; used: number; isSuspended: boolean }[] {
  const query = "SELECT name, used, suspended FROM sessions ORDER BY used DESC, name";
  const rows = (readState(root, (database) => database.query(query).values()) ?? []) as [string, number, number][];
  return rows.map(([name, used, suspended]) => ({ name, used, isSuspended: suspended === 1 }));
}

/** Stores the baseline unless another process got there first: `previous` is the session that it builds on, if any. */
export function saveBaseline(
  root: string,
  name: string,
  baseline: Baseline,
  sources: Sources,
  previous: Session | undefined,
): void {
  const text = JSON.stringify(baseline);
  changeState(root, (database) => {
    const stored = database.query<Row, [string]>("SELECT sum FROM sessions WHERE name = ?").get(name);
    if (stored && stored.sum !== previous?.sum) return;
    const memory = JSON.stringify(previous?.memory ?? { told: [], gone: [], untold: [] });
    addSources(database, sources);
    database
      .query("INSERT OR REPLACE INTO sessions VALUES (?, ?, ?, ?, ?, ?)")
      .run(name, Date.now(), Number(baseline.suspendedFiles !== undefined), sumOf(text), memory, text);
    const expired = database
      .query(
        "DELETE FROM sessions WHERE used < ? OR name IN (SELECT name FROM sessions ORDER BY used DESC LIMIT -1 OFFSET ?)",
      )
      .run(Date.now() - LIMITS.sessionAgeMs, LIMITS.sessionsPerProject);
    if (expired.changes > 0 || previous) dropUnusedSources(database);
  });
}

/** False if the memory is no longer `from`: another stop was quicker, and has spoken already. */
export function replaceMemory(root: string, name: string, from: Memory, to: Memory, waitMs?: number): boolean {
  const update = "UPDATE sessions SET memory = ?, used = ? WHERE name = ? AND memory = ?";
  const values = [JSON.stringify(to), Date.now(), name, JSON.stringify(from)];
  return changeState(root, (database) => database.query(update).run(...values).changes > 0, waitMs);
}

/** Says whether there was one. */
export function removeSession(root: string, name: string): boolean {
  if (!listSessions(root).some((session) => session.name === name)) return false;
  changeState(root, (database) => {
    // Its own sources stay until the next session ends, which most likely starts from the same ones.
    dropUnusedSources(database);
    database.query("DELETE FROM sessions WHERE name = ?").run(name);
  });
  return true;
}

function sessionIn(database: Database, name: string, known: Session | undefined): Session | undefined {
  const query =
    "SELECT used, suspended, sum, memory, iif(sum = ?, NULL, baseline) AS text FROM sessions WHERE name = ?";
  const row = database.query<Row & { text: string | null }, [string, string]>(query).get(known?.sum ?? "", name);
  if (!row) return undefined;
  try {
    if (row.text !== null && sumOf(row.text) !== row.sum) throw new Error("wrong checksum");
    const baseline =
      row.text === null && known ? known.baseline : { ...FIRST_BASELINES, ...JSON.parse(row.text ?? "") };
    return {
      name,
      used: row.used,
      isSuspended: row.suspended === 1,
      sum: row.sum,
      baseline,
      memory: JSON.parse(row.memory),
    };
  } catch {
    throw damagedBaseline(name);
  }
}

function dropUnusedSources(database: Database): void {
  const ids = new Set<string>();
  for (const [text, sum] of database.query("SELECT baseline, sum FROM sessions").values() as string[][]) {
    if (sumOf(text) !== sum) continue;
    const { files, suspendedFiles = [] } = JSON.parse(text) as Baseline;
    for (const [, id] of [...files, ...suspendedFiles]) ids.add(id);
  }
  keepSources(database, ids);
}

function sumOf(text: string): string {
  return Bun.hash.xxHash64(text).toString(36);
}
