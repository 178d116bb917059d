// Clusters for files and types that were copied with all that is in them.

import { DETECTION } from "../../../config/detection.ts";
import { addTo } from "../../base/arrays.ts";
import type { Site } from "../../code/unit.ts";
import { copiedItems, itemsOf } from "../match/copied-files.ts";
import { copiedType, typeAround } from "../match/copied-types.ts";
import { membersOf, wholeOf } from "../match/corpus.ts";
import { scorePair } from "../match/score.ts";
import { type Cluster, type Clustering, gather, isOldDuplicate, isSubject } from "./clustering.ts";
import { linkOf } from "./link.ts";

/** Files that were copied whole, although none of their items is a finding by itself. */
export function clusterFiles(clustering: Clustering): Cluster[] {
  const { search, nearest } = clustering;
  const across = [...nearest].filter(([site, other]) => site.file !== other.file);
  return [...Map.groupBy(across, ([site]) => site.file)].flatMap(([file, pairs]) => {
    const items = itemsOf(file);
    if (items.length < DETECTION.copiedFileUnits || !items.every((item) => isOpen(clustering, item))) return [];
    const [, likeliest] = commonest(pairs, ([, other]) => other.file);
    const matches = copiedItems(search, items, likeliest.file).filter(({ score }) => score >= search.minScore);
    if (matches.some((match) => isOldDuplicate(clustering, match))) return [];
    return matches.map((match) => gather(clustering, [linkOf(match)]));
  });
}

/** Types that were copied with their members. Each is one finding, in place of those for its parts. */
export function clusterTypes(clustering: Clustering, wholes: Cluster[]): Cluster[] {
  const { search, nearest, covered } = clustering;
  const ownerOf = ({ file, unit }: Site): string => `${file.path}\0${unit.owner}`;
  const owned = [...nearest].filter((pair) => pair.every(({ unit }) => unit.owner !== ""));
  const parts = new Set<Site>();
  const clusters = new Map<Site, Cluster>();
  for (const pairs of Map.groupBy(owned, ([site]) => ownerOf(site)).values()) {
    const [type, other] = commonest(pairs, ([, other]) => ownerOf(other)).map(typeAround);
    if (!type || !other || type === other || parts.has(type) || !search.postings.isSubject(type)) continue;
    const members = membersOf(type);
    if (!members.every((member) => isSubject(clustering, wholeOf(member)))) continue;
    const match = copiedType(search, type, other);
    if (!match || match.score < search.minScore || isOldDuplicate(clustering, match)) continue;
    const isBoth = isSubject(clustering, match.original);
    for (const part of [type, ...members, ...(isBoth ? [other, ...membersOf(other)] : [])]) parts.add(part);
    addTo(clusters, other, linkOf(match));
  }
  for (const part of parts) addTo(covered, part, part.unit);
  const isPart = (cluster: Cluster): boolean =>
    parts.has(cluster[0].copy.site) &&
    (clustering.novelty !== undefined || cluster.every(({ original }) => parts.has(original.site)));
  const others = [...clusters.values()].map(([first, ...more]) => [
    first,
    ...more.map(({ copy }) => linkOf(scorePair(search, first.copy, copy))),
  ]);
  return [...wholes.filter((cluster) => !isPart(cluster)), ...others];
}

function commonest<T>(items: T[], keyOf: (item: T) => unknown): T {
  return [...Map.groupBy(items, keyOf).values()].reduce((a, b) => (b.length > a.length ? b : a))[0];
}

function isOpen(clustering: Clustering, site: Site): boolean {
  return (
    clustering.search.postings.isSubject(site) && !clustering.covered.has(site) && isSubject(clustering, wholeOf(site))
  );
}
