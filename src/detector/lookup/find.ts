// Ranks the units of a project by how well they fit a description.

import { FIND, FIND_SET, LOOKUP } from "../../../config/lookup.ts";
import { BAG_MASK, Bag, keyOf } from "../../code/bags.ts";
import { stemsIn } from "../../code/stems.ts";
import type { Site } from "../../code/unit.ts";
import type { Layout } from "../../languages/language.ts";
import { headingOf } from "../heading.ts";
import { candidatesFor } from "./candidates.ts";
import { cosine, overlapsOf } from "./overlap.ts";
import type { Query } from "./query.ts";
import type { WordIndex } from "./word-index.ts";

export type FindFeatures = Record<keyof typeof FIND | keyof typeof FIND_SET, number>;

export interface Ranked {
  site: Site;
  features: FindFeatures;
  sum: number;
}

const WEIGHTS = Object.entries({ ...FIND, ...FIND_SET }) as [keyof FindFeatures, number][];
const BAG_VOTES = [1, 1, 0.3, 0.3, 0, 0, 1, 0];

/** Best first, whether or not they fit. */
export function rank(index: WordIndex, layout: Layout, query: Query): Ranked[] {
  const options = { bagVotes: BAG_VOTES, mostUnits: Number.POSITIVE_INFINITY, count: LOOKUP.findCandidates };
  const [{ units }] = candidatesFor(index, [query.keys], options, () => true);
  const featuresOf = featureReader(index, layout, query);
  const ranked = units.map((number) => {
    const features = featuresOf(number);
    const sum = WEIGHTS.reduce((total, [name, weight]) => total + weight * features[name], 0);
    return { site: index.sites[number], features, sum };
  });
  return ranked.sort((a, b) => b.sum - a.sum);
}

/** A description often says more than the code does, so its opening or the unit's name can make up for the rest. */
export function fits({ features: { anywhere, opening, inName, ofName } }: Ranked): boolean {
  return anywhere + opening / 2 + inName * ofName >= LOOKUP.leastFit;
}

function featureReader(index: WordIndex, layout: Layout, query: Query): (unit: number) => FindFeatures {
  const weightOf = (stem: number): number => Math.sqrt(index.weight(keyOf(stem, Bag.Words)));
  const sumOf = (stems: number[]): number => stems.reduce((sum, stem) => sum + weightOf(stem), 0);
  const total = sumOf(query.stems) || 1;
  const weights = query.stems.map(weightOf);
  /** For each word of the query: 1 if `stems` have it, and less if only `name` has a word near it. */
  const creditsIn = (stems: number[], name: number[] = []): number[] =>
    query.stems.map((stem, at) =>
      stems.includes(stem) ? 1 : query.near[at].some((other) => name.includes(other)) ? LOOKUP.nearWord : 0,
    );
  const shareIn = (stems: number[], name?: number[]): number =>
    creditsIn(stems, name).reduce((sum, credit, at) => sum + credit * weights[at], 0) / total;
  const meanOf = (credits: number[]): number =>
    credits.reduce((sum, credit) => sum + credit, 0) / (credits.length || 1);
  return (number) => {
    const site = index.sites[number];
    const keys = index.keys[number];
    const { unit, file } = site;
    const { signature, doc = "" } = headingOf(site);
    const [name, owner] = [stemsIn(unit.name), stemsIn(unit.owner)];
    const words = query.stems.filter((stem) => keys.includes(keyOf(stem, Bag.Words)));
    const about = stemsIn(doc);
    const nameInQuery =
      sumOf(name.filter((stem) => query.stems.includes(stem))) +
      LOOKUP.nearWord *
        sumOf(name.filter((stem) => !query.stems.includes(stem) && query.near.some((near) => near.includes(stem))));
    const overlap = query.hasTypes ? overlapsOf(index, query.keys, [keys])[0] : undefined;
    let size = 0;
    for (let at = 0; at < keys.length; at++) if ((keys[at] & BAG_MASK) === Bag.Words) size += weightOf(keys[at]);
    return {
      inName: shareIn(name, name),
      opening: meanOf(creditsIn([...name, ...about], name).slice(0, 3)),
      ofDoc: about.filter((stem) => query.stems.includes(stem)).length / (about.length + 1),
      hasDoc: Number(about.length > 0),
      inSignature: shareIn([...stemsIn(signature), ...owner]),
      inOwner: shareIn(owner),
      inFileName: shareIn(stemsIn(file.path.split("/").slice(-2).join(" "))),
      anywhere: shareIn([...words, ...stemsIn(file.path)], name),
      wordCount: meanOf(creditsIn(words, name)),
      ofName: nameInQuery / (sumOf(name) + 0.1),
      restOfName: sumOf(name) - nameInQuery,
      size: Math.log1p(size),
      shared: index.sharedness(site),
      namesakes: Math.log(index.namesakesOf(site)),
      isPrivate: Number(layout.visibilityOf(site) === "private"),
      isMember: Number(unit.owner !== ""),
      hasContract: Number(unit.contract !== ""),
      isTest: Number(layout.isTest(site)),
      isFunction: Number(unit.kind === "function"),
      isAskedKind: Number(unit.kind === query.kind),
      isNamed: Number(
        !query.hasTypes && name.length === query.stems.length && name.every((stem, at) => stem === query.stems[at]),
      ),
      takes: overlap ? cosine(overlap, Bag.Takes) : 0,
      gives: overlap ? cosine(overlap, Bag.Gives) : 0,
      isLong: Number(unit.endLine - unit.startLine > LOOKUP.longestHelper),
      isNested: Number(unit.within !== ""),
      standsAlone: Number(layout.standsAlone(site)),
    };
  };
}
