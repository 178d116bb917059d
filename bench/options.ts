// What the two benchmark commands share on the command line.

import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { codeOf, messageOf, UserError } from "../src/base/errors.ts";

/** Runs a benchmark with a scratch folder, which is removed however it ends. Watchers leave when it goes. */
export async function runBenchmark(main: (scratch: string) => Promise<void>): Promise<void> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "precedent-bench-")));
  process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(130));
  try {
    await main(scratch);
  } catch (error) {
    if (!(error instanceof UserError) && !codeOf(error).startsWith("ERR_PARSE_ARGS")) throw error;
    console.error(`bench: ${messageOf(error)}`);
    process.exit(2);
  }
}

/** A comma-separated choice. Leaving the option out chooses everything. */
export function choose<T extends string>(option: string, given: string | undefined, known: T[]): T[] {
  const chosen = (given?.split(",") ?? known) as T[];
  const unknown = chosen.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new UserError(`--${option} has no "${unknown}": choose from ${known.join(", ")}`);
  return known.filter((name) => chosen.includes(name));
}

export function wholeNumber(option: string, given: string, least: number): number {
  if (!/^\d+$/.test(given) || Number(given) < least) {
    throw new UserError(`--${option} takes a whole number of at least ${least}, not "${given}"`);
  }
  return Number(given);
}

export function precedentProgram(given: string | undefined): string {
  const path = resolve(given ?? process.env.PRECEDENT_PROGRAM ?? join(import.meta.dir, "../dist/precedent"));
  if (!existsSync(path)) throw new UserError(`${path} does not exist: run \`bun run build\` first`);
  return path;
}
