// The statement table of a file: one row for each place where a block may begin and end.
// Siblings are neighbouring rows, and their lists come in the order in which they open.

import type { Span } from "./unit.ts";

export const Column = { From: 0, To: 1, StartByte: 2, EndByte: 3, StartLine: 4, EndLine: 5, Flags: 6 } as const;
export const COLUMNS = 7;

export const Flag = {
  /** The first of its siblings. */
  First: 1,
  /** A match arm or a field of a struct literal, which cannot be lifted out on its own. */
  Entry: 2,
  /** Under a `// precedent: allow` comment. */
  Allowed: 4,
  /** Under a `#[cfg(…)]` of its own. */
  Conditional: 8,
  /** A struct literal. The rows of its fields follow it. */
  Literal: 16,
} as const;

/** Sibling statements from row `first` to row `last`, inclusive. */
export function spanOfRows(table: Int32Array, first: number, last: number): Span {
  const head = first * COLUMNS;
  const tail = last * COLUMNS;
  return {
    from: table[head + Column.From],
    to: table[tail + Column.To],
    startByte: table[head + Column.StartByte],
    endByte: table[tail + Column.EndByte],
    startLine: table[head + Column.StartLine],
    endLine: table[tail + Column.EndLine],
  };
}
