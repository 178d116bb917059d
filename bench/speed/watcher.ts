// Observes Precedent's watcher from outside, as the operating system sees it.

import { readFileSync } from "node:fs";
import { UserError } from "../../src/base/errors.ts";
import { run } from "../process.ts";

export interface Usage {
  count: number;
  megabytes: number;
  cpuMs: number;
  isRunning: boolean;
}

/** Longer than the pauses in the watcher's background work. */
const QUIET_MS = 220;
/** Whatever takes longer than this has failed, and must not hold up the rest of the run. */
export const PATIENCE_MS = 120_000;
/** The unit of CPU time in /proc. */
const TICK_MS = 10;

/** Adds up the live processes of `program`, which is the benchmark's own copy of the binary. */
export function usageOf(program: string): Usage {
  const processes = run(["ps", "-axww", "-o", "pid=,rss=,state=,time=,command="])
    .stdout.split("\n")
    .filter((line) => line.includes(` ${program} `))
    .map((line) => line.trim().split(/\s+/));
  return {
    count: processes.length,
    megabytes: processes.reduce((sum, [, kilobytes]) => sum + Number(kilobytes) / 1024, 0),
    cpuMs: processes.reduce((sum, [pid, , , time]) => sum + cpuMsOf(pid, time), 0),
    isRunning: processes.some(([, , state]) => state.startsWith("R")),
  };
}

/** Waits until the watcher has nothing left to do. */
export async function settle(program: string): Promise<void> {
  let last = usageOf(program);
  await waitFor("the watcher never came to rest", QUIET_MS, () => {
    const before = last;
    last = usageOf(program);
    if (last.count === 0) throw new UserError("no watcher is running: see `precedent status` for its errors");
    return !last.isRunning && last.cpuMs - before.cpuMs <= TICK_MS;
  });
}

export async function awaitExit(program: string): Promise<void> {
  await waitFor("the watcher stayed after its last session ended", 20, () => usageOf(program).count === 0);
}

async function waitFor(complaint: string, everyMs: number, isDone: () => boolean): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  do {
    if (performance.now() > deadline) throw new UserError(complaint);
    await Bun.sleep(everyMs);
  } while (!isDone());
}

/** `ps` gives hundredths of a second on macOS, but whole seconds on Linux. */
function cpuMsOf(pid: string, time: string): number {
  if (process.platform !== "linux") return 1000 * time.split(":").reduce((sum, part) => 60 * sum + Number(part), 0);
  try {
    const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
    return (Number(user) + Number(system)) * TICK_MS;
  } catch {
    // It left after `ps` listed it.
    return 0;
  }
}
