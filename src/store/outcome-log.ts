// What agents were told and what came of it: one file of JSON lines for each repository, which outlives its sessions
// and work trees. It holds paths and names, and no source text.

import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../config/limits.ts";
import { parseJson } from "../base/json.ts";
import type { LogEntry, Outcome } from "../code/log-entry.ts";
import { type Project, repositoryOf } from "../project/project.ts";
import { statsOf } from "../project/stamp.ts";
import { writeAtomically } from "./atomic.ts";
import { logError } from "./error-log.ts";
import { logsFolder, nameFor } from "./home.ts";
import { headOf } from "./ownership.ts";

/** A new entry, a change to one, or the end of one whose note never reached the agent. */
export type LogRecord = { key: string } & ({ entry: LogEntry } | { outcome: Outcome } | { isWithdrawn: true });

const FORMAT = 1;
const LONGEST_HEADING = 8192;

/** Never throws: the log is not worth a note. */
export function addToLog(project: Project, records: LogRecord[]): void {
  if (records.length === 0) return;
  try {
    const repository = repositoryOf(project);
    const path = logFile(repository);
    const heading = JSON.stringify({ version: FORMAT, repository });
    const size = statsOf(path)?.size;
    if (!size) writeAtomically(path, heading, { isDurable: false });
    const text = linesOf(records);
    appendFileSync(path, text);
    if ((size ?? 0) + text.length > LIMITS.outcomeLogBytes) writeAtomically(path, heading + newerHalf(path));
  } catch (error) {
    logError("log", error);
  }
}

/** Oldest first. */
export function readLog(project: Project): LogEntry[] {
  const path = logFile(repositoryOf(project));
  return statsOf(path) ? [...entriesIn(path).values()] : [];
}

/** The repository that the file is the log of. Undefined for any other file. */
export function repositoryLoggedIn(path: string): string | undefined {
  const [heading] = (headOf(path, LONGEST_HEADING)?.toString() ?? "").split("\n");
  const repository = (parseJson(heading) as { repository?: unknown } | undefined)?.repository;
  return typeof repository === "string" && logFile(repository) === path ? repository : undefined;
}

function logFile(repository: string): string {
  return join(logsFolder(), `${nameFor(repository)}.jsonl`);
}

/** The line break comes first, so that a line cut short spoils no other. */
function linesOf(records: LogRecord[]): string {
  return records.map((record) => `\n${JSON.stringify(record)}`).join("");
}

function entriesIn(path: string): Map<string, LogEntry> {
  const entries = new Map<string, LogEntry>();
  for (const line of readFileSync(path, "utf8").split("\n")) {
    const record = parseJson(line) as LogRecord | undefined;
    if (typeof record?.key !== "string") continue;
    const known = entries.get(record.key);
    if ("entry" in record) entries.set(record.key, record.entry);
    else if ("isWithdrawn" in record) entries.delete(record.key);
    else if (known) entries.set(record.key, { ...known, outcome: record.outcome });
  }
  return entries;
}

function newerHalf(path: string): string {
  const text = linesOf(Array.from(entriesIn(path), ([key, entry]) => ({ key, entry })));
  const bytes = Buffer.from(text);
  const start = bytes.indexOf("\n", Math.max(0, bytes.length - LIMITS.outcomeLogBytes / 2));
  return start < 0 ? "" : bytes.toString("utf8", start);
}
