// A line of a new place that a line diff shows as added, for reports that must point into a change.

import type { Site, Span } from "../../code/unit.ts";
import type { Novelty } from "./novelty.ts";

const WORD = /[\p{L}\p{N}]/u;

/**
 * The first line with a word that the unit's ancestor lacks: a stub that was filled in keeps its signature, and any
 * diff may pair up blank lines and brackets.
 */
export function firstNewLine(novelty: Novelty, site: Site, span: Span): number {
  const ancestor = novelty.get(site)?.ancestor;
  if (!ancestor) return span.startLine;
  const old = new Set(linesOf(ancestor, ancestor.unit));
  const index = linesOf(site, span).findIndex((line) => WORD.test(line) && !old.has(line));
  return span.startLine + Math.max(0, index);
}

function linesOf({ file }: Site, { startByte, endByte }: Span): string[] {
  const text = new TextDecoder().decode(file.syntax.source.subarray(startByte, endByte));
  return text.split("\n").map((line) => line.trim());
}
