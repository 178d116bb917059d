// The score of a pair is the logistic function of these weights times its features (src/match/features.ts).
// docs/detection.md says how they were fitted.

export const SCORE = {
  base: -4.75,
  /** The logarithm of the weight that both have, in the same order. */
  shared: 3.49,
  /** The logarithm of the weight of the words that only one has. */
  differing: -0.95,
  /** The same, for as much of it as has a counterpart: two siblings, each with its own subject. */
  swapped: -0.77,
  /** The share of variables that kept their name, as they do in a paste. */
  sameLocals: 1.37,
  /** They have one name, divided by the number of its other bearers: `run` says little. */
  sameName: 1.33,
  /** A block is the whole body of a function. */
  helper: 0.73,
  /** How much of the shared words is names of types and fields, which any use of them repeats. */
  onlyNames: -2.09,
  /** How much of them is calls of the project's own functions: that code is shared already. */
  onlyOwnCalls: -1.53,
  /** How much of the shared weight is signature. */
  onlySignature: -2.36,
  block: -0.71,
  method: -0.54,
  /** How many of the two are `#[test]` functions. */
  testCases: -2.04,
  /** Both are test code. */
  testCode: -0.14,
  /** One is in an example or a benchmark, which are meant to stand alone. */
  example: -1.79,
} as const;

/** A pair that a rule hides scores at most this, so a lower `min_score` brings it back. */
export const HIDDEN_SCORE = 0.3;
