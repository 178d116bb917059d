// Covers present code with runs of terms from the baseline, longest first. Each old term is used once.

import type { Site, SourceFile } from "../../code/unit.ts";
import { forEachRun, NO_START, type OpenTerms, RunStarts, strideFor } from "./run-starts.ts";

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
/** No further start is tried after a run of this length. Only code that repeats itself has several. */
const LONG_ENOUGH = 500;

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

export function countOpen(open: Uint8Array, from: number = 0, to: number = open.length): number {
  let count = 0;
  for (let at = from; at < to; at++) count += open[at];
  return count;
}

/** Earlier `presents` are served first. */
export function tile(olds: Coverage[], presents: Coverage[], shortest: number): Tile[] {
  const tiles: Tile[] = [];
  for (const length of [...PASSES, shortest]) {
    const wanting = presents.filter(({ open }) => open.length >= length && open.includes(1));
    const { sources, startCount } = sourcesAmong(wanting.length > 0 ? olds : [], length);
    if (sources.length === 0) continue;
    const starts = new RunStarts(sources, length, startCount);
    for (const now of wanting) {
      const words = wordsOf(now);
      forEachRun(words, now.open, length, (at, hash) => {
        const first = starts.first(hash);
        const best = first === NO_START ? undefined : longestTile(sources, starts, first, now, words, at);
        if (!best || best.length < length) return;
        mark(best, 0);
        tiles.push(best);
      });
    }
  }
  return tiles;
}

interface Source extends OpenTerms {
  coverage: Coverage;
}

/** The old units that have enough terms left, and at most how many starts they give. */
function sourcesAmong(olds: Coverage[], length: number): { sources: Source[]; startCount: number } {
  const counts = olds.map(({ open }) => (open.length < length ? 0 : countOpen(open)));
  const byFile = new Map<SourceFile, number>();
  for (const [at, { site }] of olds.entries()) byFile.set(site.file, (byFile.get(site.file) ?? 0) + counts[at]);
  const sources: Source[] = [];
  let startCount = 0;
  for (const [at, coverage] of olds.entries()) {
    if (counts[at] < length) continue;
    const stride = strideFor(byFile.get(coverage.site.file) as number);
    sources.push({ coverage, words: wordsOf(coverage), open: coverage.open, stride });
    startCount += Math.ceil(counts[at] / stride);
  }
  return { sources, startCount };
}

function longestTile(
  sources: Source[],
  starts: RunStarts,
  first: number,
  now: Coverage,
  words: Int32Array,
  at: number,
): Tile | undefined {
  let best: Tile | undefined;
  for (let start = first, tries = 0; start !== NO_START && tries < MOST_TRIES; start = starts.next[start], tries++) {
    const source = sources[starts.units[start]];
    const oldAt = starts.positions[start];
    const ahead = agreement(now.open, words, at, source, oldAt, 1);
    const behind = source.stride > 1 && ahead > 0 ? agreement(now.open, words, at - 1, source, oldAt - 1, -1) : 0;
    const length = behind + ahead;
    if (length > (best?.length ?? 0))
      best = { old: source.coverage, oldAt: oldAt - behind, now, nowAt: at - behind, length };
    if (length >= LONG_ENOUGH) break;
  }
  return best;
}

/** How many terms are open and equal on both sides, from these positions on in the direction of `step`. */
function agreement(
  open: Uint8Array,
  words: Int32Array,
  from: number,
  old: Source,
  oldFrom: number,
  step: 1 | -1,
): number {
  const most = step > 0 ? Math.min(words.length - from, old.words.length - oldFrom) : Math.min(from, oldFrom) + 1;
  let count = 0;
  for (let at = from, oldAt = oldFrom; count < most; at += step, oldAt += step, count++)
    if (open[at] === 0 || old.open[oldAt] === 0 || words[at] !== old.words[oldAt]) break;
  return count;
}
