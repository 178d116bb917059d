// Ranks the units of a project by how well they fit a description.

import { FIND, FIND_SET, LOOKUP } from "../../../config/lookup.ts";
import { BAG_MASK, Bag, keyOf } from "../../code/bags.ts";
import { stemsIn } from "../../code/stems.ts";
import type { Site, SourceFile } from "../../code/unit.ts";
import type { Layout } from "../../languages/language.ts";
import { headingOf } from "../heading.ts";
import { weightedSum } from "../weighted-sum.ts";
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

const sumOfFeatures = weightedSum({ ...FIND, ...FIND_SET });
const pathStems = new WeakMap<SourceFile, { all: number[]; last: number[] }>();
const BAG_VOTES = [1, 1, 0.3, 0.3, 0, 0, 1, 0];

/** Best first, whether or not they fit. */
export function rank(index: WordIndex, layout: Layout, query: Query): Ranked[] {
  const options = { bagVotes: BAG_VOTES, mostUnits: Number.POSITIVE_INFINITY, count: LOOKUP.findCandidates };
  const [{ units }] = candidatesFor(index, [query.keys], options, () => true);
  const featuresOf = featureReader(index, layout, query);
  const ranked = units.map((number) => {
    const features = featuresOf(number);
    return { site: index.sites[number], features, sum: sumOfFeatures(features) };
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
  /** For that word of the query: 1 if `stems` have it, and less if only `name` has a word near it. */
  const creditFor = (at: number, stems: number[], name?: number[]): number => {
    if (stems.includes(query.stems[at])) return 1;
    if (name) for (const other of query.near[at]) if (name.includes(other)) return LOOKUP.nearWord;
    return 0;
  };
  const shareIn = (stems: number[], name?: number[]): number => {
    let sum = 0;
    for (let at = 0; at < weights.length; at++) sum += creditFor(at, stems, name) * weights[at];
    return sum / total;
  };
  /** Of the query's first words. */
  const meanIn = (stems: number[], name: number[], most: number): number => {
    const count = Math.min(most, weights.length);
    let sum = 0;
    for (let at = 0; at < count; at++) sum += creditFor(at, stems, name);
    return sum / (count || 1);
  };
  return (number) => {
    const site = index.sites[number];
    const keys = index.keys[number];
    const { unit, file } = site;
    const { signature, doc = "" } = headingOf(site);
    const [name, owner] = [stemsIn(unit.name), stemsIn(unit.owner)];
    const words = query.stems.filter((stem) => keys.includes(keyOf(stem, Bag.Words)));
    const about = stemsIn(doc);
    const ofPath = pathStems.getOrInsertComputed(file, stemsOfPath);
    const nameInQuery =
      sumOf(name.filter((stem) => query.stems.includes(stem))) +
      LOOKUP.nearWord *
        sumOf(name.filter((stem) => !query.stems.includes(stem) && query.near.some((near) => near.includes(stem))));
    const overlap = query.hasTypes ? overlapsOf(index, query.keys, [keys])[0] : undefined;
    let size = 0;
    for (let at = 0; at < keys.length; at++) if ((keys[at] & BAG_MASK) === Bag.Words) size += weightOf(keys[at]);
    return {
      inName: shareIn(name, name),
      opening: meanIn([...name, ...about], name, 3),
      ofDoc: about.filter((stem) => query.stems.includes(stem)).length / (about.length + 1),
      hasDoc: Number(about.length > 0),
      inSignature: shareIn([...stemsIn(signature), ...owner]),
      inOwner: shareIn(owner),
      inFileName: shareIn(ofPath.last),
      anywhere: shareIn([...words, ...ofPath.all], name),
      wordCount: meanIn(words, name, query.stems.length),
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

/** `last` are those of its name and its folder's. */
function stemsOfPath({ path }: SourceFile): { all: number[]; last: number[] } {
  return { all: stemsIn(path), last: stemsIn(path.split("/").slice(-2).join(" ")) };
}
