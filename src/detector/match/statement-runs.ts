// Trims a stretch of matched terms to whole statements.

import { COLUMNS, Column, Flag } from "../../code/statements.ts";
import type { Site, Span, Unit } from "../../code/unit.ts";
import { RangeIndex } from "./range-index.ts";

export interface Block extends Span {
  /** The flags of its statements, together. */
  flags: number;
}

/**
 * The run of sibling statements with the highest gain, within the terms from `from` up to `to`.
 * `gainBefore[n]` is the total gain of the first n of those terms.
 */
export function bestRun(site: Site, from: number, to: number, gainBefore: Float32Array): Block | undefined {
  const table = site.file.syntax.statements;
  let best = 0;
  let bestFirst = -1;
  let bestLast = -1;
  let first = -1;
  let last = -1;
  let gain = 0;
  for (const row of rowsWithin(site, from, to)) {
    const at = row * COLUMNS;
    if (row !== last + 1 || gain <= 0 || table[at + Column.Flags] & Flag.First) {
      first = row;
      gain = 0;
    }
    last = row;
    gain += gainBefore[table[at + Column.To] - from] - gainBefore[table[at + Column.From] - from];
    if (gain > best) {
      best = gain;
      bestFirst = first;
      bestLast = row;
    }
  }
  return bestFirst < 0 ? undefined : blockOfRows(site, bestFirst, bestLast);
}

export function blockOfRows({ file }: Site, first: number, last: number): Block {
  const table = file.syntax.statements;
  let flags = 0;
  for (let row = first; row <= last; row++) flags |= table[row * COLUMNS + Column.Flags];
  const head = first * COLUMNS;
  const tail = last * COLUMNS;
  return {
    from: table[head + Column.From],
    to: table[tail + Column.To],
    startByte: table[head + Column.StartByte],
    endByte: table[tail + Column.EndByte],
    startLine: table[head + Column.StartLine],
    endLine: table[tail + Column.EndLine],
    flags,
  };
}

/** A function with more statements than this is not read from the top for each block. */
const LONG_FUNCTION = 400;
const rowIndexes = new WeakMap<Unit, RangeIndex>();

/** Ascending. */
function rowsWithin({ file, unit }: Site, from: number, to: number): number[] {
  const table = file.syntax.statements;
  const rows: number[] = [];
  if (unit.endStatement - unit.firstStatement <= LONG_FUNCTION) {
    for (let row = unit.firstStatement; row < unit.endStatement; row++)
      if (isWithin(table, row, from, to)) rows.push(row);
    return rows;
  }
  let index = rowIndexes.get(unit);
  if (!index) {
    index = new RangeIndex();
    for (let row = unit.firstStatement; row < unit.endStatement; row++) {
      const start = table[row * COLUMNS + Column.From];
      index.add(row, start, start);
    }
    rowIndexes.set(unit, index);
  }
  return index.near(from, to).filter((row) => isWithin(table, row, from, to));
}

function isWithin(table: Int32Array, row: number, from: number, to: number): boolean {
  return table[row * COLUMNS + Column.From] >= from && table[row * COLUMNS + Column.To] <= to;
}
