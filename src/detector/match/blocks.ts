// Finds the blocks of a function that stand elsewhere too.

import { BOUNDS } from "../../../config/bounds.ts";
import { DETECTION } from "../../../config/detection.ts";
import { addTo } from "../../base/arrays.ts";
import { Flag } from "../../code/statements.ts";
import type { Site, Span } from "../../code/unit.ts";
import { countSteps } from "./budget.ts";
import { type Chain, findChains } from "./chains.ts";
import { sizeOf } from "./corpus.ts";
import { flagsOf } from "./features.ts";
import { literalsWithHelpers } from "./literals.ts";
import type { Match } from "./match.ts";
import { RangeIndex } from "./range-index.ts";
import { scorePair } from "./score.ts";
import { noteRead, Read, type Search } from "./search.ts";
import { inBody, matchedStatements, pair, type Range } from "./trim.ts";

export interface BlockQuery {
  site: Site;
  /** 1 for each term to look for, counted from the unit's first. The caller may clear some after each family. */
  wanted: Uint8Array;
  /** 1 for the sites that can no longer match. */
  closed: Uint8Array;
  /** The caller's own objections to a match. */
  accepts(match: Match): boolean;
  /** Whether the match is a reason for a family. One that is not can still be listed in it. */
  canLead(match: Match): boolean;
}

/** Terms around a chain that may belong to its first and last statement. */
const MARGIN = 24;
/** A further place joins a family when it covers this share of the block. */
const FAMILY_SHARE = 0.6;
const STEPS_PER_CHAIN = 40;

/** Yields one family at a time: matches for about the same block of the function, the strongest first. */
export function* findBlocks(search: Search, query: BlockQuery): Generator<Match[]> {
  const chains = findChains(search, query.site, query.wanted, query.closed);
  for (const { other } of chains) noteRead(search, Read.Candidate, other);
  const atFirst = chains.length > 0 ? query.wanted.slice() : query.wanted;
  const chainsNear = indexed(chains);
  const patience = DETECTION.patience + (sizeOf(query.site.unit) >> 5);
  for (const lead of literalsWithHelpers(search, query.site)) {
    if (!search.budget.lasts(query.site)) return;
    if (query.accepts(lead) && query.canLead(lead)) yield familyOf(search, query, lead, chainsNear(lead.copy.span));
  }
  let failures = 0;
  for (const chain of chains) {
    if (!search.budget.lasts(query.site)) return;
    if (!isMostlyWanted(query, atFirst, chain)) continue;
    const lead = matchAlong(search, query, chain, firstRepeat(query, chain));
    if (lead && lead.score >= search.minScore && query.canLead(lead))
      yield familyOf(search, query, lead, chainsNear(lead.copy.span));
    else if (++failures >= patience) return;
  }
}

/** Gives the chains that overlap a range, in their order. A long function has too many to try them all. */
function indexed(chains: Chain[]): (range: Range) => Chain[] {
  if (chains.length < 200) return () => chains;
  const index = new RangeIndex();
  for (const [rank, { from, to }] of chains.entries()) index.add(rank, from, to);
  return ({ from, to }) => index.near(from, to).map((rank) => chains[rank]);
}

/** Of the terms that were wanted `atFirst`: a chain can run on through old code, which says nothing against it. */
function isMostlyWanted({ site, wanted }: BlockQuery, atFirst: Uint8Array, { from, to }: Range): boolean {
  let count = 0;
  let firstCount = 0;
  for (let at = from - site.unit.from; at < to - site.unit.from && count < MARGIN; at++) {
    count += wanted[at];
    firstCount += atFirst[at];
  }
  countSteps(to - from);
  return count > 0 && count >= Math.min(MARGIN, firstCount / 2);
}

/** Code that repeats itself back to back gives a chain over all of its repeats; one of them is the block. */
function firstRepeat(query: BlockQuery, chain: Chain): Range {
  const first = query.site.unit.from;
  const from = first + query.wanted.indexOf(1, chain.from - first);
  const period = chain.other === query.site ? Math.abs(chain.runs[0].shift) : Number.POSITIVE_INFINITY;
  const margin = Math.floor(Math.min(MARGIN, period / 4));
  return { from: from - margin, to: Math.min(chain.to, from + period) + margin };
}

function familyOf(search: Search, query: BlockQuery, lead: Match, chains: Chain[]): Match[] {
  const block = lead.copy.span;
  const family = [lead];
  const taken = new Map<Site, Span[]>([[lead.original.site, [lead.original.span]]]);
  let failures = 0;
  countSteps(STEPS_PER_CHAIN * chains.length);
  const near = chains
    .map((chain) => ({ chain, covered: coverage(chain, block) }))
    .filter(({ covered }) => covered >= sizeOf(block) / 4);
  for (const { chain } of near.sort((a, b) => b.covered - a.covered)) {
    if (!search.budget.lasts(query.site)) break;
    const spans = taken.get(chain.other) ?? [];
    countSteps(spans.length + chain.runs.length);
    const there = counterpart(chain, block);
    const middle = (there.from + there.to) >> 1;
    if (spans.some((span) => span.from <= middle && middle < span.to)) continue;
    const match = matchAlong(search, query, chain, block);
    if (
      match &&
      sizeOf(match.copy.span) >= FAMILY_SHARE * sizeOf(block) &&
      !spans.some((span) => overlaps(span, match.original.span))
    ) {
      family.push(match);
      taken.set(chain.other, [...spans, match.original.span]);
      failures = 0;
    } else if (++failures >= DETECTION.patience) break;
  }
  return family;
}

export function overlaps(a: Range, b: Range): boolean {
  return a.from < b.to && b.from < a.to;
}

/** How many terms of the range the chain's runs hold. */
function coverage(chain: Chain, range: Range): number {
  if (!overlaps(chain, range)) return 0;
  countSteps(chain.runs.length);
  return chain.runs.reduce(
    (sum, run) => sum + Math.max(0, Math.min(run.to, range.to) - Math.max(run.from, range.from)),
    0,
  );
}

/** Where the chain puts the range in the other function. */
function counterpart({ runs }: Chain, range: Range): Range {
  const first = runs.find((run) => run.to > range.from) ?? runs[0];
  const last = runs.findLast((run) => run.from < range.to) ?? first;
  return { from: range.from + first.shift, to: range.to + last.shift };
}

/** The best pair of blocks within `range` and its counterpart, if it is alike enough to be listed. */
function matchAlong(search: Search, query: BlockQuery, chain: Chain, range: Range): Match | undefined {
  const { site } = query;
  const { other } = chain;
  const here = inBody(site, { from: range.from, to: Math.min(range.to, range.from + BOUNDS.termsPerUnit) }, 0);
  const rough = matchedStatements(
    search,
    site,
    here,
    pair(site, here, other, inBody(other, counterpart(chain, here), 4)),
    "inA",
    query.wanted,
  );
  if (!rough) return undefined;
  const there = inBody(other, counterpart(chain, rough), MARGIN / 2);
  if (other === site && chain.runs[0].shift > 0) there.from = Math.max(there.from, rough.to);
  else if (other === site) there.to = Math.min(there.to, rough.from);
  const original = matchedStatements(search, other, there, pair(site, rough, other, there), "inB");
  const copy =
    original && matchedStatements(search, site, rough, pair(site, rough, other, original), "inA", query.wanted);
  if (!original || !copy) return undefined;
  const match = scorePair(search, { site, span: copy }, { site: other, span: original });
  // The comment stands above a block's first statement, and must cover the smaller matches inside the block too.
  for (const place of [match.copy, match.original])
    if (flagsOf(place) & Flag.Allowed) addTo(search.allowed, place.site, place.span);
  if (
    [match.copy, match.original].some(({ site, span }) =>
      search.allowed.get(site)?.some((each) => overlaps(each, span)),
    )
  )
    return undefined;
  return match.score >= DETECTION.furtherPlace * search.minScore && query.accepts(match) ? match : undefined;
}
