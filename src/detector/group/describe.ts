// Turns a cluster into a group that a reader can act on.

import type { Group, Place } from "../../code/findings.ts";
import { headingOf } from "../heading.ts";
import { isNewCode, type Novelty } from "../lineage/novelty.ts";
import { type Corpus, type Fragment, isWhole, wholeOf } from "../match/corpus.ts";
import { scorePair } from "../match/score.ts";
import type { Search } from "../match/search.ts";
import type { Cluster } from "./cluster.ts";
import { compared } from "./every-copy.ts";
import { idOf } from "./ids.ts";
import type { Comparer } from "./kept-comparisons.ts";
import { byPosition, leadingPairOf } from "./lead.ts";
import { bestOf, linkOf } from "./link.ts";
import { isHelper } from "./pair.ts";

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
  const { lead, copy, original } = leadingPairOf(cluster, comparer, search.minScore, isNew);
  const { isRewrite, reasons } = lead.verdict;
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
