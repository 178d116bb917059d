// Times Precedent and its peers on one project, taking turns, and tabulates the result.

import { figure, table } from "../markdown.ts";
import type { Files } from "../tree.ts";
import { linesOfRust } from "./crates.ts";
import { Lab, type Setup } from "./lab.ts";
import { median, percentile95 } from "./statistics.ts";
import { type Row, SUITES, type Suite, type Timing } from "./suites.ts";
import { usageOf } from "./watcher.ts";

export const ROW_NAMES = SUITES.flatMap((suite) => suite.rows.map((row) => row.name));

const HEADER = ["Operation", "Precedent", "jscpd", "dupehound", "Times faster", "Target", "Met"];
/** Beyond these lines, memory may grow as fast as the project. */
const WATCHER_BUDGET = { megabytes: 200, lines: 200_000 };
const IDLE_MS = 10_000;

export async function compare(setup: Setup, files: Files, rowNames: string[], runs: number): Promise<string> {
  const lines: string[][] = [];
  const watcherLines: string[][] = [];
  for (const suite of SUITES) {
    const rows = suite.rows.filter((row) => rowNames.includes(row.name));
    if (rows.length === 0) continue;
    console.error(`  ${rows.map((row) => row.name).join(", ")}`);
    await using lab = new Lab(setup, files);
    await suite.open(lab);
    const samples = await takeTurns(lab, suite, [...rows.map((row) => row.time), ...Object.values(suite.peers)], runs);
    const [jscpd, dupehound] = samples.slice(rows.length);
    lines.push(...rows.map((row, at) => timingLine(row, samples[at], jscpd, dupehound)));
    if (suite.hasWatcher) watcherLines.push(...(await idleLines(lab)));
  }
  return table(HEADER, [...lines, ...watcherLines]);
}

/** One round runs every timing once, so a slow spell of the machine falls on all of them. The first is not counted. */
async function takeTurns(lab: Lab, suite: Suite, timings: Timing[], runs: number): Promise<number[][]> {
  const samples: number[][] = timings.map(() => []);
  for (let round = 0; round <= runs; round++) {
    for (const [at, time] of timings.entries()) {
      const ms = await time(lab);
      if (round > 0) samples[at].push(ms);
      // A busy watcher would take a core from whatever is timed next. Any wait also lets Ctrl-C through.
      await (suite.hasWatcher ? lab.settle() : Bun.sleep(1));
    }
  }
  return samples;
}

export function timingLine(row: Omit<Row, "time">, own: number[], jscpd: number[], dupehound?: number[]): string[] {
  const ratio = Math.min(median(jscpd), median(dupehound ?? jscpd)) / median(own);
  const times = [own, jscpd, dupehound].map((ms) => (ms ? `${shown(median(ms))} (${shown(percentile95(ms))})` : ""));
  const verdict = row.target ? [`${row.target}`, met(ratio >= row.target)] : ["", ""];
  // Rounded down, so that a near miss never reads as the target.
  return [row.title, ...times, figure(Math.floor(10 * ratio) / 10, 1), ...verdict];
}

async function idleLines(lab: Lab): Promise<string[][]> {
  const before = usageOf(lab.program);
  await Bun.sleep(IDLE_MS);
  const after = usageOf(lab.program);
  const megabytes = Math.max(before.megabytes, after.megabytes);
  const budget = WATCHER_BUDGET.megabytes * Math.max(1, linesOfRust(lab.base) / WATCHER_BUDGET.lines);
  const cpuMs = after.cpuMs - before.cpuMs;
  const line = (title: string, value: string, target: string, verdict: string): string[] => [
    title,
    value,
    "",
    "",
    "",
    target,
    verdict,
  ];
  return [
    line("Watcher, resident memory", `${figure(megabytes)} MB`, `under ${figure(budget)} MB`, met(megabytes < budget)),
    line(`Watcher, CPU time in ${IDLE_MS / 1000} idle seconds`, `${figure(cpuMs)} ms`, "none", met(cpuMs === 0)),
  ];
}

function shown(ms: number): string {
  return figure(ms, ms < 100 ? 1 : 0);
}

function met(isMet: boolean): string {
  return isMet ? "yes" : "**no**";
}
