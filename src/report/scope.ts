// Narrows a scan to some paths, to production code or to high scores, and puts its groups in order.

import type { Findings, Group } from "../code/findings.ts";
import { linesSaved } from "./savings.ts";

export interface Scope {
  /** Files and folders relative to the root; the empty string is the root. None means everywhere. */
  paths: string[];
  productionOnly: boolean;
  minScore?: number;
}

export type Order = "score" | "saves" | "places";

const WEIGHTS: Record<Order, (group: Group) => number> = {
  score: (group) => group.score,
  saves: (group) => linesSaved([group]),
  places: (group) => group.places.length,
};

export function isWithin(path: string, paths: string[]): boolean {
  return paths.length === 0 || paths.some((top) => top === "" || path === top || path.startsWith(`${top}/`));
}

/** Keeps the groups with a place in the paths, along with their places elsewhere: those are what it duplicates. */
export function narrow(findings: Findings, { paths, productionOnly, minScore = 0 }: Scope): Findings {
  return {
    ...findings,
    files: findings.files.filter((file) => isWithin(file.path, paths)),
    groups: (productionOnly ? inProduction(findings.groups) : findings.groups).filter(
      (group) =>
        group.score >= minScore &&
        group.places.some((place) => isWithin(place.path, paths) && !(productionOnly && place.isTest)),
    ),
  };
}

/** The groups with two places outside test code. The first two places always stay, as the group describes them. */
export function inProduction<G extends Group>(groups: G[]): G[] {
  return groups
    .filter(isProduction)
    .map((group) => ({ ...group, places: group.places.filter((place, index) => index < 2 || !place.isTest) }));
}

/** The heaviest first, and equals as they came. With no order, production code comes before test code. */
export function ordered<G extends Group>(groups: G[], order: Order | undefined): G[] {
  const weightOf = order ? WEIGHTS[order] : (group: Group): number => Number(isProduction(group));
  return groups
    .map((group) => ({ group, weight: weightOf(group) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ group }) => group);
}

function isProduction(group: Group): boolean {
  return group.places.filter((place) => !place.isTest).length >= 2;
}
