// Turns a cluster of matches into a group that a reader can act on.

import { byText, preferring } from "../../base/arrays.ts";
import { hashRange } from "../../base/hash.ts";
import type { Group, Place } from "../../code/findings.ts";
import { headingOf } from "../heading.ts";
import { isNewCode, type Novelty } from "../lineage/novelty.ts";
import { type Corpus, type Fragment, isWhole, wholeOf } from "../match/corpus.ts";
import { restatesHelper } from "../match/features.ts";
import type { Match } from "../match/match.ts";
import { isRewrite, scorePair } from "../match/score.ts";
import type { Search } from "../match/search.ts";
import { advise, effortToReuse, type Shape } from "./advice.ts";
import type { Cluster } from "./cluster.ts";
import { compareTokens } from "./difference.ts";
import { reasonsFor } from "./reasons.ts";

/** An easier place leads only if it is nearly as alike as the best, since its advice is to call it instead. */
const NEARLY = 0.15;

export interface DescribeOptions {
  novelty?: Novelty;
  /** Whether to compare every place with the one to keep, and not only the first. That takes time. */
  everyCopy?: boolean;
}

export interface Described {
  group: Group;
  /** In the order of the group's places. */
  fragments: Fragment[];
}

export function describe(search: Search, cluster: Cluster, options: DescribeOptions): Described {
  const { novelty, everyCopy } = options;
  const { corpus } = search;
  const { layout } = corpus;
  const isNew = ({ site, span }: Fragment): boolean => novelty !== undefined && isNewCode(novelty, site, span);
  const lead = leadOf(search, cluster, isNew);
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
  const shape = shapeOf(copy, original);
  const places = fragments.map((fragment) => {
    // A helper's body stands for the helper: that is what there is to call.
    const isCallable = isHelper(fragment) && fragment.site !== (fragment === copy ? original : copy).site;
    return placeOf(corpus, isCallable ? wholeOf(fragment.site) : fragment, isNew(fragment));
  });
  if (places[1].kind !== "block") places[1] = { ...places[1], ...headingOf(original.site) };
  for (let index = 2; everyCopy && index < places.length; index++) {
    const other = fragments[index];
    const advice = advise(layout, other.site, original.site, shapeOf(other, original), true);
    places[index].comparison = { ...compareTokens(layout, other, original, false), action: "compare", advice };
  }
  const group: Group = {
    id: idOf(novelty ? fragments.filter(isNew) : fragments),
    ...compareTokens(layout, copy, original, isRewrite(lead)),
    score: Math.round(1000 * Math.max(...cluster.map((match) => match.score))) / 1000,
    reasons: reasonsFor(lead),
    action: "compare",
    advice: advise(layout, copy.site, original.site, shape, lead.likeness.words.swapped > 0),
    places,
    partOfCopiedFile: false,
    ledBy(place: Place): Group {
      const first = fragments[places.indexOf(place)];
      const matches = fragments.filter((other) => other !== first).map((other) => scorePair(search, first, other));
      return { ...describe(search, matches, options).group, id: group.id };
    },
  };
  return { group, fragments };
}

function isHelper(fragment: Fragment): boolean {
  return isWhole(fragment) || restatesHelper(fragment);
}

/**
 * A place that would be reported by itself; then an old one before a new one, a function before a block, and then the
 * easiest to reuse.
 */
function leadOf({ corpus, minScore }: Search, cluster: Cluster, isNew: (fragment: Fragment) => boolean): Match {
  if (cluster.length === 1) return cluster[0];
  const isHelperBody = ({ original }: Match): boolean => !isWhole(original) && isHelper(original);
  const strong = preferring(cluster, (match) => match.score >= minScore || isHelperBody(match));
  const choice = preferring(strong, (match) => !isNew(match.original));
  const closest = Math.max(...choice.map((match) => match.likeness.similarity));
  const ranked = choice
    .filter((match) => match.likeness.similarity >= closest - NEARLY || isHelperBody(match))
    .map((match) => ({
      match,
      effort: isHelper(match.original)
        ? effortToReuse(corpus.layout, match.copy.site, match.original.site)
        : Number.MAX_SAFE_INTEGER,
    }));
  return ranked.sort(
    (a, b) => a.effort - b.effort || b.match.score - a.match.score || byPosition(a.match.original, b.match.original),
  )[0].match;
}

function byPosition(a: Fragment, b: Fragment): number {
  return byText(a.site.file.path, b.site.file.path) || a.span.startByte - b.span.startByte;
}

function shapeOf(copy: Fragment, original: Fragment): Shape {
  if (copy.site === original.site) return "blocks";
  if (isHelper(original)) return isHelper(copy) ? "whole" : "block-of-helper";
  return isHelper(copy) ? "helper-of-block" : "blocks";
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

/** From the code alone, so that it survives moves and reformatting. */
function idOf(fragments: Fragment[]): string {
  const hashes = fragments.map(({ site, span }) => hashRange(site.file.syntax.words, span.from, span.to) >>> 0);
  return Bun.hash
    .xxHash32(String(Math.min(...hashes)))
    .toString(16)
    .padStart(8, "0");
}
