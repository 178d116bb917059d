// Combines two sets of changes to one file, line by line. It has no conflicts: both sides' insertions are kept.

import { align } from "../../base/align.ts";

/** `base` with both the changes that made `ours` and those that made `theirs`. */
export function replay(base: Uint8Array, ours: Uint8Array, theirs: Uint8Array): Uint8Array {
  const baseLines = linesOf(base);
  const [first, second] = [ours, theirs].map((side) => changesTo(baseLines, linesOf(side)));
  const merged: string[] = [];
  for (let at = 0; at <= baseLines.length; at++) {
    merged.push(first.before[at], second.before[at] === first.before[at] ? "" : second.before[at]);
    if (first.partners[at] >= 0 && second.partners[at] >= 0) merged.push(baseLines[at]);
  }
  return Buffer.from(merged.join(""), "latin1");
}

function linesOf(bytes: Uint8Array): string[] {
  return Buffer.from(bytes)
    .toString("latin1")
    .split("\n")
    .map((line) => `${line}\n`);
}

/** Which lines of the base are kept, and the text inserted before each and after the last. */
function changesTo(base: string[], side: string[]): { partners: Int32Array; before: string[] } {
  const hashed = (lines: string[]): Int32Array => Int32Array.from(lines, (line) => Bun.hash.xxHash32(line.trimEnd()));
  const partners = new Int32Array(base.length);
  align(hashed(base), base.length, hashed(side), side.length, partners);
  const before: string[] = [];
  for (let at = 0, next = 0; at <= base.length; at++) {
    const partner = at < base.length ? partners[at] : side.length;
    before.push(partner < 0 ? "" : side.slice(next, partner).join(""));
    if (partner >= 0) next = partner + 1;
  }
  return { partners, before };
}
