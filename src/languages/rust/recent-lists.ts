// Keeps the token lists of the last few whole units. A group's places are compared one after another with the same
// original, and each proof reads the same helpers again.

import type { Unit } from "../../code/unit.ts";
import type { TokenList } from "../language.ts";

const KEPT = 16;
const recent = new Map<Unit, TokenList>();

/** The list is shared, so nobody may change it. */
export function recentListOf(unit: Unit, read: () => TokenList): TokenList {
  const list = recent.get(unit) ?? read();
  recent.delete(unit);
  recent.set(unit, list);
  if (recent.size > KEPT) recent.delete(recent.keys().next().value as Unit);
  return list;
}
