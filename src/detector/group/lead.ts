// Chooses the two places that a group is described by: the copy, and the place to keep.

import { byText, preferring } from "../../base/arrays.ts";
import { type Fragment, isWhole } from "../match/corpus.ts";
import { EFFORT } from "./advice.ts";
import type { Cluster } from "./clustering.ts";
import type { Comparer } from "./kept-comparisons.ts";
import type { Link } from "./link.ts";
import { isHelper } from "./pair.ts";

/** An easier place leads only if it is nearly as alike as the best, since its advice is to call it instead. */
const NEARLY = 0.15;
/** How many of the closest places are tried for one that can provably take the copy's place. */
const TRIED_FOR_PROOF = 8;

export function leadingPairOf(
  cluster: Cluster,
  comparer: Comparer,
  minScore: number,
  isNew: (fragment: Fragment) => boolean,
): { lead: Link; copy: Fragment; original: Fragment } {
  const lead = leadOf(cluster, comparer, minScore, isNew);
  const effort = (from: Fragment, to: Fragment): number => comparer.effort(from.site, to.site);
  // Of two places of the same age, the one that is easier to call stays.
  const isPeer = isNew(lead.copy) === isNew(lead.original);
  const areWhole = isWhole(lead.copy) && isWhole(lead.original);
  const isSwapped =
    isPeer &&
    (areWhole
      ? (effort(lead.original, lead.copy) - effort(lead.copy, lead.original) || byPosition(lead.copy, lead.original)) <
        0
      : isHelper(lead.copy) && !isHelper(lead.original));
  return isSwapped
    ? { lead, copy: lead.original, original: lead.copy }
    : { lead, copy: lead.copy, original: lead.original };
}

/**
 * A place that would be reported by itself; then an old one before a new one, a function before a block, one that is
 * provably the same before one that is not, and then the easiest to reuse.
 */
function leadOf(cluster: Cluster, comparer: Comparer, minScore: number, isNew: (fragment: Fragment) => boolean): Link {
  // The word index has ranked its own finds, and their tokens say little.
  if (cluster.length === 1 || cluster[0].verdict.sharedness !== undefined) return cluster[0];
  const isHelperBody = ({ original }: Link): boolean => !isWhole(original) && isHelper(original);
  const strong = preferring(cluster, (link) => link.verdict.score >= minScore || isHelperBody(link));
  const old = preferring(strong, (link) => !isNew(link.original));
  const efforts = new Map(old.map((link) => [link, comparer.effort(link.copy.site, link.original.site)]));
  const choice = preferring(old, (link) => efforts.get(link) !== EFFORT.lastResort);
  const closest = Math.max(...choice.map((link) => link.verdict.similarity));
  const ranked = choice
    .filter((link) => link.verdict.similarity >= closest - NEARLY || isHelperBody(link) || isSharedHelper(link))
    .map((link) => ({
      link,
      effort: isHelper(link.original) ? (efforts.get(link) as number) : Number.MAX_SAFE_INTEGER,
    }));
  ranked.sort(
    (a, b) =>
      a.effort - b.effort ||
      b.link.verdict.score - a.link.verdict.score ||
      byPosition(a.link.original, b.link.original),
  );
  const equals = ranked.filter(({ link, effort }) => effort < EFFORT.extract && link.verdict.similarity === 1);
  const isProved = ({ link }: (typeof ranked)[number]): boolean =>
    comparer.compare(link.copy, link.original, false).action === "replace";
  return ((ranked.length > 1 && equals.slice(0, TRIED_FOR_PROOF).find(isProved)) || ranked[0]).link;
}

/** What other files call already should not lose to a private copy of it that happens to be closer. */
function isSharedHelper(link: Link): boolean {
  return (link.verdict.sharedness ?? 0) >= 0.5;
}

export function byPosition(a: Fragment, b: Fragment): number {
  return byText(a.site.file.path, b.site.file.path) || a.span.startByte - b.span.startByte;
}
