// The error log. Hooks fail open, and this is what keeps that from being unseen.

import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../config/limits.ts";
import { messageOf, UserError } from "../base/errors.ts";
import { printable } from "../base/text.ts";
import { statsOf } from "../project/stamp.ts";
import { makePrivateFolder, writeAtomically } from "./atomic.ts";
import { homeFolder } from "./home.ts";
import { headOf, opensWith } from "./ownership.ts";

const LONGEST_LINE = 600;
const HEADING = "# Precedent's error log\n";
/** The second is for a folder where the user has a file of the first name. */
const NAMES = ["errors.log", "precedent-errors.log"];
/** The first release wrote no heading, so its log is known by every line. */
const UNHEADED_ENTRY =
  /^\d{4}-\d\d-\d\dT[\d:.]{12}Z (hook|watcher|cache|filter|scorer|model pull|collecting old state|(hook in|state of) \/.*): /;

/** Undefined if every name is taken by a file that is not Precedent's. */
export function errorLogFile(): string | undefined {
  return NAMES.map((name) => join(homeFolder(), name)).find((path) => !statsOf(path) || isErrorLog(path));
}

/** Never throws. An error that nobody foresaw is followed by its stack. */
export function logError(context: string, error: unknown): void {
  try {
    makePrivateFolder(homeFolder());
    const path = errorLogFile();
    if (!path) return;
    const lines = [`${new Date().toISOString()} ${context}: ${messageOf(error)}`, ...framesOf(error)];
    const entry = lines.map((line) => `${printable(line).slice(0, LONGEST_LINE)}\n`).join("");
    const size = statsOf(path)?.size ?? 0;
    if (size + entry.length <= LIMITS.logBytes && headOf(path, HEADING.length)?.toString() === HEADING)
      appendFileSync(path, entry);
    else {
      const entries = size > 0 ? entriesOf(path) : [];
      const kept = size + entry.length > LIMITS.logBytes ? entries.slice(entries.length >> 1) : entries;
      writeAtomically(path, HEADING + kept.join("") + entry);
    }
  } catch {
    // There is nowhere left to say it.
  }
}

/** Oldest first, without their stacks. */
export function loggedErrors(): string[] {
  const path = errorLogFile();
  return path && statsOf(path) ? entriesOf(path).map((entry) => entry.slice(0, entry.indexOf("\n"))) : [];
}

function entriesOf(path: string): string[] {
  return readFileSync(path, "utf8").match(/^\d.*\n( .*\n)*/gm) ?? [];
}

function framesOf(error: unknown): string[] {
  const stack = error instanceof Error && !(error instanceof UserError) ? error.stack : undefined;
  return stack?.match(/^ +at .*/gm) ?? [];
}

function isErrorLog(path: string): boolean {
  if (opensWith(path, HEADING)) return true;
  const text = headOf(path, 2 * LIMITS.logBytes)?.toString();
  return text?.split("\n").every((line) => line === "" || UNHEADED_ENTRY.test(line)) ?? false;
}
