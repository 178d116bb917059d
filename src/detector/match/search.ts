// What the searches for whole units and for blocks share.

import type { Site, Span } from "../../code/unit.ts";
import { Budget } from "./budget.ts";
import type { Corpus } from "./corpus.ts";
import type { Leads } from "./leads.ts";
import { type FreshOf, Postings } from "./postings.ts";
import { Cell, ROW } from "./site-table.ts";

/** What the search for a subject can depend on, beside its leads. changes.ts tells whether each has changed. */
export const Read = {
  /** The site is a candidate. */
  Candidate: 0,
  /** How often its keys occur. */
  Counts: 1,
  /** Which places have something with that hash: a gram, or a literal's fields. */
  Places: 2,
  /** Whether it and another site are alternatives. */
  Alternatives: 3,
} as const;

/** What one search has depended on. */
export interface Trace {
  /** Triples of a `Read`, a site's index and a detail. The first is the subject's own counts. */
  reads: number[];
  leads: Leads;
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
  /** Set while a search is recorded. */
  trace: Trace | undefined;
  /** The blocks found so far that have a `// precedent: allow` comment. */
  allowed: Map<Site, Span[]>;
  /** Scratch space, all zero between uses. */
  totals: Float32Array;
  lastRuns: Int32Array;
  /** Scratch space for a list of sites. */
  voted: Int32Array;
}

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
  const wordsOf: Int32Array[] = [];
  const isTestCase = new Uint8Array(sites.length);
  const withSubjects = new Set(subjects.map(({ file }) => file));
  for (const { file, sites: own, numbers } of corpus.tables) {
    const { words } = file.syntax;
    if (isRecorded || withSubjects.has(file))
      for (let at = 0; at < own.length; at++) indexOf.set(own[at], wordsOf.length + at);
    for (let row = 0; row < ROW * own.length; row += ROW) {
      const index = wordsOf.push(words) - 1;
      sizes[index] = numbers[row + Cell.To] - numbers[row + Cell.From];
      bodies[index] = numbers[row + Cell.Body];
      ends[index] = numbers[row + Cell.To];
      isTestCase[index] = numbers[row + Cell.IsTestCase];
    }
  }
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
    trace: undefined,
    allowed: new Map(),
    totals: new Float32Array(sites.length),
    lastRuns: new Int32Array(sites.length),
    voted: new Int32Array(sites.length + 1),
  };
}

export function noteRead({ trace, indexOf }: Search, read: number, site: Site, detail: number | Site = 0): void {
  if (!trace) return;
  const { reads } = trace;
  const index = indexOf.get(site) as number;
  // Nearly every pair reads the subject's own counts again.
  if (read === Read.Counts && index === reads[1]) return;
  reads.push(read, index, typeof detail === "number" ? detail : (indexOf.get(detail) as number));
}

export function noteLeads({ trace }: Search, leads: Leads): void {
  if (trace) trace.leads = leads;
}
