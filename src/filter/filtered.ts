// What the filter is asked, and what it answers.

import type { Findings } from "../code/findings.ts";

export interface Filtered {
  findings: Findings;
  dropped: number;
  /** Groups that are shown because their score is not there yet. */
  unscored: number;
  /** One line, when a calibrated filter could not do its work. */
  problem?: string;
}

/** `wait` scores what is missing. `ready` uses cached scores, shows the rest, and has those scored in the background. */
export type FilterMode = "wait" | "ready";
