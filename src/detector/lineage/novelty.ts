// Which code is new. Code is old if any of the baselines accounts for it.

import { LINEAGE } from "../../../config/detection.ts";
import { sitesOf } from "../../code/sites.ts";
import type { Site, SourceFile, Span } from "../../code/unit.ts";
import { type Descent, trace } from "./descent.ts";
import { countOpen } from "./tiling.ts";

/** How today's tree differs from one baseline. Files that are the same in both are in neither list. */
export interface Difference {
  before: SourceFile[];
  after: SourceFile[];
}

/** Has an entry for each unit that differs from every baseline. */
export type Novelty = Map<Site, Descent>;

export function noveltyOf(differences: Difference[]): Novelty {
  let novelty: Novelty | undefined;
  for (const { before, after } of differences) {
    if (novelty?.size === 0) break;
    const earlier = novelty;
    // What is known to be old gets the first claim on ancestors, so that it does not leave one to a real copy.
    const isSuspect = (site: Site): number => Number(earlier?.get(site)?.fresh.includes(1) ?? false);
    const presents = after.flatMap(sitesOf).sort((a, b) => isSuspect(a) - isSuspect(b));
    novelty = new Map();
    for (const [site, descent] of trace(before.flatMap(sitesOf), presents)) {
      const other = earlier?.get(site);
      if (earlier && !other) continue;
      const fresh = other ? descent.fresh.map((isFresh, at) => isFresh & other.fresh[at]) : descent.fresh;
      novelty.set(site, {
        fresh,
        ancestor: other?.ancestor ?? descent.ancestor,
        hadPlace: descent.hadPlace || other?.hadPlace === true,
      });
    }
  }
  return novelty ?? new Map();
}

/** For the unit itself or a block in it. */
export function isNewCode(novelty: Novelty, site: Site, span: Span): boolean {
  const { unit } = site;
  const fresh = novelty.get(site)?.fresh;
  if (!fresh) return false;
  const share = span === unit ? LINEAGE.newShare : LINEAGE.newBlockShare;
  // A helper that was just extracted has a new signature, so only the body tells.
  const from = span === unit && unit.kind === "function" ? unit.body : span.from;
  return countOpen(fresh, from - unit.from, span.to - unit.from) > share * (span.to - from);
}
