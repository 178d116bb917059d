// How many cores the scorer may use. llama.cpp's threads spin while they wait for each other, so one thread
// more than there are free cores makes it many times slower, and the agent is often compiling meanwhile.

import { cpus } from "node:os";

/** The system counts idle time in steps of 10 ms. */
const LOOK_MS = 100;
const FRESH_MS = 2000;
/** A core that is this busy still counts as free. */
const TOLERANCE = 0.3;

let latest: { cores: number; atMs: number } | undefined;

/** At least 1. Call it only while the model is at rest. */
export async function freeCores(): Promise<number> {
  if (latest && performance.now() - latest.atMs < FRESH_MS) return latest.cores;
  const [idleBefore, beganMs] = [idleMs(), performance.now()];
  await Bun.sleep(LOOK_MS);
  const atMs = performance.now();
  latest = { cores: Math.max(1, Math.floor((idleMs() - idleBefore) / (atMs - beganMs) + TOLERANCE)), atMs };
  return latest.cores;
}

function idleMs(): number {
  return cpus().reduce((sum, cpu) => sum + cpu.times.idle, 0);
}
