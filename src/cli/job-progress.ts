// Progress of work that takes minutes or hours, on stderr.

import { writeSync } from "node:fs";
import { counted } from "../base/text.ts";
import { progressMeter } from "./terminal.ts";

export interface JobProgress {
  update(done: number, total: number): void;
  /** Prints a line that stays. */
  say(line: string): void;
  finish(): void;
}

const FIRST_ESTIMATE_MS = 10_000;
const ESTIMATE_MS = 120_000;

/** A meter on a terminal, and now and then a line with the time left, which a log gets too. */
export function jobProgress(label: string): JobProgress {
  const meter = progressMeter(label);
  let first: { done: number; atMs: number } | undefined;
  let dueMs = 0;
  const say = (line: string): void => {
    meter.finish();
    writeSync(2, `${line}\n`);
  };
  return {
    update(done: number, total: number): void {
      const nowMs = performance.now();
      // The rate is counted from the first result, which leaves out the start-up and what an earlier attempt did.
      if (!first && done > 0) {
        first = { done, atMs: nowMs };
        dueMs = nowMs + FIRST_ESTIMATE_MS;
      }
      if (first && nowMs >= dueMs && done > first.done + 1 && done < total) {
        const minutes = ((total - done) * (nowMs - first.atMs)) / (done - first.done) / 60_000;
        say(`${label} ${done}/${total}: about ${counted(Math.ceil(minutes), "minute")} left`);
        dueMs = nowMs + ESTIMATE_MS;
      }
      meter.update(done, total);
    },
    say,
    finish: meter.finish,
  };
}
