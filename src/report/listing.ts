// Code as it is shown to a person: its lines, and the rows of two listings side by side.

import { printable } from "../base/text.ts";

/** A line's index, then the offsets at which it starts and stops differing from the other side, in turn. */
export type Cell = [line: number, ...cuts: number[]];

/** A line that the other side lacks stands beside null. */
export type Row = [left: Cell | null, right: Cell | null];

const TAB_WIDTH = 4;

/** Without tabs, control characters, or the indentation that all lines share. */
export function linesOf(text: string): string[] {
  const lines = text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => printable(line.trimEnd().replace(/([^\t]*)\t/g, toTabStop)));
  const shared = lines.reduce((least, line) => (line ? Math.min(least, indentOf(line)) : least), Infinity);
  return lines.map((line) => line.slice(shared));
}

export function indentOf(line: string): number {
  return line.search(/[^ ]|$/);
}

/** The cell's text in pieces, of which those at odd positions differ from the other side. */
export function piecesOf(lines: string[], [line, ...cuts]: Cell): string[] {
  return [0, ...cuts].map((from, index) => lines[line].slice(from, cuts[index]));
}

export function differs(cell: Cell | null): boolean {
  return cell !== null && cell.length > 1;
}

function toTabStop(_: string, before: string): string {
  return before + " ".repeat(TAB_WIDTH - (before.length % TAB_WIDTH));
}
