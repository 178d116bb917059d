// A line of a new place that a line diff shows as added, for reports that must point into a change.

import type { Site, SourceFile, Span } from "../../code/unit.ts";
import type { Novelty } from "./novelty.ts";

const WORD = /[\p{L}\p{N}]/u;

const lineCounts = new WeakMap<SourceFile, Map<string, number>>();

/**
 * The first line with a word that the file did not have, else that it has more often now: a stub that was filled in
 * keeps its signature, and any diff may pair up blank lines and brackets. A renamed file is known by the unit's ancestor.
 */
export function firstNewLine(novelty: Novelty, site: Site, span: Span): number {
  const { ancestor, earlierFile = ancestor?.file } = novelty.get(site) ?? {};
  if (!earlierFile) return span.startLine;
  const [was, is] = [countsIn(earlierFile), countsIn(site.file)];
  const lines = linesOf(site.file.syntax.source.subarray(span.startByte, span.endByte));
  const first = (isAdded: (line: string) => boolean): number =>
    lines.findIndex((line) => WORD.test(line) && is.has(line) && isAdded(line));
  const unseen = first((line) => !was.has(line));
  const index = unseen >= 0 ? unseen : first((line) => (is.get(line) ?? 0) > (was.get(line) ?? 0));
  return span.startLine + Math.max(0, index);
}

function countsIn(file: SourceFile): Map<string, number> {
  return lineCounts.getOrInsertComputed(file, () => {
    const counts = new Map<string, number>();
    for (const line of linesOf(file.syntax.source)) counts.set(line, (counts.get(line) ?? 0) + 1);
    return counts;
  });
}

function linesOf(bytes: Uint8Array): string[] {
  const text = new TextDecoder().decode(bytes);
  return text.split("\n").map((line) => line.trim());
}
