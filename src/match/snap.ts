// Trims a stretch of matched terms to whole statements.

import { COLUMNS, Column, Flag, spanOfRows } from "../code/statements.ts";
import type { Site, Span } from "../code/unit.ts";

export interface Block extends Span {
  /** The flags of its statements, together; `Allowed` and `Conditional` also come from the statements around it. */
  flags: number;
}

/**
 * The run of sibling statements with the highest gain, within the terms from `from` up to `to`.
 * `gainBefore[n]` is the total gain of the first n of those terms.
 */
export function snap(site: Site, from: number, to: number, gainBefore: Float32Array): Block | undefined {
  const { file, unit } = site;
  const table = file.syntax.statements;
  let best = 0;
  let bestFirst = -1;
  let bestLast = -1;
  let first = -1;
  let gain = 0;
  for (let row = unit.firstStatement; row < unit.endStatement; row++) {
    const at = row * COLUMNS;
    const start = table[at + Column.From];
    const end = table[at + Column.To];
    if (start < from || end > to) {
      first = -1;
      continue;
    }
    if (first < 0 || gain <= 0 || table[at + Column.Flags] & Flag.First) {
      first = row;
      gain = 0;
    }
    gain += gainBefore[end - from] - gainBefore[start - from];
    if (gain > best) [best, bestFirst, bestLast] = [gain, first, row];
  }
  return bestFirst < 0 ? undefined : blockOfRows(site, bestFirst, bestLast);
}

export function blockOfRows({ file, unit }: Site, first: number, last: number): Block {
  const table = file.syntax.statements;
  const span = spanOfRows(table, first, last);
  let flags = 0;
  for (let row = unit.firstStatement; row <= last; row++) {
    const at = row * COLUMNS;
    if (row >= first) flags |= table[at + Column.Flags];
    else if (table[at + Column.From] <= span.from && table[at + Column.To] >= span.to) {
      flags |= table[at + Column.Flags] & (Flag.Allowed | Flag.Conditional);
    }
  }
  return Object.assign(span, { flags });
}
