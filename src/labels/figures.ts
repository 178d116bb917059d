// How the labelling commands print their figures.

import { padded } from "../report/style.ts";

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

export function decimal(value: number | null): string {
  return value === null ? "undefined" : value.toFixed(2);
}

/** Aligns cells in columns, two spaces apart. */
export function columns(rows: string[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => Bun.stringWidth(row[column]))));
  return rows.map((row) =>
    row
      .map((cell, column) => padded(cell, widths[column]))
      .join("  ")
      .trimEnd(),
  );
}
