// What the terminal can show: colour, width, and progress on stderr.

import { fstatSync, writeSync } from "node:fs";
import type { OnProgress } from "../base/progress.ts";

export interface ProgressMeter {
  update: OnProgress;
  finish(): void;
}

const STDOUT = 1;
const STDERR = 2;
/** Work that ends sooner shows no progress, so that quick commands do not flicker. */
const QUIET_MS = 250;
const REDRAW_MS = 80;
const CLEAR_LINE = "\r\x1b[K";

/** One line on stderr that rewrites itself, and is wiped at the end. Silent off a terminal. */
export function progressMeter(label: string): ProgressMeter {
  let nextDraw = performance.now() + QUIET_MS;
  let isDrawn = false;
  return {
    update(done: number, total: number, stage: string = label): void {
      if (performance.now() < nextDraw) return;
      nextDraw = performance.now() + REDRAW_MS;
      if (!takesEscapes(STDERR)) return;
      const line = total > 0 ? `${stage} ${Math.floor((100 * done) / total)}% (${done}/${total})` : stage;
      // A line that wraps cannot be rewritten.
      writeSync(STDERR, CLEAR_LINE + Bun.sliceAnsi(line, 0, (process.stderr.columns || 80) - 1));
      isDrawn = true;
    },
    finish(): void {
      if (isDrawn) writeSync(STDERR, CLEAR_LINE);
      isDrawn = false;
    },
  };
}

/** Runs `work` with a meter, which is wiped before any error is printed. */
export async function withProgress<T>(
  label: string,
  work: (update: ProgressMeter["update"]) => Promise<T>,
): Promise<T> {
  const meter = progressMeter(label);
  try {
    return await work(meter.update);
  } finally {
    meter.finish();
  }
}

export function stdoutIsTerminal(): boolean {
  return isTerminal(STDOUT);
}

/** NO_COLOR turns colour off, and FORCE_COLOR turns it on in a pipe. */
export function wantsColour(): boolean {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : takesEscapes(STDOUT);
}

/** In columns; undefined in a pipe, unless COLUMNS says. */
export function outputWidth(): number | undefined {
  const asked = Math.floor(Number(process.env.COLUMNS));
  if (asked > 0) return asked;
  return (isTerminal(STDOUT) && process.stdout.columns) || undefined;
}

function takesEscapes(descriptor: number): boolean {
  return process.env.TERM !== "dumb" && isTerminal(descriptor);
}

function isTerminal(descriptor: number): boolean {
  // node:tty takes milliseconds to load, which a pipe or a file need not pay.
  return fstatSync(descriptor).isCharacterDevice() && process.getBuiltinModule("node:tty").isatty(descriptor);
}
