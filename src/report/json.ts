// Findings as JSON. Fields may be added, but none changes its meaning without a new version.

import type { Findings } from "../code/findings.ts";
import { allowedAsJson } from "./allowed.ts";
import { blindSpotsAsJson } from "./blind-spots.ts";

export function renderJson({
  groups,
  allowed,
  blindSpots,
}: Pick<Findings, "groups" | "allowed" | "blindSpots">): string {
  const rendered = groups.map((group) => ({
    id: group.id,
    type: group.type,
    overlap: group.overlap,
    tokens: group.tokens,
    action: group.action,
    advice: group.advice,
    score: group.score,
    difference: group.difference,
    places: group.places.map((place) => ({
      path: place.path,
      start_line: place.startLine,
      end_line: place.endLine,
      name: place.name,
      new: place.isNew,
      kind: place.kind,
      test: place.isTest,
      signature: place.signature,
      doc: place.doc,
      comparison: place.comparison,
    })),
  }));
  return `${JSON.stringify({ version: 1, groups: rendered, allowed: allowed && allowedAsJson(allowed), ...blindSpotsAsJson(blindSpots) })}\n`;
}
