// A subject's turn as whole numbers, so that a scan's turns load without being parsed.

import type { Site } from "../../code/unit.ts";
import { type Fragment, isWhole, wholeOf } from "../match/corpus.ts";
import type { Match } from "../match/match.ts";
import { scorePair } from "../match/score.ts";
import type { Search } from "../match/search.ts";
import type { Block } from "../match/statement-runs.ts";

/** What came of the search for one subject. It is the copy in every match. */
export interface Outcome {
  clusters: Match[][];
  /** Matches that a block would describe better. They stand only if no block is found. */
  deferred: Match[];
  /** The site in another file or type that came closest. */
  nearest: Site | undefined;
  /** It has no match at all. */
  isAlone: boolean;
}

const NONE = -1;

export function writeOutcome({ indexOf }: Search, outcome: Outcome, out: number[]): void {
  const write = (fragment: Fragment): void => {
    const { from, to, startByte, endByte, startLine, endLine, flags } = fragment.span as Block;
    if (isWhole(fragment)) out.push(indexOf.get(fragment.site) as number, NONE);
    else out.push(indexOf.get(fragment.site) as number, from, to, startByte, endByte, startLine, endLine, flags);
  };
  const { clusters, deferred, nearest, isAlone } = outcome;
  out.push(Number(isAlone), nearest ? (indexOf.get(nearest) as number) : NONE, clusters.length);
  for (const matches of [deferred, ...clusters]) {
    out.push(matches.length);
    for (const { copy, original } of matches) {
      write(copy);
      write(original);
    }
  }
}

/** `indexes` gives the present index for each that was written. Scoring a pair again is quicker than storing its score's parts. */
export function readOutcome(search: Search, numbers: Int32Array, from: number, indexes: Int32Array): Outcome {
  let at = from;
  const next = (): number => numbers[at++];
  const read = (): Fragment => {
    const site = search.corpus.sites[indexes[next()]];
    const from = next();
    if (from === NONE) return wholeOf(site);
    const [to, startByte, endByte, startLine, endLine, flags] = [next(), next(), next(), next(), next(), next()];
    return { site, span: { from, to, startByte, endByte, startLine, endLine, flags } as Block };
  };
  const readMatches = (): Match[] => {
    const matches: Match[] = [];
    for (let left = next(); left > 0; left--) matches.push(scorePair(search, read(), read()));
    return matches;
  };
  const [isAlone, nearest, count] = [next() === 1, next(), next()];
  const deferred = readMatches();
  const clusters: Match[][] = [];
  while (clusters.length < count) clusters.push(readMatches());
  return { clusters, deferred, nearest: nearest === NONE ? undefined : search.corpus.sites[indexes[nearest]], isAlone };
}
