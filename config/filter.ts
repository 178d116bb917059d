// The filter's promise, and its limits on time and disk. docs/filter.md states them for users.

const SECOND = 1000;
const MINUTE = 60 * SECOND;

export const FILTER = {
  /** The share of worth-showing groups that must stay, and the confidence with which that holds on unseen groups. */
  keep: 0.95,
  confidence: 0.9,
  /** The language of the prompt, of the shipped labels, and of a calibration that names none. */
  language: "rust",
  /** The scorer leaves, and so frees the model's memory, after this long without work. */
  idleMs: 5 * MINUTE,
  /** Loading the model, or scoring one pair, counts as stuck after this long. */
  stepMs: 5 * MINUTE,
  /** Pairs that nobody waits for are given up after this long: the code has probably changed. */
  backgroundMs: 10 * MINUTE,
  backgroundPairs: 100,
  /** How soon one process asks again for the same score. It bounds the restarts of a scorer that crashes. */
  askAgainMs: MINUTE,
  pollMs: 25,
  /** How far a GPU's log-odds may lie from the CPU's. More than that is not put down to rounding. */
  gpuTolerance: 0.5,
  niceness: 10,
  cachedScores: 20_000,
  downloadStallMs: MINUTE,
} as const;
