// Completes what a peer leaves out of a place: where the item ends, and where it stands after the change.

import type { Files } from "../tree.ts";
import type { Span } from "./cases.ts";

/** The item that starts at `start`. It ends where its indentation does, which holds for formatted code. */
export function itemAt(files: Files, path: string, start: number): Span {
  const lines = (files.get(path) ?? "").split("\n");
  const indent = (lines[start - 1] ?? "").search(/\S/);
  if (path.endsWith(".py")) {
    const isOutside = (line: string): boolean => /^\s*[^\s#)\]]/.test(line) && line.search(/\S/) <= indent;
    const next = lines.findIndex((line, at) => at >= start && isOutside(line));
    const last = lines.findLastIndex((line, at) => (next < 0 || at < next) && line.trim() !== "");
    return { path, start, end: Math.max(start, last + 1) };
  }
  for (let at = start - 1; at < lines.length; at++) {
    const isClosed = /^\s*[^\s/#].*[;}]\s*(\/\/.*)?$|^\s*}/.test(lines[at]);
    if (isClosed && lines[at].search(/\S/) === indent) return { path, start, end: at + 1 };
  }
  return { path, start, end: start };
}

/** Follows a line through one file's `git diff -U0`. A line that was replaced goes to its replacement. */
export function lineAfter(diff: string, line: number): number {
  let shift = 0;
  for (const hunk of diff.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)) {
    const [oldStart, removed, newStart, added] = hunk.slice(1).map((count) => Number(count ?? 1));
    // A hunk that removes nothing names the line before it.
    if (line < oldStart + (removed === 0 ? 1 : 0)) break;
    if (line < oldStart + removed) return Math.max(1, newStart);
    shift += added - removed;
  }
  return line + shift;
}
