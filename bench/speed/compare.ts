// Times Precedent and its peers on one project, taking turns, and tabulates the result.

import { messageOf } from "../../src/base/errors.ts";
import { figure, table } from "../markdown.ts";
import type { Sample } from "../process.ts";
import type { Lab } from "./lab.ts";
import type { PeerTiming } from "./peer-timings.ts";
import { mean, median } from "./statistics.ts";
import type { Row, Suite } from "./suites.ts";
import { usageOf } from "./watcher.ts";

export interface Effort {
  runs: number;
  /** A command is not run again once it has taken this long, with its preparations. */
  seconds: number;
}

const HEADER = ["Operation", "Runs", "Precedent", "Peers", "Times faster", "Target", "Met"];
/** With this many runs the first is not counted, since it fills the system's caches. */
const ENOUGH_RUNS = 4;
/** Where targets are judged, a quick command gets this many runs, however long its preparations take. */
const QUICK = { ms: 100, runs: 6 };
const IDLE_MS = 1000;

export class Comparison {
  private readonly samples = new Map<Row | PeerTiming, Sample[]>();
  private readonly failures = new Map<Row | PeerTiming, string>();

  constructor(
    private readonly lab: Lab,
    private readonly effort: Effort,
    private readonly hasTargets: boolean,
  ) {}

  /** Of the named rows. A peer's command is timed once for all rows and tables, in turns with the first that needs it. */
  async tableOf(suites: Suite[], names: string[]): Promise<string> {
    const lines: string[][] = [];
    const remarks: string[] = [];
    for (const suite of suites) {
      const rows = suite.rows.filter((row) => names.includes(row.name));
      if (rows.length === 0) continue;
      console.error(`  ${(performance.now() / 1000).toFixed(0)} s: ${rows.map((row) => row.name).join(", ")}`);
      const peers = [...new Set(rows.flatMap((row) => this.peersOf(row).map(([, peer]) => peer)))];
      const untimed = peers.filter((peer) => !this.samples.has(peer));
      this.lab.restore();
      for (const peer of untimed) await this.attempt(peer, async () => peer.prepare?.(this.lab));
      await suite.open?.(this.lab);
      await this.takeTurns([...rows, ...untimed]);
      lines.push(...rows.map((row) => this.lineOf(row)));
      if (suite.hasWatcher) remarks.push(await this.watcherRemark(rows));
      await suite.close?.(this.lab);
    }
    return [table(HEADER, lines), ...remarks].join("\n\n");
  }

  /** One round runs every command once, so a slow spell of the machine falls on all of them. */
  private async takeTurns(timings: (Row | PeerTiming)[]): Promise<void> {
    const spentMs = timings.map(() => 0);
    for (let round = 0; round <= this.effort.runs; round++) {
      for (const [at, timing] of timings.entries()) {
        const samples = this.samples.getOrInsert(timing, []);
        const needsMore =
          "target" in timing && this.hasTargets && samples.length < QUICK.runs && (samples.at(-1)?.ms ?? 0) < QUICK.ms;
        if ((spentMs[at] >= 1000 * this.effort.seconds && !needsMore) || this.failures.has(timing)) continue;
        const began = performance.now();
        await this.attempt(timing, async () => samples.push(await timing.time(this.lab)));
        spentMs[at] += performance.now() - began;
        // Any wait lets Ctrl-C through.
        await Bun.sleep(1);
      }
    }
  }

  /** A command that fails says why in its row, sets the exit code, and leaves the others to be timed. */
  private async attempt(timing: Row | PeerTiming, work: () => Promise<unknown>): Promise<void> {
    await work().catch((error: unknown) => {
      process.exitCode = 1;
      this.failures.set(timing, `**failed:** ${messageOf(error).replace(/[\s|]+/g, " ")}`);
    });
  }

  private peersOf({ peers = {} }: Row): [string, PeerTiming][] {
    return Object.entries(peers).filter(([, peer]) => peer.suits?.(this.lab) ?? true);
  }

  private lineOf(row: Row): string[] {
    const peers = this.peersOf(row);
    const failure = [row, ...peers.map(([, peer]) => peer)].map((timing) => this.failures.get(timing)).find(Boolean);
    if (failure) return [row.title, "", failure, "", "", "", ""];
    const counted = (timing: Row | PeerTiming): Sample[] => {
      const all = this.samples.get(timing) as Sample[];
      return all.length >= ENOUGH_RUNS ? all.slice(1) : all;
    };
    const target = typeof row.target === "object" ? row.target[this.lab.language] : row.target;
    const theirs = Object.fromEntries(peers.map(([name, peer]) => [name, counted(peer)]));
    return timingLine(row.title, this.hasTargets ? target : undefined, counted(row), theirs);
  }

  private async watcherRemark(rows: Row[]): Promise<string> {
    const before = usageOf(this.lab.program);
    await Bun.sleep(IDLE_MS);
    const { megabytes, cpuMs } = usageOf(this.lab.program);
    const idle = `${figure(cpuMs - before.cpuMs)} ms of CPU in an idle second`;
    return `The watcher after ${rows.map(({ name }) => name).join(", ")}: ${figure(megabytes)} MB resident, ${idle}.`;
  }
}

export function timingLine(
  title: string,
  target: number | undefined,
  own: Sample[],
  peers: Record<string, Sample[]>,
): string[] {
  const theirs = Object.entries(peers).map(([name, samples]) => `${name} ${timesOf(samples)}`);
  const cells = [title, `${own.length}`, timesOf(own), theirs.join("; ")];
  if (theirs.length === 0) return [...cells, "", "", ""];
  const ratio = Math.min(...Object.values(peers).map(wallOf)) / wallOf(own);
  const verdict = target ? [`${target}`, ratio >= target ? "yes" : "**no**"] : ["", ""];
  // Rounded down, so that a near miss never reads as the target.
  return [...cells, figure(Math.floor(10 * ratio) / 10, 1), ...verdict];
}

function wallOf(samples: Sample[]): number {
  return median(samples.map(({ ms }) => ms));
}

/** The system counts a running process's CPU time in coarse ticks, which only a mean evens out. */
function timesOf(samples: Sample[]): string {
  const times = [wallOf(samples), mean(samples.map(({ cpuMs }) => cpuMs))];
  return times.map((ms) => figure(ms, ms < 100 ? 1 : 0)).join(" / ");
}
