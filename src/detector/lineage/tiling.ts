// Covers present code with runs of terms from the baseline, longest first. Each old term is used once.

import { addTo } from "../../base/arrays.ts";
import { hashRange } from "../../base/hash.ts";
import type { Site } from "../../code/unit.ts";

/** A unit, and which of its terms are not yet accounted for (1, counted from the unit's first). */
export interface Coverage {
  site: Site;
  open: Uint8Array;
}

export interface Tile {
  old: Coverage;
  oldAt: number;
  now: Coverage;
  nowAt: number;
  length: number;
}

/** Long runs are laid first, so that a chance likeness cannot use up the terms of a real move. */
const PASSES = [32, 10];
const MOST_TRIES = 24;

export function uncovered(site: Site): Coverage {
  return { site, open: new Uint8Array(site.unit.to - site.unit.from).fill(1) };
}

function wordsOf({ site: { file, unit } }: Coverage): Int32Array {
  return file.syntax.words.subarray(unit.from, unit.to);
}

/** Marks the tile's terms on both sides: 0 lays it, 1 takes it up again. */
export function mark({ old, oldAt, now, nowAt, length }: Tile, open: 0 | 1): void {
  old.open.fill(open, oldAt, oldAt + length);
  now.open.fill(open, nowAt, nowAt + length);
}

/** Lays the common start and end of two versions of one unit. */
export function tileEnds(old: Coverage, now: Coverage): void {
  const oldWords = wordsOf(old);
  const words = wordsOf(now);
  const most = Math.min(oldWords.length, words.length);
  let head = 0;
  while (head < most && oldWords[head] === words[head]) head++;
  let tail = 0;
  while (head + tail < most && oldWords[oldWords.length - 1 - tail] === words[words.length - 1 - tail]) tail++;
  mark({ old, oldAt: 0, now, nowAt: 0, length: head }, 0);
  mark({ old, oldAt: oldWords.length - tail, now, nowAt: words.length - tail, length: tail }, 0);
}

/** Earlier `presents` are served first. */
export function tile(olds: Coverage[], presents: Coverage[], shortest: number): Tile[] {
  const tiles: Tile[] = [];
  const oldWords = olds.map(wordsOf);
  for (const length of [...PASSES, shortest]) {
    // Pairs of numbers: which old unit, and where in it. Reversed, so that used-up starts drop off the end.
    const starts = new Map<number, number[]>();
    for (let index = olds.length - 1; index >= 0; index--) {
      const { open } = olds[index];
      for (let at = open.length - 1, ahead = 0; at >= 0; at--) {
        ahead = open[at] === 1 ? ahead + 1 : 0;
        if (ahead < length) continue;
        const key = hashRange(oldWords[index], at, at + length);
        addTo(starts, key, index);
        addTo(starts, key, at);
      }
    }
    if (starts.size === 0) continue;
    for (const now of presents) {
      const words = wordsOf(now);
      for (let at = 0; at + length <= words.length; at++) {
        const places = now.open[at] === 1 ? starts.get(hashRange(words, at, at + length)) : undefined;
        if (!places) continue;
        while (places.length > 0 && olds[places[places.length - 2]].open[places[places.length - 1]] === 0)
          places.length -= 2;
        let best: Tile | undefined;
        for (let place = places.length - 2; place >= Math.max(0, places.length - 2 * MOST_TRIES); place -= 2) {
          const old = olds[places[place]];
          const source = oldWords[places[place]];
          const oldAt = places[place + 1];
          let run = 0;
          while (now.open[at + run] === 1 && old.open[oldAt + run] === 1 && words[at + run] === source[oldAt + run])
            run++;
          if (run >= length && run > (best?.length ?? 0)) best = { old, oldAt, now, nowAt: at, length: run };
        }
        if (!best) continue;
        mark(best, 0);
        tiles.push(best);
      }
    }
  }
  return tiles;
}
