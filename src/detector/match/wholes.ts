// Finds the units that repeat a given unit as a whole, or do the same job.

import { DETECTION } from "../../../config/detection.ts";
import type { Site } from "../../code/unit.ts";
import { countSteps } from "./budget.ts";
import { sizeOf, wholeOf } from "./corpus.ts";
import { gramsToFollow, type Leads } from "./leads.ts";
import type { Match } from "./match.ts";
import { type Keys, NO_KEY } from "./postings.ts";
import { scorePair } from "./score.ts";
import { noteLeads, noteRead, Read, type Search } from "./search.ts";

/** Votes are per term of the two units; an exact copy gets about 1.5. By how many of the two are tests. */
const FEWEST_VOTES = [0.2, 0.5, 0.7];
const NAME_VOTES = 0.5;
const NAME_WORD_VOTES = 0.3;
const SHAPE_VOTES = 2;
const RARE_WORD_VOTES = 2;
/** Shorter units have the same shape by chance, and too often to follow. */
const DISTINCT_SHAPE = 6;
/** One is at most this many times as long as the other. */
const SIZE_RATIO = 4;
const STEPS_PER_CANDIDATE = 40;
const ALL = 1 << 30;

export interface Wholes {
  /** Most promising first. Empty unless one is worth reporting. */
  matches: Match[];
  /** The most promising site in another file or type, whatever came of it. */
  nearest: Site | undefined;
}

/** `closed` has a 1 for the sites that can no longer match. */
export function findWholes(search: Search, site: Site, closed: Uint8Array): Wholes {
  const leads = leadsOf(search, site);
  noteLeads(search, leads);
  const candidates = candidatesFor(search, site, leads, closed);
  for (const other of candidates) noteRead(search, Read.Candidate, other);
  const matches: Match[] = [];
  let failures = 0;
  for (const other of candidates) {
    if (!search.budget.lasts(site)) break;
    const match = scorePair(search, wholeOf(site), wholeOf(other));
    if (match.score >= DETECTION.furtherPlace * search.minScore) {
      matches.push(match);
      failures = 0;
    } else if (++failures >= DETECTION.patience) break;
  }
  const nearest = candidates.find(({ file, unit }) => file !== site.file || unit.owner !== site.unit.owner);
  return { matches: matches.some((match) => match.score >= search.minScore) ? matches : [], nearest };
}

export function candidatesFor(search: Search, site: Site, leads: Leads, closed: Uint8Array): Site[] {
  const { totals, sizes, isTestCase, voted } = search;
  const { sites } = search.corpus;
  const size = sizeOf(site.unit);
  const isTest = Number(site.unit.isTestCase);
  const ranked: { index: number; votes: number }[] = [];
  const count = collectVotes(search, leads, closed);
  for (let at = 0; at < count; at++) {
    const index = voted[at];
    const votes = (2 * totals[index]) / (size + sizes[index]);
    totals[index] = 0;
    if (votes < FEWEST_VOTES[isTest + isTestCase[index]]) continue;
    const isComparable =
      sites[index].unit.kind === site.unit.kind &&
      sizes[index] <= SIZE_RATIO * size &&
      size <= SIZE_RATIO * sizes[index];
    if (isComparable && sites[index] !== site) ranked.push({ index, votes });
  }
  countSteps(STEPS_PER_CANDIDATE * ranked.length);
  return ranked.sort((a, b) => b.votes - a.votes || a.index - b.index).map(({ index }) => sites[index]);
}

function leadsOf(search: Search, site: Site): Leads {
  const { postings, effort } = search;
  const keys = postings.keysOf(site) as Keys;
  const { grams, words, weights, nameWords } = keys;
  const size = sizeOf(site.unit);
  const leads: Leads = { keys: [], values: [] };
  if (size === 0) return leads;
  // A key with one entry is the subject's alone.
  const follow = (key: number, votes: number, most: number): void => {
    const count = postings.countOf(key);
    if (count < 2 || count > most || votes === 0) return;
    leads.keys.push(key);
    leads.values.push(votes);
  };
  const { offsets, isLastResort } = gramsToFollow(keys, effort);
  for (const at of offsets)
    follow(grams[at], isLastResort ? size : weights[at] + weights[at + 1] + weights[at + 2], ALL);
  for (let at = 0; at < words.length; at++)
    if (words[at] !== NO_KEY) follow(words[at], RARE_WORD_VOTES * weights[at], 4 * effort);
  for (const word of nameWords) follow(word, (NAME_WORD_VOTES * size) / nameWords.length, 4 * effort);
  follow(keys.name, NAME_VOTES * size, 4 * effort);
  follow(keys.shape, SHAPE_VOTES * size, size >= DISTINCT_SHAPE ? ALL : effort);
  return leads;
}

/**
 * Adds the votes to `search.totals`, lists the sites that got any in `search.voted`, and returns their number.
 * A site that repeats a key still gets one vote for it.
 */
function collectVotes({ postings, totals, voted }: Search, { keys, values }: Leads, closed: Uint8Array): number {
  const { sites, starts } = postings;
  let count = 0;
  for (let lead = 0; lead < keys.length; lead++) {
    const key = keys[lead];
    const votes = values[lead];
    countSteps(postings.countOf(key));
    for (let entry = starts[key], end = starts[key + 1], last = -1; entry < end; entry++) {
      const index = sites[entry];
      // Without a branch, which the processor could not predict.
      const counts = (closed[index] ^ 1) & Number(index !== last);
      last = index;
      voted[count] = index;
      count += counts & Number(totals[index] === 0);
      totals[index] += counts * votes;
    }
  }
  return count;
}
