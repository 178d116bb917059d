// The statement table of a file: one row for each place where a block may begin and end.
// Siblings are neighbouring rows, and their lists come in the order in which they open.

export const Column = { From: 0, To: 1, StartByte: 2, EndByte: 3, StartLine: 4, EndLine: 5, Flags: 6 } as const;
export const COLUMNS = 7;

export const Flag = {
  /** The first of its siblings. */
  First: 1,
  /** Under a `precedent: allow` comment. */
  Allowed: 2,
  /** Under a build condition inside the function. */
  Conditional: 4,
  /** A record literal. The rows of its fields follow it. */
  Literal: 8,
} as const;
