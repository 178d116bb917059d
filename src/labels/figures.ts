// How the labelling commands print their figures.

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

export function decimal(value: number | null): string {
  return value === null ? "undefined" : value.toFixed(2);
}

/** Aligns cells in columns, two spaces apart. */
export function columns(rows: string[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => Bun.stringWidth(row[column]))));
  const padded = (cell: string, column: number): string => cell + " ".repeat(widths[column] - Bun.stringWidth(cell));
  return rows.map((row) => row.map(padded).join("  ").trimEnd());
}
