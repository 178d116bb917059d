// Counts in coarse steps. One more use of a word then seldom changes a score elsewhere, so a scan can reuse the last.

/** Exact up to 8, and then one of four steps for each doubling. */
export function rounded(count: number): number {
  const dropped = Math.max(0, 29 - Math.clz32(count));
  return ((count >> dropped) << dropped) + (((1 << dropped) - 1) >> 1);
}
