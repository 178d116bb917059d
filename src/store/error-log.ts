// The error log. Hooks fail open, and this is what keeps that from being unseen.

import { appendFileSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../config/limits.ts";
import { messageOf } from "../base/errors.ts";
import { printable } from "../base/text.ts";
import { makePrivateFolder, writeAtomically } from "./atomic.ts";
import { homeFolder } from "./home.ts";

const LONGEST_ENTRY = 600;

function logFile(): string {
  return join(homeFolder(), "errors.log");
}

/** Never throws. */
export function logError(context: string, error: unknown): void {
  try {
    makePrivateFolder(homeFolder());
    const entry = printable(`${new Date().toISOString()} ${context}: ${messageOf(error)}`).slice(0, LONGEST_ENTRY);
    appendFileSync(logFile(), `${entry}\n`, { mode: 0o600 });
    if (statSync(logFile()).size <= LIMITS.logBytes) return;
    const entries = loggedErrors();
    writeAtomically(logFile(), `${entries.slice(entries.length >> 1).join("\n")}\n`);
  } catch {
    // There is nowhere left to say it.
  }
}

/** Oldest first. */
export function loggedErrors(): string[] {
  if (!statSync(logFile(), { throwIfNoEntry: false })) return [];
  return readFileSync(logFile(), "utf8").split("\n").filter(Boolean);
}
