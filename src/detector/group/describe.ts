// Turns a cluster of matches into a group that a reader can act on.

import { byText, preferring } from "../../base/arrays.ts";
import type { Group, Place } from "../../code/findings.ts";
import { headingOf } from "../heading.ts";
import { isNewCode, type Novelty } from "../lineage/novelty.ts";
import { type Corpus, type Fragment, isWhole, wholeOf } from "../match/corpus.ts";
import type { Match } from "../match/match.ts";
import { isRewrite, scorePair } from "../match/score.ts";
import type { Search } from "../match/search.ts";
import { EFFORT, effortToReuse } from "./advice.ts";
import type { Cluster } from "./cluster.ts";
import { compared } from "./every-copy.ts";
import { idOf } from "./ids.ts";
import type { Compare } from "./kept-comparisons.ts";
import { isHelper } from "./pair.ts";
import { reasonsFor } from "./reasons.ts";
import { isJobMatch } from "./same-jobs.ts";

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

export function describe(search: Search, cluster: Cluster, compare: Compare, options: DescribeOptions): Described {
  const { novelty, everyCopy } = options;
  const { corpus } = search;
  const { layout } = corpus;
  const isNew = ({ site, span }: Fragment): boolean => novelty !== undefined && isNewCode(novelty, site, span);
  const lead = leadOf(search, cluster, compare, isNew);
  const effort = (from: Fragment, to: Fragment): number => effortToReuse(layout, from.site, to.site);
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
  const others = cluster.filter((match) => match !== lead).map((match) => match.original);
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
    return compared(place, () => compare(fragments[index], original, isRewrite(lead)));
  });
  const group: Group = {
    id: idOf(shown),
    ...compare(copy, original, isRewrite(lead)),
    score: Math.round(1000 * Math.max(...cluster.map((match) => match.score))) / 1000,
    reasons: reasonsFor(lead),
    places,
    partOfCopiedFile: false,
    ledBy(place: Place): Group {
      const first = fragments[places.indexOf(place)];
      const matches = fragments.filter((other) => other !== first).map((other) => scorePair(search, first, other));
      return { ...describe(search, matches, compare, options).group, id: group.id };
    },
  };
  return { group, fragments, isRewrite: isRewrite(lead) };
}

/**
 * A place that would be reported by itself; then an old one before a new one, a function before a block, one that is
 * provably the same before one that is not, and then the easiest to reuse.
 */
function leadOf(
  { corpus, minScore }: Search,
  cluster: Cluster,
  compare: Compare,
  isNew: (fragment: Fragment) => boolean,
): Match {
  // The word index has ranked its own finds, and their tokens say little.
  if (cluster.length === 1 || isJobMatch(cluster[0])) return cluster[0];
  const isHelperBody = ({ original }: Match): boolean => !isWhole(original) && isHelper(original);
  const strong = preferring(cluster, (match) => match.score >= minScore || isHelperBody(match));
  const old = preferring(strong, (match) => !isNew(match.original));
  const efforts = new Map(
    old.map((match) => [match, effortToReuse(corpus.layout, match.copy.site, match.original.site)]),
  );
  const choice = preferring(old, (match) => efforts.get(match) !== EFFORT.lastResort);
  const closest = Math.max(...choice.map((match) => match.likeness.similarity));
  const ranked = choice
    .filter((match) => match.likeness.similarity >= closest - NEARLY || isHelperBody(match) || isSharedHelper(match))
    .map((match) => ({
      match,
      effort: isHelper(match.original) ? (efforts.get(match) as number) : Number.MAX_SAFE_INTEGER,
    }));
  ranked.sort(
    (a, b) => a.effort - b.effort || b.match.score - a.match.score || byPosition(a.match.original, b.match.original),
  );
  const equals = ranked.filter(({ match, effort }) => effort < EFFORT.extract && match.likeness.similarity === 1);
  const isProved = ({ match }: (typeof ranked)[number]): boolean =>
    compare(match.copy, match.original, false).action === "replace";
  return ((ranked.length > 1 && equals.slice(0, TRIED_FOR_PROOF).find(isProved)) || ranked[0]).match;
}

/** What other files call already should not lose to a private copy of it that happens to be closer. */
function isSharedHelper(match: Match): boolean {
  return isJobMatch(match) && match.job.shared >= 0.5;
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
