// Tells from a file's metadata whether it may have changed.

import { lstatSync, type Stats } from "node:fs";

/** Clocks tick coarsely, so a file written just before a look can change again and keep its times. */
const FINE_TICK_MS = 25;
const COARSE_TICK_MS = 2100;

export function statsOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Size, modification time, change time and inode. Empty for what is missing. */
export type Stamp = number[];

/** Matches nothing, so the file is read again at the next look. */
const UNSURE: Stamp = [-1];

export function stampOf(stats: Stats | undefined): Stamp {
  return stats ? [stats.size, stats.mtimeMs, stats.ctimeMs, stats.ino] : [];
}

/** `lookedAt` is a time from before the look. */
export function trustedStampOf(stats: Stats | undefined, lookedAt: number): Stamp {
  const tick = stats && stats.ctimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  return stats && stats.ctimeMs > lookedAt - tick ? UNSURE : stampOf(stats);
}

/** Whether the file has been left alone since before `time`, going by a clock that may lag by a tick. */
export function isOlderThan(stats: Stats | undefined, time: number): boolean {
  return stats !== undefined && stats.ctimeMs < time - (stats.ctimeMs % 1000 === 0 ? COARSE_TICK_MS : 0);
}

export function matches(stamp: Stamp, stats: Stats | undefined): boolean {
  if (!stats) return stamp.length === 0;
  return stamp[0] === stats.size && stamp[1] === stats.mtimeMs && stamp[2] === stats.ctimeMs && stamp[3] === stats.ino;
}
