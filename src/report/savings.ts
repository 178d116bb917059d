// How many lines merging duplicates would save.

import type { Group, Place } from "../code/findings.ts";

type Mergeable = Pick<Group, "type" | "overlap" | "places">;

export function lengthOf(place: Place): number {
  return place.endLine - place.startLine + 1;
}

/**
 * An estimate. The place that is easiest to reuse stays and the others go, but for a call where a block stood and
 * for what an edited copy does not share. A line that is in several groups counts once.
 */
export function linesSaved(groups: Mergeable[]): number {
  const shares = new Map<Place, number>();
  for (const { type, overlap, places } of groups) {
    for (const place of places) if (place !== places[1]) shares.set(place, type === 3 ? overlap : 1);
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
