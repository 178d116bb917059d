// What the HTML page is given: the findings with their code, compared in advance, and the map of files.

import { basename } from "node:path";
import type { Findings, Group } from "../code/findings.ts";
import { compare } from "./compare.ts";
import { linesOf, type Row } from "./listing.ts";
import { type MapTile, tilesOf } from "./treemap.ts";

export interface PageGroup extends Group {
  /** The distinct texts of its places. The first is that of the place that is easiest to reuse. */
  variants: { lines: string[]; rows: Row[] }[];
  places: (Group["places"][number] & { variant: number })[];
}

export interface PageData {
  /** The folder's name alone: a page gets passed around, and the rest of the path is nobody's business. */
  project: string;
  groups: PageGroup[];
  tiles: MapTile[];
}

export function pageDataOf(findings: Findings): PageData {
  return {
    project: basename(findings.root),
    groups: findings.groups.map((group) => pageGroupOf(group, findings)),
    tiles: tilesOf(findings.files),
  };
}

function pageGroupOf(group: Group, findings: Findings): PageGroup {
  const texts = group.places.map((place) => linesOf(findings.textOf(place)).join("\n"));
  const distinct = new Map([...new Set([texts[1], ...texts])].map((text, index) => [text, index]));
  const listings = [...distinct.keys()].map((text) => text.split("\n"));
  return {
    ...group,
    variants: listings.map((lines) => ({ lines, rows: compare(lines, listings[0]) })),
    places: group.places.map((place, index) => ({ ...place, variant: distinct.get(texts[index]) ?? 0 })),
  };
}
