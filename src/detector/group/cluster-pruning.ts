// Joins the clusters that say one thing, and leaves out those that add nothing.

import { DETECTION } from "../../../config/detection.ts";
import { addTo } from "../../base/arrays.ts";
import type { Site, Span } from "../../code/unit.ts";
import { overlaps } from "../match/blocks.ts";
import { type Fragment, isWhole, sizeOf } from "../match/corpus.ts";
import { restatesHelper } from "../match/features.ts";
import { scorePair } from "../match/score.ts";
import { type Cluster, type Clustering, isSubject } from "./clustering.ts";
import { bestOf, linkOf } from "./link.ts";

/** Copies of one old place, and blocks that restate one helper, are one finding however much they differ. */
export function joined(clustering: Clustering, clusters: Cluster[]): Cluster[] {
  const { search } = clustering;
  const known = new Map<Site, Span[]>();
  const keyOf = (cluster: Cluster): unknown => {
    const [{ original: first }] = cluster;
    if (!isWhole(first) && restatesHelper(first)) return first.site;
    const { original } = bestOf(cluster);
    if (isSubject(clustering, original)) return cluster;
    if (isWhole(original)) return original.site;
    const { site, span } = original;
    const isSame = (other: Span): boolean =>
      Math.min(span.to, other.to) - Math.max(span.from, other.from) >=
      DETECTION.helperShare * Math.max(sizeOf(span), sizeOf(other));
    const same = known.get(site)?.find(isSame);
    if (!same) addTo(known, site, span);
    return same ?? span;
  };
  return [...Map.groupBy(clusters, keyOf).values()].map(([first, ...others]) => {
    const { copy } = first[0];
    const places = [copy, ...first.map((match) => match.original)];
    const listed = Map.groupBy(places, (place) => place.site);
    for (const place of others.flatMap((cluster) => [cluster[0].copy, ...cluster.map((match) => match.original)])) {
      if (listed.get(place.site)?.some(({ span }) => overlaps(span, place.span))) continue;
      addTo(listed, place.site, place);
      first.push(linkOf(scorePair(search, copy, place)));
    }
    return first;
  });
}

/** In a check, small items add nothing where the same two files have several better findings. */
export function withoutEchoes({ novelty }: Clustering, clusters: Cluster[]): Cluster[] {
  if (!novelty) return clusters;
  const isSlight = (cluster: Cluster): boolean =>
    cluster.every(({ verdict }) => verdict.isLifted && verdict.score < DETECTION.echoScore);
  const byFiles = Map.groupBy(clusters, ([{ copy, original }]) => `${copy.site.file.path}\0${original.site.file.path}`);
  return [...byFiles.values()].flatMap((own) => {
    const better = own.filter((cluster) => !isSlight(cluster));
    return better.length >= DETECTION.copiedFileUnits ? better : own;
  });
}

/** A copied function is one finding, with whatever items are nested in it. */
export function withoutNested(clusters: Cluster[]): Cluster[] {
  const places = clusters.flatMap((cluster) => [cluster[0].copy, ...cluster.map((match) => match.original)]);
  const nested = new Set<Fragment>();
  for (const inFile of Map.groupBy(places, (place) => place.site.file).values()) {
    let reach = 0;
    // Of two that start together the shorter comes first, so that neither counts as around the other.
    for (const place of inFile.sort(({ span: a }, { span: b }) => a.startByte - b.startByte || a.endByte - b.endByte)) {
      if (place.site.unit.within !== "" && place.span.endByte < reach) nested.add(place);
      reach = Math.max(reach, place.span.endByte);
    }
  }
  const isNested = (place: Fragment): boolean => nested.has(place);
  return clusters.filter(
    (cluster) => !isNested(cluster[0].copy) || !cluster.every((match) => isNested(match.original)),
  );
}
