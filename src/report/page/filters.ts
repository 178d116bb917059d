// Which groups the filters let through.

import { comparisonOf } from "../../code/findings.ts";
import type { PageGroup, PagePlace } from "../page-data.ts";
import { inProduction, isWithin } from "../scope.ts";
import { copiesOf, locationOf, titleOf } from "../wording.ts";
import type { Filters } from "./address.ts";

/** Each place as the page prints it, in lower case. */
const printed = new WeakMap<PagePlace, string>();

/** All but the path, which the map needs left out. */
export function matching(groups: PageGroup[], filters: Filters): PageGroup[] {
  const tests = wordsOf(filters.search).map((word) => ({ id: word.replace(/^#/, ""), fits: testFor(word) }));
  return (filters.production ? inProduction(groups) : groups).filter(
    (group) =>
      group.places.some((place, index) => index !== 1 && isOfKind(group, place, filters)) &&
      tests.every(({ id, fits }) => group.id.startsWith(id) || group.places.some(fits)),
  );
}

/** The index among the group's copies of the one that the reader is most likely after. */
export function soughtCopy(group: PageGroup, filters: Filters): number {
  const tests = wordsOf(filters.search).map(testFor);
  const merits = copiesOf(group).map(
    (copy) =>
      4 * Number(isOfKind(group, copy, filters)) +
      2 * Number(isWithin(copy.path, [filters.path])) +
      Number(tests.every((fits) => fits(copy))),
  );
  return merits.indexOf(merits.reduce((a, b) => Math.max(a, b)));
}

function isOfKind(group: PageGroup, copy: PagePlace, { type, action }: Filters): boolean {
  const comparison = comparisonOf(group, copy);
  return (!type || String(comparison?.type) === type) && (!action || comparison?.action === action);
}

/** What the page copies may be pasted: the command that shows a group, or a line of its places. */
function wordsOf(search: string): string[] {
  const text = search.toLowerCase().replace(/^\s*(?:precedent show (\S+).*|(?:keep|copy): )/, "$1");
  return text.split(/\s+/).filter(Boolean);
}

/** `a.ts:12` also finds a place that has line 12 in it. */
function testFor(word: string): (place: PagePlace) => boolean {
  const [, file, line] = word.match(/^(.+?):(\d+)(?::\d+)?$/) ?? [];
  return (place) =>
    printedOf(place).includes(word) ||
    (file !== undefined &&
      place.startLine <= Number(line) &&
      Number(line) <= place.endLine &&
      place.path.toLowerCase().endsWith(file));
}

function printedOf(place: PagePlace): string {
  const text = printed.get(place) ?? `${locationOf(place)} ${titleOf(place)}`.toLowerCase();
  printed.set(place, text);
  return text;
}
