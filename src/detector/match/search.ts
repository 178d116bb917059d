// What the searches for whole units and for blocks share.

import { BOUNDS } from "../../../config/bounds.ts";
import type { Site, Span } from "../../code/unit.ts";
import { Budget, countSteps } from "./budget.ts";
import { type Corpus, sizeOf } from "./corpus.ts";
import { type FreshOf, type Keys, Postings } from "./postings.ts";

/** What the search for a subject can depend on, beside its own stamp. stamps.ts tells whether each has changed. */
export const Read = {
  /** The site is a candidate. */
  Candidate: 0,
  /** How often its keys occur. */
  Counts: 1,
  /** Where the gram at an offset in it occurs. */
  Places: 2,
  /** Whether it and another site are alternatives. */
  Alternatives: 3,
  /** Which helpers build a literal with the same fields as one in it. */
  Helpers: 4,
} as const;

/** What a search need not look at. */
export interface Closed {
  /** 1 for the sites that can no longer match. */
  sites: Uint8Array;
  /** If given, 1 for keys that only such sites have. It saves visiting them. */
  keys?: Uint8Array;
}

export interface Search {
  corpus: Corpus;
  subjects: Site[];
  postings: Postings;
  /** Postings that may be visited for each term. */
  effort: number;
  budget: Budget;
  freshOf: FreshOf;
  minScore: number;
  /** What the inner loops need to know of each site, by its index in the corpus. */
  indexOf: Map<Site, number>;
  sizes: Int32Array;
  bodies: Int32Array;
  ends: Int32Array;
  wordsOf: Int32Array[];
  isTestCase: Uint8Array;
  /** If the search is recorded, its last list takes what is read: triples of a `Read`, a site's index and a detail. */
  recorded: number[][] | undefined;
  /** The blocks found so far that have a `// precedent: allow` comment. */
  allowed: Map<Site, Span[]>;
  /** Scratch space, all zero between uses. */
  totals: Float32Array;
  lastRuns: Int32Array;
  /** Scratch space for a list of sites. */
  voted: Int32Array;
}

/** Larger than any family of copies that people keep by hand. */
const LARGEST_FAMILY = 5000;
const STEPS_PER_VISIT = 4;

export function prepareSearch(
  corpus: Corpus,
  subjects: Site[],
  effort: number,
  minScore: number,
  freshOf: FreshOf = () => undefined,
  isRecorded: boolean = false,
): Search {
  const { sites } = corpus;
  const postings = new Postings(corpus, subjects, freshOf);
  const indexOf = new Map<Site, number>();
  const sizes = new Int32Array(sites.length);
  const bodies = new Int32Array(sites.length);
  const ends = new Int32Array(sites.length);
  const wordsOf = sites.map(({ file }) => file.syntax.words);
  const isTestCase = new Uint8Array(sites.length);
  sites.forEach((site, index) => {
    if (isRecorded || postings.keysOf.has(site)) indexOf.set(site, index);
    sizes[index] = sizeOf(site.unit);
    bodies[index] = site.unit.body;
    ends[index] = site.unit.to;
    isTestCase[index] = Number(site.unit.isTestCase);
  });
  return {
    corpus,
    subjects,
    postings,
    effort,
    budget: new Budget(),
    freshOf,
    minScore,
    indexOf,
    sizes,
    bodies,
    ends,
    wordsOf,
    isTestCase,
    recorded: isRecorded ? [] : undefined,
    allowed: new Map(),
    totals: new Float32Array(sites.length),
    lastRuns: new Int32Array(sites.length),
    voted: new Int32Array(sites.length + 1),
  };
}

export function recordReads<T>({ recorded }: Search, reads: number[], work: () => T): T {
  recorded?.push(reads);
  const result = work();
  recorded?.pop();
  return result;
}

export function noteRead({ recorded, indexOf }: Search, read: number, site: Site, detail: number | Site = 0): void {
  if (!recorded?.length) return;
  const reads = recorded[recorded.length - 1];
  const index = indexOf.get(site) as number;
  // The subject's own counts come first, and nearly every pair reads them again.
  if (read === Read.Counts && index === reads[1]) return;
  reads.push(read, index, typeof detail === "number" ? detail : (indexOf.get(detail) as number));
}

/**
 * The grams of a subject that are worth following, by their offset in it. Rare grams always are. A common one is
 * followed when enough effort has been saved up, so the work stays bounded and a large family stays findable.
 * `isLastResort` says that all were too common, and the one given stands for the whole unit.
 */
export function gramsToFollow(
  search: Search,
  { counts }: Keys,
  wanted?: Uint8Array,
): { offsets: number[]; isLastResort: boolean } {
  const offsets: number[] = [];
  let followable = 0;
  for (let at = 0; at < counts.length; at++) if (counts[at] > 0 && wanted?.[at] !== 0) followable++;
  const effort = Math.min(search.effort, BOUNDS.visitsPerUnit / followable);
  let visits = 0;
  let saved = 8 * effort;
  let rarest = -1;
  let rarestCount = LARGEST_FAMILY;
  for (let at = 0; at < counts.length; at++) {
    if (wanted && wanted[at] === 0) continue;
    saved += effort;
    const count = counts[at];
    if (count < 2) continue;
    if (count <= saved && visits < BOUNDS.visitsPerUnit) {
      saved -= count;
      visits += count;
      offsets.push(at);
    } else if (count < rarestCount) {
      rarest = at;
      rarestCount = count;
    }
  }
  countSteps(counts.length + STEPS_PER_VISIT * (visits || (rarest < 0 ? 0 : rarestCount)));
  const isLastResort = offsets.length === 0 && rarest >= 0;
  return { offsets: isLastResort ? [rarest] : offsets, isLastResort };
}
