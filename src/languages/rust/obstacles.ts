// What keeps Rust code from using an item although a path leads there, and where a helper for both can live.

import type { Site } from "../../code/unit.ts";
import { areExclusive } from "./cfg.ts";
import { findCrateAccess } from "./crate-access.ts";
import type { CrateMap } from "./crate-map.ts";
import { isSameType } from "./route.ts";

/** Completes "`name` …". */
export function whyNotCallable(crates: CrateMap, user: Site, item: Site, isBlock: boolean): string | undefined {
  const { name, owner, contract: trait, within, isMethod, kind } = item.unit;
  if (name === "main" && owner === "" && item.unit.scopes.length === 0) return "is an entry point";
  const [mine, theirs] = [crates.cfgsOf(user), crates.cfgsOf(item)];
  // All of a platform module's conditions together can be too many to decide, where two of them are enough.
  if (areExclusive(mine, theirs) || mine.some((a) => theirs.some((b) => areExclusive([a], [b]))))
    return "is built only where this code is not";
  if (owner === "" || within !== "") return undefined;
  if (trait === owner) return "is a default of its trait";
  if (trait !== "") return `belongs to an impl of \`${trait}\``;
  if (isSameType(crates, user, item) || user.unit.owner === "" || kind !== "function") return undefined;
  // A block may restate another type's constructor; a whole function that does is about its own type.
  return isMethod || !isBlock ? "is a method of another type" : undefined;
}

/** Says where the helper can live, when that is not plain. */
export function sharedHelper(crates: CrateMap, copy: Site, original: Site): string {
  const helper = "a shared helper";
  const isTestOnly = crates.isTest(original) && !crates.isTest(copy);
  const [user, host] = isTestOnly ? [original, copy] : [copy, original];
  const access = findCrateAccess(crates, user, host);
  if ("why" in access) return `${helper} in ${access.home}`;
  if (access.name === "crate") return isTestOnly ? `${helper} outside the tests` : helper;
  return [`${helper} in crate \`${crates.crateOf(host)}\``, ...access.steps].join(", and ");
}
