// Finds a group by its id, or by the start of it.

import type { Group } from "../code/findings.ts";

/** A whole id names one group, even where a longer id starts with it. */
export function groupsWithId<G extends Pick<Group, "id">>(groups: G[], prefix: string): G[] {
  const matches = groups.filter((group) => group.id.startsWith(prefix));
  const whole = matches.find((group) => group.id === prefix);
  return whole ? [whole] : matches;
}
