// How many lines merging duplicates would save.

import type { Group, Place } from "../code/findings.ts";

export type Mergeable = Pick<Group, "overlap" | "places">;

/** Some lines of a file, and the share of them that a merge removes. */
interface Stretch {
  place: Place;
  share: number;
}

/**
 * An estimate. The place to keep stays and the others go, but for a call where a block stood and for what a copy does
 * not share with it. A line that is in several groups counts once. Only the files that `counts` accepts are counted.
 */
export function linesSaved(groups: Mergeable[], counts: (path: string) => boolean = () => true): number {
  const stretches = groups.flatMap(({ overlap, places }) =>
    places
      .filter((place, index) => index !== 1 && counts(place.path))
      .map((place) => ({ place, share: overlap * Math.min(1, lengthOf(places[1]) / lengthOf(place)) })),
  );
  // In whole thousandths, since a sum of fractions depends on their order.
  let saved = 0;
  eachOwnLines(stretches, ({ place, share }, lines) => {
    saved += Math.round(1000 * Math.max(0, lines * share - callLinesOf(place)));
  });
  return Math.round(saved / 1000);
}

/** For each file, how many of its lines are in any of the groups. */
export function duplicatedLines(groups: Mergeable[]): Map<string, number> {
  const totals = new Map<string, number>();
  const stretches = groups.flatMap((group) => group.places.map((place) => ({ place, share: 1 })));
  eachOwnLines(stretches, ({ place: { path } }, lines) => totals.set(path, (totals.get(path) ?? 0) + lines));
  return totals;
}

/** Gives each stretch with the number of its lines that no earlier one covers, whatever order they came in. */
function eachOwnLines(stretches: Stretch[], take: (stretch: Stretch, lines: number) => void): void {
  for (const inFile of Map.groupBy(stretches, ({ place }) => place.path).values()) {
    inFile.sort(
      (a, b) =>
        a.place.startLine - b.place.startLine ||
        b.place.endLine - a.place.endLine ||
        b.share - a.share ||
        callLinesOf(a.place) - callLinesOf(b.place),
    );
    let reached = 0;
    for (const stretch of inFile) {
      const { startLine, endLine } = stretch.place;
      take(stretch, Math.max(0, endLine - Math.max(reached, startLine - 1)));
      reached = Math.max(reached, endLine);
    }
  }
}

function callLinesOf(place: Place): number {
  return place.kind === "block" ? 1 : 0;
}

function lengthOf(place: Place): number {
  return place.endLine - place.startLine + 1;
}
