// Finds a type that repeats another together with the members that stand inside it, as a class's methods do.

import { DETECTION } from "../../../config/detection.ts";
import { sitesOf } from "../../code/sites.ts";
import type { Site } from "../../code/unit.ts";
import { type Corpus, membersOf, sizeOf, wholeOf } from "./corpus.ts";
import { measure } from "./likeness.ts";
import type { Match } from "./match.ts";
import { areMigrations } from "./rules.ts";
import { lifted, scorePair } from "./score.ts";
import type { Search } from "./search.ts";

/** The type that the member stands inside, if it does. */
export function typeAround({ file, unit }: Site): Site | undefined {
  return sitesOf(file).find(
    ({ unit: type }) =>
      type.kind === "type" &&
      type.name === unit.owner &&
      type.startByte < unit.startByte &&
      unit.endByte <= type.endByte,
  );
}

/** `type` is a subject. The match scores as the best of its members would. */
export function copiedType(search: Search, type: Site, other: Site): Match | undefined {
  const { layout } = search.corpus;
  const [members, originals] = [membersOf(type), membersOf(other)];
  if (members.length < 2 || other.unit.isAllowed || members.some(({ unit }) => unit.isTestCase)) return undefined;
  if (areMigrations(type, other) || layout.areAlternatives(type, other) || layout.standsAlone(type)) return undefined;
  const byName = Map.groupBy(originals, ({ unit }) => unit.word);
  const pairs = members.flatMap((member): [Site, Site][] => {
    const original = byName.get(member.unit.word)?.shift();
    return original ? [[member, original]] : [];
  });
  const size = [type, other, ...members, ...originals].reduce((sum, { unit }) => sum + sizeOf(unit), 0);
  const { terms, weight, similarity } = sharedBy(search.corpus, [[type, other], ...pairs]);
  const isCopy = terms >= DETECTION.copiedTypeShare * size && similarity >= DETECTION.copiedTypeShare;
  if (!isCopy || weight < DETECTION.copiedTypeWeight) return undefined;
  const match = lifted(scorePair(search, wholeOf(type), wholeOf(other)), "the whole type repeats another");
  const scores = pairs.map(([member, original]) => scorePair(search, wholeOf(member), wholeOf(original)).score);
  return { ...match, likeness: { ...match.likeness, similarity }, score: Math.max(match.score, ...scores) };
}

/** `terms` counts both sides. `weight` leaves out signatures, which an interface may dictate. */
function sharedBy({ weights }: Corpus, pairs: [Site, Site][]): { terms: number; weight: number; similarity: number } {
  let [terms, weight, size, alike] = [0, 0, 0, 0];
  for (const [a, b] of pairs) {
    const likeness = measure(weights, a.file.syntax, a.unit, b.file.syntax, b.unit);
    const count = sizeOf(a.unit) + sizeOf(b.unit);
    terms += likeness.overlap * count;
    weight += likeness.shared - likeness.sharedSignature;
    size += count;
    alike += likeness.similarity * count;
  }
  return { terms, weight, similarity: alike / (size || 1) };
}
