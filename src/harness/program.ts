// The command line that an installed file starts Precedent with.

import { realpathSync } from "node:fs";
import { basename, resolve } from "node:path";
import { SELF } from "../base/build.ts";
import { messageOf } from "../base/errors.ts";
import type { Setup } from "./file-format.ts";

/** A project's file is shared with people who keep the program elsewhere, or do not have it. */
export const SHARED_PROGRAM = ["precedent"];

/** macOS checks a new program before its first start, which takes some seconds. */
const TRIAL_MS = 15_000;

/**
 * Absolute, because a harness started from a desktop may have another PATH. A link on the PATH is preferred to its
 * target, which a package manager moves with each upgrade.
 */
export function ownProgram(): string[] {
  const onPath = Bun.which("precedent");
  return onPath && realpathSync(onPath) === process.execPath ? [resolve(onPath)] : SELF;
}

/** Whether an install can have written these words: an executable, wherever it was then, or Bun with the source. */
export function isProgram(words: unknown): words is string[] {
  if (!Array.isArray(words) || words.some((word) => typeof word !== "string")) return false;
  return words.length === 1 || (words.length === 2 && basename(words[0]) === "bun" && basename(words[1]) === "main.ts");
}

/** Runs it once, because the hooks hide every failure. Undefined if it works. */
export function problemWith({ program, hasTool }: Setup): string | undefined {
  // An earlier release has no `mcp`.
  const command = [...program, hasTool ? "mcp" : "hook", "--help"];
  const cause = failureOf(command);
  if (cause === undefined) return undefined;
  const fix = process.platform === "darwin" ? "lift its quarantine (docs/install.md), or replace" : "repair or replace";
  return `\`${command.join(" ")}\` ${cause}, so what was installed will not work: ${fix} ${Bun.which(program[0]) ?? program[0]}`;
}

function failureOf(command: string[]): string | undefined {
  try {
    const done = Bun.spawnSync(command, { stdin: "ignore", timeout: TRIAL_MS, killSignal: "SIGKILL" });
    if (done.exitedDueToTimeout) return `did not answer in ${TRIAL_MS / 1000} s`;
    if (done.signalCode) return `was killed by ${done.signalCode}`;
    if (!done.success) return `exited with ${done.exitCode}`;
    return done.stdout.includes("Usage: precedent") ? undefined : "did not answer as Precedent does";
  } catch (error) {
    return `cannot be started (${messageOf(error)})`;
  }
}
