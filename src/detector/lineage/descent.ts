// Traces present units to one baseline: which terms were there, and which unit each descends from.

import { BOUNDS } from "../../../config/bounds.ts";
import { LINEAGE } from "../../../config/detection.ts";
import { addTo } from "../../base/arrays.ts";
import { COLUMNS, Column } from "../../code/statements.ts";
import type { Site, SourceFile } from "../../code/unit.ts";
import { sizeOf } from "../match/corpus.ts";
import { type Coverage, countOpen, mark, type Tile, tile, tileEnds, uncovered } from "./tiling.ts";

export interface Descent {
  /** 1 for each term, counted from the unit's first, that the baseline does not account for. */
  fresh: Uint8Array;
  ancestor: Site | undefined;
  /** The baseline had a unit of this name in this place, whatever became of its code. */
  hadPlace: boolean;
}

type KeyOf = (site: Site) => string | number;

const nameOf: KeyOf = ({ unit }) => `${unit.kind} ${unit.owner} ${unit.contract} ${unit.name}`;
const placeOf: KeyOf = (site) => `${site.file.path} ${site.unit.scopes} ${site.unit.within} ${nameOf(site)}`;
const samePlaceAndCode: KeyOf = (site) => `${placeOf(site)} ${site.unit.hash}`;
const sameNameAndCode: KeyOf = (site) => `${nameOf(site)} ${site.unit.hash}`;
const sameFileAndShape: KeyOf = ({ file, unit }) =>
  `${file.path} ${Bun.hash(file.syntax.kinds.subarray(unit.from, unit.to))}`;
const sameCode: KeyOf = ({ unit }) => unit.hash;

/** Several units of one name are rare outside generated tables; only this many are tried. */
const MOST_NAMESAKES = 8;
/** In one round, the attempts for the units of one file may read this many terms. Each costs a few more to set up. */
const MOST_ATTEMPTED = 600_000;
const ATTEMPT_COST = 60;
/** Each insertion that is placed on statement bounds reads its whole unit. This many terms are read for that. */
const MOST_SLID = 20_000_000;

/**
 * `olds` and `presents` are the units of the files that differ. Where several could descend from one old unit, the
 * earliest in `presents` does. Present units that are missing from the answer are wholly old.
 */
export function trace(olds: Site[], presents: Site[]): Map<Site, Descent> {
  const tracing: Tracing = {
    olds: new Set(olds),
    presents: new Set(presents),
    coverages: new Map(),
    ancestors: new Map(),
  };
  pairIdentical(tracing, samePlaceAndCode);
  pairSimilar(tracing, placeOf, Math.max);
  pairIdentical(tracing, sameNameAndCode);
  pairIdentical(tracing, sameCode);
  // A function that grew or shrank a lot is still itself, unless its old code has turned up whole elsewhere.
  pairSimilar(tracing, placeOf, Math.min);
  pairSimilar(tracing, nameOf, Math.max);
  for (const site of [...tracing.olds, ...tracing.presents]) tracing.coverages.set(site, uncovered(site));
  const coveragesOf = (sites: Site[]): Coverage[] => sites.flatMap((site) => tracing.coverages.get(site) ?? []);
  const changed = coveragesOf(presents).filter(({ site }) => site.unit.kind !== "stray");
  followMoves(tracing, coveragesOf(olds), changed);
  for (const keyOf of [placeOf, sameFileAndShape]) noteSuccessors(tracing, keyOf);
  const places = new Set(olds.map(placeOf));
  return new Map(
    changed.map((coverage) => [
      coverage.site,
      {
        fresh: tidied(coverage),
        ancestor: tracing.ancestors.get(coverage.site),
        hadPlace: places.has(placeOf(coverage.site)),
      },
    ]),
  );
}

interface Tracing {
  /** Those without a descendant or an ancestor so far. */
  olds: Set<Site>;
  presents: Set<Site>;
  coverages: Map<Site, Coverage>;
  ancestors: Map<Site, Site>;
}

function byKey(sites: Set<Site>, keyOf: KeyOf): Map<string | number, Site[]> {
  const index = new Map<string | number, Site[]>();
  for (const site of sites) addTo(index, keyOf(site), site);
  return index;
}

function pairIdentical({ olds, presents }: Tracing, keyOf: KeyOf): void {
  const index = byKey(olds, keyOf);
  for (const present of presents) {
    const old = index.get(keyOf(present))?.pop();
    if (!old) continue;
    olds.delete(old);
    presents.delete(present);
  }
}

/** `size` picks which of the two lengths the kept terms are measured against. */
function pairSimilar({ olds, presents, coverages, ancestors }: Tracing, keyOf: KeyOf, size: typeof Math.min): void {
  const index = byKey(olds, keyOf);
  const attempted = new Map<SourceFile, number>();
  const isAffordable = (old: Site, { file, unit }: Site): boolean => {
    const spent = attempted.get(file) ?? 0;
    attempted.set(file, spent + ATTEMPT_COST + Math.min(BOUNDS.termsPerFile, sizeOf(old.unit) + sizeOf(unit)));
    return spent < MOST_ATTEMPTED;
  };
  for (const present of presents) {
    const namesakes = index.get(keyOf(present)) ?? [];
    const tried = namesakes.slice(0, MOST_NAMESAKES).filter((old) => isAffordable(old, present));
    const attempts = tried.map((old) => attempt(old, present));
    const best = attempts.sort((a, b) => b.kept - a.kept)[0];
    if (!best || best.kept < (1 - LINEAGE.newShare) * size(best.old.open.length, best.now.open.length)) continue;
    namesakes.splice(namesakes.indexOf(best.old.site), 1);
    olds.delete(best.old.site);
    presents.delete(present);
    coverages.set(best.old.site, best.old).set(present, best.now);
    ancestors.set(present, best.old.site);
  }
}

/** A unit that took another's place, rewritten or with every name changed, has that ancestor though its code is new. */
function noteSuccessors({ olds, presents, ancestors }: Tracing, keyOf: KeyOf): void {
  const claimed = new Set(ancestors.values());
  const index = byKey(olds.difference(claimed), keyOf);
  for (const present of presents) {
    const old = ancestors.has(present) ? undefined : index.get(keyOf(present))?.pop();
    if (old) ancestors.set(present, old);
  }
}

function attempt(oldSite: Site, present: Site): { old: Coverage; now: Coverage; kept: number } {
  const old = uncovered(oldSite);
  const now = uncovered(present);
  tileEnds(old, now);
  tile([old], [now], LINEAGE.runInPlace);
  return { old, now, kept: now.open.length - countOpen(now.open) };
}

/** Lets what vanished anywhere account for what appeared anywhere: moves, renames, extracted and inlined helpers. */
function followMoves(tracing: Tracing, olds: Coverage[], presents: Coverage[]): void {
  // A unit that moved as a whole claims its terms before a paste of some of them can.
  const orphans = presents.filter(({ site }) => tracing.presents.has(site));
  for (const tiles of bySource(tile(olds, orphans, LINEAGE.runMoved))) {
    const [{ old, now }] = tiles;
    if (lengthOf(tiles) >= (1 - LINEAGE.newShare) * now.open.length) tracing.ancestors.set(now.site, old.site);
    else for (const laid of tiles) mark(laid, 1);
  }
  for (const tiles of bySource(tile(olds, presents, LINEAGE.runMoved))) {
    if (lengthOf(tiles) < LINEAGE.movedTerms) for (const laid of tiles) mark(laid, 1);
  }
}

/** One list for each pair of a present and an old unit. */
function bySource(tiles: Tile[]): Tile[][] {
  const byPresent = [...Map.groupBy(tiles, ({ now }) => now).values()];
  return byPresent.flatMap((own) => [...Map.groupBy(own, ({ old }) => old).values()]);
}

function lengthOf(tiles: Tile[]): number {
  return tiles.reduce((sum, { length }) => sum + length, 0);
}

/** Small edits inside old code are old. And an insertion is placed on statement bounds, where that fits as well. */
function tidied({ site, open }: Coverage): Uint8Array {
  let slides = MOST_SLID / open.length;
  for (let start = open.indexOf(1); start >= 0; ) {
    const closed = open.indexOf(0, start);
    const end = closed < 0 ? open.length : closed;
    const slide = end - start <= LINEAGE.editLength || --slides < 0 ? 0 : slideToStatements(site, open, start, end);
    if (end - start < open.length) open.fill(0, start, end);
    if (end - start > LINEAGE.editLength) open.fill(1, start + slide, end + slide);
    start = open.indexOf(1, end + Math.max(0, slide));
  }
  return open;
}

/** Code inserted next to code that begins or ends the same way can be cut out at several offsets. */
function slideToStatements({ file, unit }: Site, open: Uint8Array, start: number, end: number): number {
  const words = file.syntax.words.subarray(unit.from, unit.to);
  let left = 0;
  while (open[start + left - 1] === 0 && words[start + left - 1] === words[end + left - 1]) left--;
  let right = 0;
  while (open[end + right] === 0 && words[start + right] === words[end + right]) right++;
  if (left === right) return 0;
  const table = file.syntax.statements;
  // For each offset, the lengths of the statements that begin and that end there.
  const opening = new Int32Array(right - left + 1);
  const closing = new Int32Array(right - left + 1);
  for (let at = unit.firstStatement * COLUMNS; at < unit.endStatement * COLUMNS; at += COLUMNS) {
    const from = table[at + Column.From] - unit.from;
    const to = table[at + Column.To] - unit.from;
    if (to - from > end - start) continue;
    if (from >= start + left && from <= start + right)
      opening[from - start - left] = Math.max(opening[from - start - left], to - from);
    if (to >= end + left && to <= end + right) closing[to - end - left] = Math.max(closing[to - end - left], to - from);
  }
  let best = 0;
  const fit = (slide: number): number => Math.min(opening[slide - left], closing[slide - left]);
  for (let slide = right; slide >= left; slide--) if (fit(slide) > fit(best)) best = slide;
  return best;
}
