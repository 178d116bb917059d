// Finds the units that repeat a given unit as a whole, or do the same job.

import { DETECTION } from "../../config/detection.ts";
import type { Site } from "../code/unit.ts";
import { sizeOf, wholeOf } from "./corpus.ts";
import { isRare, NO_ENTRY, nameKey, shapeKey } from "./postings.ts";
import { judge, type Match } from "./score.ts";
import { forEachGram, type Search } from "./search.ts";

/** Votes are per term of the two units; an exact copy gets about 1.5. */
const FEWEST_VOTES = 0.25;
const NAME_VOTES = 0.5;
const NAME_WORD_VOTES = 0.3;
const SHAPE_VOTES = 2;
const RARE_WORD_VOTES = 2;
/** One is at most this many times as long as the other. */
const SIZE_RATIO = 4;

let votes = new Float32Array(0);
/** The last ballot that each site took part in: a site that repeats a key still gets one vote for it. */
let ballots = new Int32Array(0);
let ballot = 0;

/** Most promising first. `isOpen` says which sites may still match. */
export function findWholes(search: Search, site: Site, isOpen: (other: Site) => boolean): Match[] {
  const matches: Match[] = [];
  let failures = 0;
  for (const other of candidatesFor(search, site)) {
    if (!isOpen(other)) continue;
    const match = judge(search.corpus, wholeOf(site), wholeOf(other));
    if (match.score >= DETECTION.furtherPlace * search.minScore) {
      matches.push(match);
      failures = 0;
    } else if (++failures >= DETECTION.patience) break;
  }
  return matches.some((match) => match.score >= search.minScore) ? matches : [];
}

function candidatesFor(search: Search, site: Site): Site[] {
  const { postings, effort } = search;
  const { sites, weights } = search.corpus;
  const { unit } = site;
  const { syntax } = site.file;
  const size = sizeOf(unit);
  if (votes.length < sites.length) {
    votes = new Float32Array(sites.length);
    ballots = new Int32Array(sites.length);
  }
  const voted: number[] = [];
  const vote = (slot: number, amount: number): void => {
    const { entries } = postings;
    ballot++;
    for (let entry = postings.first(slot); entry !== NO_ENTRY; entry = entries[entry + 2]) {
      const index = entries[entry];
      if (ballots[index] === ballot) continue;
      ballots[index] = ballot;
      if (votes[index] === 0) voted.push(index);
      votes[index] += amount;
    }
  };
  const voteIfFew = (key: number, amount: number): void => {
    const slot = postings.slotOf(key);
    if (postings.count(slot) <= 4 * effort) vote(slot, amount);
  };
  if (size === 0) return [];
  forEachGram(
    search,
    site,
    () => true,
    (_, slot, weight) => vote(slot, weight),
  );
  for (let at = unit.from; at < unit.to; at++) {
    if (isRare(weights, syntax, at)) voteIfFew(syntax.words[at], RARE_WORD_VOTES * weights.of(syntax, at));
  }
  for (const word of unit.nameWords) voteIfFew(word, (NAME_WORD_VOTES * size) / unit.nameWords.length);
  voteIfFew(nameKey(unit), NAME_VOTES * size);
  const shape = postings.slotOf(shapeKey(site));
  if (size >= 2 * DETECTION.gramLength || postings.count(shape) <= effort) vote(shape, SHAPE_VOTES * size);

  const ranked: { site: Site; index: number; votes: number }[] = [];
  for (const index of voted) {
    const total = votes[index];
    votes[index] = 0;
    if (2 * total < FEWEST_VOTES * size) continue;
    const other = sites[index];
    const otherSize = sizeOf(other.unit);
    const share = (2 * total) / (size + otherSize);
    const isComparable =
      other.unit.kind === unit.kind && otherSize <= SIZE_RATIO * size && size <= SIZE_RATIO * otherSize;
    if (isComparable && share >= FEWEST_VOTES && other !== site) ranked.push({ site: other, index, votes: share });
  }
  return ranked.sort((a, b) => b.votes - a.votes || a.index - b.index).map((candidate) => candidate.site);
}
