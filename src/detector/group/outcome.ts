// What came of the search for one subject, and the same as plain data for the next scan.

import type { NumberList } from "../../base/number-list.ts";
import type { Site, Span } from "../../code/unit.ts";
import type { Changes } from "../match/changes.ts";
import { type Fragment, isWhole, wholeOf } from "../match/corpus.ts";
import type { Search } from "../match/search.ts";
import type { Block } from "../match/statement-runs.ts";
import type { Link, Verdict } from "./link.ts";

/** The subject is the copy in every link. */
export interface Outcome {
  clusters: Link[][];
  /** Links that a block would describe better. They stand only if no block is found. */
  deferred: Link[];
  /** The site in another file or type that came closest. */
  nearest: Site | undefined;
  /** It has no match at all. */
  isAlone: boolean;
}

const NONE = -1;
const ALONE: Outcome = { clusters: [], deferred: [], nearest: undefined, isAlone: true };

/** Sites are written as their indexes, and verdicts are added to `verdicts`. */
export function writeOutcome({ indexOf }: Search, outcome: Outcome, out: NumberList, verdicts: Verdict[]): void {
  const write = (fragment: Fragment): void => {
    out.push(indexOf.get(fragment.site) as number);
    const { from, to, startByte, endByte, startLine, endLine, flags } = fragment.span as Block;
    if (isWhole(fragment)) out.push(NONE);
    else for (const value of [from, to, startByte, endByte, startLine, endLine, flags]) out.push(value);
  };
  const { clusters, deferred, nearest, isAlone } = outcome;
  out.push(Number(isAlone));
  out.push(nearest ? (indexOf.get(nearest) as number) : NONE);
  if (isAlone) return;
  out.push(clusters.length);
  for (const links of [deferred, ...clusters]) {
    out.push(links.length);
    for (const { copy, original, verdict } of links) {
      write(copy);
      write(original);
      out.push(verdicts.push(verdict) - 1);
    }
  }
}

/** Each site that it names must have a twin. */
export function readOutcome(
  { corpus: { sites } }: Search,
  { earlier, newIndexes }: Changes,
  { numbers, verdicts }: { numbers: Int32Array; verdicts: Verdict[] },
  from: number,
): Outcome {
  const isAlone = numbers[from] === 1;
  const nearest = numbers[from + 1] === NONE ? undefined : sites[newIndexes[numbers[from + 1]]];
  if (isAlone) return nearest ? { clusters: [], deferred: [], nearest, isAlone } : ALONE;
  let at = from + 2;
  const next = (): number => numbers[at++];
  const read = (): Fragment => {
    const old = next();
    const site = sites[newIndexes[old]];
    if (numbers[at] !== NONE) return { site, span: movedBlock(next, earlier[old].unit, site.unit) };
    at++;
    return wholeOf(site);
  };
  const readLinks = (): Link[] => {
    const links: Link[] = [];
    for (let left = next(); left > 0; left--) links.push({ copy: read(), original: read(), verdict: verdicts[next()] });
    return links;
  };
  const count = next();
  const deferred = readLinks();
  const clusters: Link[][] = [];
  while (clusters.length < count) clusters.push(readLinks());
  return { clusters, deferred, nearest, isAlone };
}

/** Reads a block of the unit that stood at `before`. */
function movedBlock(next: () => number, before: Span, now: Span): Block {
  const [terms, bytes, lines] = [
    now.from - before.from,
    now.startByte - before.startByte,
    now.startLine - before.startLine,
  ];
  return {
    from: next() + terms,
    to: next() + terms,
    startByte: next() + bytes,
    endByte: next() + bytes,
    startLine: next() + lines,
    endLine: next() + lines,
    flags: next(),
  };
}
