// Turns a cluster into a group that a reader can act on.

import { byText, preferring } from "../../base/arrays.ts";
import type { Group, Place } from "../../code/findings.ts";
import { headingOf } from "../heading.ts";
import { isNewCode, type Novelty } from "../lineage/novelty.ts";
import { type Corpus, type Fragment, isWhole, wholeOf } from "../match/corpus.ts";
import { scorePair } from "../match/score.ts";
import type { Search } from "../match/search.ts";
import { EFFORT } from "./advice.ts";
import type { Cluster } from "./cluster.ts";
import { compared } from "./every-copy.ts";
import { idOf } from "./ids.ts";
import type { Comparer } from "./kept-comparisons.ts";
import { bestOf, type Link, linkOf } from "./link.ts";
import { isHelper } from "./pair.ts";

/** An easier place leads only if it is nearly as alike as the best, since its advice is to call it instead. */
const NEARLY = 0.15;
/** How many of the closest places are tried for one that can provably take the copy's place. */
const TRIED_FOR_PROOF = 8;

export interface DescribeOptions {
  novelty?: Novelty;
  /** Whether to compare every place with the one to keep, and not only the first. That takes time. */
  everyCopy?: boolean;
}

export interface Described {
  group: Group;
  /** In the order of the group's places. */
  fragments: Fragment[];
  isRewrite: boolean;
}

export function describe(search: Search, cluster: Cluster, comparer: Comparer, options: DescribeOptions): Described {
  const { novelty, everyCopy } = options;
  const { corpus } = search;
  const isNew = ({ site, span }: Fragment): boolean => novelty !== undefined && isNewCode(novelty, site, span);
  const lead = leadOf(search, cluster, comparer, isNew);
  const { isRewrite, reasons } = lead.verdict;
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
  const [copy, original] = isSwapped ? [lead.original, lead.copy] : [lead.copy, lead.original];
  const others = cluster.filter((link) => link !== lead).map((link) => link.original);
  const fragments = [copy, original, ...others.sort((a, b) => Number(isNew(b)) - Number(isNew(a)) || byPosition(a, b))];
  // A helper's body stands for the helper: that is what there is to call.
  const shown = fragments.map((fragment) =>
    isHelper(fragment) && fragment.site !== (fragment === copy ? original : copy).site
      ? wholeOf(fragment.site)
      : fragment,
  );
  const places = shown.map((fragment, index) => {
    const place = placeOf(corpus, fragment, isNew(fragments[index]));
    if (index === 1) return isWhole(fragment) ? { ...place, ...headingOf(fragment.site) } : place;
    if (index === 0 || !everyCopy) return place;
    return compared(place, () => comparer.compare(fragments[index], original, isRewrite));
  });
  const id = idOf(shown);
  const ledBy = (place: Place): Group => {
    const first = fragments[places.indexOf(place)];
    const links = fragments.filter((other) => other !== first).map((other) => linkOf(scorePair(search, first, other)));
    return { ...describe(search, links, comparer, options).group, id };
  };
  const { type, overlap, tokens, difference, action, advice } = comparer.compare(copy, original, isRewrite);
  const score = Math.round(1000 * bestOf(cluster).verdict.score) / 1000;
  const group: Group = {
    id,
    type,
    overlap,
    tokens,
    difference,
    action,
    advice,
    score,
    reasons,
    places,
    partOfCopiedFile: false,
    ledBy: novelty && ledBy,
  };
  return { group, fragments, isRewrite };
}

/**
 * A place that would be reported by itself; then an old one before a new one, a function before a block, one that is
 * provably the same before one that is not, and then the easiest to reuse.
 */
function leadOf(
  { minScore }: Search,
  cluster: Cluster,
  comparer: Comparer,
  isNew: (fragment: Fragment) => boolean,
): Link {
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

function byPosition(a: Fragment, b: Fragment): number {
  return byText(a.site.file.path, b.site.file.path) || a.span.startByte - b.span.startByte;
}

function placeOf({ layout }: Corpus, fragment: Fragment, isNew: boolean): Place {
  const { site, span } = fragment;
  return {
    path: site.file.path,
    startLine: span.startLine,
    endLine: span.endLine,
    name: layout.nameOf(site),
    kind: isWhole(fragment) ? site.unit.kind : "block",
    isNew,
    isTest: layout.isTest(site),
    visibility: layout.visibilityOf(site),
    package: layout.packageOf(site),
    language: layout.language,
  };
}
