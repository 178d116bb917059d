// A match as a cluster keeps it: what grouping and describing read, without the measures that it was scored from.

import type { JobFeatures } from "../lookup/job-features.ts";
import type { Fragment } from "../match/corpus.ts";
import type { Match } from "../match/match.ts";
import { isRewrite } from "../match/score.ts";
import { jobReasons, tokenReasons } from "./reasons.ts";

/** Plain data. */
export interface Verdict {
  score: number;
  similarity: number;
  isRewrite: boolean;
  isLifted: boolean;
  /** Only if the word index found the pair: from 0 to 1, how far other files use the original. */
  sharedness: number | undefined;
  reasons: string[];
}

export interface Link {
  copy: Fragment;
  original: Fragment;
  verdict: Verdict;
}

export function linkOf(match: Match): Link {
  return linkBy(match, tokenReasons(match), undefined);
}

/** For a pair that the word index found. Its score rests on `job`, and not on the features of its tokens. */
export function jobLinkOf(match: Match, job: JobFeatures): Link {
  return linkBy(match, jobReasons(job, match.rule), job.shared);
}

/** Of equals, the first. */
export function bestOf(links: Link[]): Link {
  return links.reduce((a, b) => (b.verdict.score > a.verdict.score ? b : a));
}

function linkBy(match: Match, reasons: string[], sharedness: number | undefined): Link {
  const { copy, original, score, likeness, lift } = match;
  const { similarity } = likeness;
  const verdict = { score, similarity, isRewrite: isRewrite(match), isLifted: lift !== undefined, sharedness, reasons };
  return { copy, original, verdict };
}
