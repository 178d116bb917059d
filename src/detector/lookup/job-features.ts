// The facts from which it is judged whether two functions do one job. config/lookup.ts says what each means.

import { type JOB, type JOB_SET, LOOKUP } from "../../../config/lookup.ts";
import { hashText, mix } from "../../base/hash.ts";
import { Bag } from "../../code/bags.ts";
import type { Site } from "../../code/unit.ts";
import type { Layout } from "../../languages/language.ts";
import { cosine, type Overlap } from "./overlap.ts";
import type { WordIndex } from "./word-index.ts";

export type JobFeatures = Record<keyof typeof JOB | keyof typeof JOB_SET, number>;

/**
 * `a` may have been written again, and `b` is the one that it would reuse. `usedTogether` is left to the caller.
 * Whatever is read of either must be in its `standingOf`.
 */
export function jobFeatures(index: WordIndex, layout: Layout, a: Site, b: Site, overlap: Overlap): JobFeatures {
  const { inA, inB, inBoth } = overlap;
  const [first, second] = [a.unit, b.unit];
  const inOneOnly = (bag: number): number => Math.max(0, inA[bag] + inB[bag] - 2 * inBoth[bag]);
  const inEachOnly = (bag: number): number => Math.max(0, Math.min(inA[bag], inB[bag]) - inBoth[bag]);
  const areMembers = first.owner !== "" && second.owner !== "";
  return {
    base: 1,
    name: cosine(overlap, Bag.Name, 0.1),
    nameExplained: overlap.nameOfAInAbout / (inA[Bag.Name] + 0.05),
    otherNameExplained: overlap.nameOfBInAbout / (inB[Bag.Name] + 0.05),
    nameUnexplained: inA[Bag.Name] - overlap.nameOfAInWords,
    otherNameUnexplained: inB[Bag.Name] - overlap.nameOfBInWords,
    about: Math.log1p(inBoth[Bag.About]),
    words: Math.log1p(inBoth[Bag.Words]),
    takes: cosine(overlap, Bag.Takes),
    takesOther: Math.log1p(inOneOnly(Bag.Takes)),
    givesSame: Number(inOneOnly(Bag.Gives) < 1e-4),
    rareTypes: Math.log1p(inBoth[Bag.Takes] + inBoth[Bag.Gives]),
    literals: cosine(overlap, Bag.Literals, 0.3),
    rareLiterals: Math.log1p(inBoth[Bag.Literals]),
    otherLiterals: Math.log1p(inEachOnly(Bag.Literals)),
    rareUses: Math.log1p(inBoth[Bag.Uses]),
    usesMore: Math.log1p(Math.max(0, inA[Bag.Uses] - inBoth[Bag.Uses])),
    otherUsesMore: Math.log1p(Math.max(0, inB[Bag.Uses] - inBoth[Bag.Uses])),
    lengths: Math.abs(Math.log((first.to - first.body + 4) / (second.to - second.body + 4))),
    sameFile: Number(a.file === b.file),
    sameOwner: Number(areMembers && first.owner === second.owner),
    otherOwner: Number(areMembers && first.owner !== second.owner),
    hasContract: Number(second.contract !== ""),
    shared: Math.max(index.sharedness(b), layout.isPublic(b) ? LOOKUP.publicShare : 0),
    namesakes: Math.log(index.namesakesOf(b)),
    usedTogether: 0,
    smallProject: index.assumedShare,
    otherPackage: Number(layout.packageOf(a) !== layout.packageOf(b)),
    testCode: Number(layout.isTest(a) || layout.isTest(b)),
  };
}

/** A hash of what the features read of a unit, beside its own code and role. `mostUnits` is the search's. */
export function standingOf(index: WordIndex, layout: Layout, number: number, mostUnits: number): number {
  const site = index.sites[number];
  const keys = index.keys[number];
  let hash = mix(hashText(layout.packageOf(site) ?? ""), (index.assumedShare * 2 ** 30) | 0);
  hash = mix(mix(hash, (index.sharedness(site) * 2 ** 30) | 0), index.namesakesOf(site));
  for (let at = 0; at < keys.length; at++)
    hash = mix(hash, ((index.weight(keys[at]) * 2 ** 29) << 1) | Number(index.unitsWith(keys[at]) > mostUnits));
  return hash;
}
