// How many lines merging duplicates would save.

import type { Group, Place } from "../code/findings.ts";

export type Mergeable = Pick<Group, "overlap" | "places">;

/**
 * An estimate. The place that is easiest to reuse stays and the others go, but for a call where a block stood and
 * for what a copy does not share with it. A line that is in several groups counts once.
 */
export function linesSaved(groups: Mergeable[]): number {
  const shares = new Map<Place, number>();
  for (const { overlap, places } of groups) {
    const kept = lengthOf(places[1]);
    for (const place of places.toSpliced(1, 1)) shares.set(place, overlap * Math.min(1, kept / lengthOf(place)));
  }
  let saved = 0;
  for (const [place, lines] of ownLines([...shares.keys()])) {
    saved += Math.max(0, lines * (shares.get(place) ?? 0) - (place.kind === "block" ? 1 : 0));
  }
  return Math.round(saved);
}

/** For each file, how many of its lines are in any of the groups. */
export function duplicatedLines(groups: Mergeable[]): Map<string, number> {
  const totals = new Map<string, number>();
  for (const [{ path }, lines] of ownLines(groups.flatMap((group) => group.places))) {
    totals.set(path, (totals.get(path) ?? 0) + lines);
  }
  return totals;
}

/** Each place with the number of its lines that no earlier place in its file covers. */
function ownLines(places: Place[]): [Place, number][] {
  const reached = new Map<string, number>();
  return places
    .toSorted((a, b) => a.startLine - b.startLine || b.endLine - a.endLine)
    .map((place) => {
      const covered = Math.max(reached.get(place.path) ?? 0, place.startLine - 1);
      reached.set(place.path, Math.max(covered, place.endLine));
      return [place, Math.max(0, place.endLine - covered)];
    });
}

function lengthOf(place: Place): number {
  return place.endLine - place.startLine + 1;
}
