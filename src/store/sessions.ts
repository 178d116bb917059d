// Sessions, as they are stored.

import type { Database } from "bun:sqlite";
import { LIMITS } from "../../config/limits.ts";
import { NoBaseline } from "../base/errors.ts";
import { shellWord } from "../base/text.ts";
import type { Mark } from "../project/history.ts";
import { BLANK_MEMORY, parseMemory, type StoredMemory, sumOf } from "./memory.ts";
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

export interface Session extends StoredMemory {
  name: string;
  used: number;
  isSuspended: boolean;
  /** Changes whenever the baseline does. */
  sum: string;
  baseline: Baseline;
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
    const stored = database.query<Row, [string]>("SELECT sum, memory FROM sessions WHERE name = ?").get(name);
    if (stored && stored.sum !== previous?.sum) return;
    addSources(database, sources);
    // A stop may have stored a note since `previous` was read.
    const isAsRead = !stored || sumOf(stored.memory) === previous?.memorySum;
    const memory = isAsRead ? JSON.stringify(previous?.memory ?? BLANK_MEMORY) : stored.memory;
    database
      .query("INSERT OR REPLACE INTO sessions VALUES (?, ?, ?, ?, ?)")
      .run(name, Date.now(), Number(baseline.suspendedFiles !== undefined), sumOf(text), memory);
    database.query("INSERT OR REPLACE INTO baselines VALUES (?, ?)").run(name, text);
    const spare = "SELECT name FROM sessions ORDER BY name = ? DESC, suspended, used DESC LIMIT -1 OFFSET ?";
    const expired = database
      .query(`DELETE FROM sessions WHERE used < ? OR name IN (${spare})`)
      .run(Date.now() - LIMITS.sessionAgeMs, name, LIMITS.sessionsPerProject);
    if (expired.changes > 0 || previous) dropUnusedSources(database);
  });
}

/** Says whether there was one. */
export function removeSession(root: string, name: string): boolean {
  if (!listSessions(root).some((session) => session.name === name)) return false;
  changeState(root, (database) => {
    // Its own sources stay until the next session ends, which most likely starts from the same ones.
    dropUnusedSources(database);
    for (const table of ["sessions", "baselines"]) database.query(`DELETE FROM ${table} WHERE name = ?`).run(name);
  });
  return true;
}

function sessionIn(database: Database, name: string, known: Session | undefined): Session | undefined {
  const query = `SELECT used, suspended, sum, memory,
    iif(sum = ?1, NULL, coalesce((SELECT baseline FROM baselines WHERE name = ?2), '')) AS text FROM sessions WHERE name = ?2`;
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
      ...parseMemory(row.memory),
    };
  } catch {
    throw damagedBaseline(name);
  }
}

function dropUnusedSources(database: Database): void {
  const ids = new Set<string>();
  database.run("DELETE FROM baselines WHERE name NOT IN (SELECT name FROM sessions)");
  const query = "SELECT baseline, sum FROM sessions JOIN baselines USING (name)";
  for (const [text, sum] of database.query(query).values() as string[][]) {
    if (sumOf(text) !== sum) continue;
    const { files, suspendedFiles = [] } = JSON.parse(text) as Baseline;
    for (const [, id] of [...files, ...suspendedFiles]) ids.add(id);
  }
  keepSources(database, ids);
}
