// Which code is new. Code is old if any of the baselines accounts for it.

import { LINEAGE } from "../../../config/detection.ts";
import { sitesOf } from "../../code/sites.ts";
import type { Site, SourceFile, Span } from "../../code/unit.ts";
import { type Descent, trace } from "./descent.ts";
import { countOpen } from "./tiling.ts";

/** How today's tree differs from one baseline. Files that are the same in both are in neither list. */
export interface Difference {
  before: SourceFile[];
  after: SourceFile[];
}

/** Has an entry for each unit that differs from every baseline. */
export type Novelty = Map<Site, Descent & { earlierFile: SourceFile | undefined }>;

/** `pastes` get the last claim on an ancestor, among units with an equal one. */
export function noveltyOf(differences: Difference[], pastes: Set<Site> = new Set()): Novelty {
  let novelty: Novelty | undefined;
  for (const { before, after } of differences) {
    if (novelty?.size === 0) break;
    const earlier = novelty;
    // What is known to be old gets the first claim on ancestors, so that it does not leave one to a real copy.
    const isSuspect = (site: Site): number => Number(earlier?.get(site)?.fresh.includes(1) ?? false);
    const rank = (site: Site): number => 2 * isSuspect(site) + Number(pastes.has(site));
    const presents = after.flatMap(sitesOf).sort((a, b) => rank(a) - rank(b));
    const earlierFiles = new Map(before.map((file) => [file.path, file]));
    novelty = new Map();
    for (const [site, descent] of trace(before.flatMap(sitesOf), presents)) {
      const other = earlier?.get(site);
      if (earlier && !other) continue;
      const fresh = other ? descent.fresh.map((isFresh, at) => isFresh & other.fresh[at]) : descent.fresh;
      novelty.set(site, {
        fresh,
        ancestor: other?.ancestor ?? descent.ancestor,
        hadPlace: descent.hadPlace || other?.hadPlace === true,
        earlierFile: other?.earlierFile ?? earlierFiles.get(site.file.path),
      });
    }
  }
  return novelty ?? new Map();
}

/**
 * When one unit has gone and two with its terms have come, either may be the one that moved. If only one of them has,
 * to the byte, the text of a unit in a file that was not touched, that one is the paste. `files` are all of today's.
 */
export function withPastesAsNew(novelty: Novelty, differences: Difference[], files: SourceFile[]): Novelty {
  const changed = differences[0]?.after.flatMap(sitesOf) ?? [];
  const newHashes = new Set(
    changed.filter((site) => novelty.get(site)?.fresh.includes(1)).map(({ unit }) => unit.hash),
  );
  const rivals = changed.filter((site) => !novelty.has(site) && newHashes.has(site.unit.hash));
  if (rivals.length === 0) return novelty;
  const touched = new Set(changed.map(({ file }) => file.path));
  const textOf = ({ file, unit }: Site): bigint | number =>
    Bun.hash(file.syntax.source.subarray(unit.startByte, unit.endByte));
  const twins = files.flatMap((file) =>
    touched.has(file.path) ? [] : sitesOf(file).filter(({ unit }) => newHashes.has(unit.hash)),
  );
  const standing = new Set(twins.map(textOf));
  const pastes = new Set(changed.filter((site) => newHashes.has(site.unit.hash) && standing.has(textOf(site))));
  return rivals.some((site) => pastes.has(site)) ? noveltyOf(differences, pastes) : novelty;
}

/** For the unit itself or a block in it. */
export function isNewCode(novelty: Novelty, site: Site, span: Span): boolean {
  const { unit } = site;
  const fresh = novelty.get(site)?.fresh;
  if (!fresh) return false;
  const share = span === unit ? LINEAGE.newShare : LINEAGE.newBlockShare;
  // A helper that was just extracted has a new signature, so only the body tells.
  const from = span === unit && unit.kind === "function" ? unit.body : span.from;
  return countOpen(fresh, from - unit.from, span.to - unit.from) > share * (span.to - from);
}
