// Narrows a scan to some paths, or to production code.

import type { Findings, Group } from "../code/findings.ts";

export interface Scope {
  /** Files and folders relative to the root; the empty string is the root. None means everywhere. */
  paths: string[];
  productionOnly: boolean;
}

export function isWithin(path: string, paths: string[]): boolean {
  return paths.length === 0 || paths.some((top) => top === "" || path === top || path.startsWith(`${top}/`));
}

/** Keeps the groups with a place in the paths, along with their places elsewhere: those are what it duplicates. */
export function narrow(findings: Findings, { paths, productionOnly }: Scope): Findings {
  return {
    ...findings,
    files: findings.files.filter((file) => isWithin(file.path, paths)),
    groups: (productionOnly ? inProduction(findings.groups) : findings.groups).filter((group) =>
      group.places.some((place) => isWithin(place.path, paths) && !(productionOnly && place.isTest)),
    ),
  };
}

/** The groups with two places outside test code. The first two places always stay, as the group describes them. */
export function inProduction<G extends Pick<Group, "places">>(groups: G[]): G[] {
  return groups
    .filter((group) => group.places.filter((place) => !place.isTest).length >= 2)
    .map((group) => ({ ...group, places: group.places.filter((place, index) => index < 2 || !place.isTest) }));
}
