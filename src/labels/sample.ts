// Draws random pairs from findings: one for each group, and the same one that the filter would score.

import { byText } from "../base/arrays.ts";
import type { Findings, Group } from "../code/findings.ts";
import { FORMAT, type Pair } from "./records.ts";

export function samplePairs(findings: Findings, count: number, seed: number): Pair[] {
  return shuffled(findings.groups, seed)
    .slice(0, count)
    .map((group) => pairOf(findings, group));
}

/** Ordered by a seeded hash of the id, so a larger sample extends a smaller one, and an edit changes little of it. */
export function shuffled<T extends { id: string }>(items: readonly T[], seed: number): T[] {
  return items
    .map((item) => ({ item, rank: digestOf(`${seed} ${item.id}`) }))
    .sort((a, b) => byText(a.rank, b.rank))
    .map(({ item }) => item);
}

export function pairOf(findings: Findings, group: Group): Pair {
  const places = group.places.slice(0, 2).map((place) => ({
    path: place.path,
    start_line: place.startLine,
    end_line: place.endLine,
    text: findings.textOf(place),
  }));
  // Without the line numbers, so that a label outlives edits elsewhere in the file.
  const id = digestOf(JSON.stringify([group.id, places.map(({ path, text }) => [path, text])]));
  return { version: FORMAT, id, group: group.id, places };
}

export function digestOf(text: string): string {
  return Bun.SHA256.hash(text, "hex").slice(0, 12);
}
