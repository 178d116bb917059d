// A group's id. It comes from the code of all its places and from nothing else, so that it survives moves and
// reformatting, and is the same in a check and in a scan.

import { hashRange } from "../../base/hash.ts";
import type { Group } from "../../code/findings.ts";
import type { Fragment } from "../match/corpus.ts";

export function idOf(fragments: Fragment[]): string {
  const codes = fragments.map(({ site: { file, unit }, span }) => {
    // Constants of one value, or types of one shape, are told apart only by their names.
    return `${span === unit ? unit.shape : hashRange(file.syntax.words, span.from, span.to)} ${unit.kind === "function" ? "" : unit.name}`;
  });
  return digestOf([...new Set(codes)].sort().join());
}

/** Groups with the same code in them get ids of the same form, from their places' names. */
export function withUniqueIds(groups: Group[]): Group[] {
  const sharers = Map.groupBy(groups, (group) => group.id);
  const taken = new Set(sharers.keys());
  return groups.map((group) => {
    if (sharers.get(group.id)?.length === 1) return group;
    let id = group.id;
    const names = group.places.map(({ name }) => name).sort();
    while (taken.has(id)) id = digestOf(`${id} ${names}`);
    taken.add(id);
    const { ledBy } = group;
    return { ...group, id, ledBy: ledBy && ((place) => ({ ...ledBy(place), id })) };
  });
}

function digestOf(text: string): string {
  return Bun.hash.xxHash32(text).toString(16).padStart(8, "0");
}
