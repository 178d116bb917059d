// The score of a pair is the logistic function of these weights times its features (src/match/features.ts).
// docs/detection.md says how they were fitted.

export const SCORE = {
  base: -4.74,
  /** The logarithm of the weight that both have, in the same order. */
  shared: 3.32,
  /** The logarithm of the weight of the words that only one has. */
  differing: -0.87,
  /** The same, for as much of it as has a counterpart: two siblings, each with its own subject. */
  swapped: -0.77,
  /** The share of variables that kept their name, as they do in a paste. */
  sameLocals: 1.55,
  /** They have one name, divided by the number of its other bearers: `run` says little. */
  sameName: 1.4,
  /** A block is the whole body of a function. */
  helper: 0.97,
  /** How much of the shared words is names of types and fields, which any use of them repeats. */
  onlyNames: -1.98,
  /** How much of them is calls of the project's own functions: that code is shared already. */
  onlyOwnCalls: -1.22,
  /** How much of the shared weight is signature. */
  onlySignature: -2.19,
  block: -0.71,
  method: -0.71,
  /** How many of the two are `#[test]` functions. */
  testCases: -1.92,
  /** Both are test code. */
  testCode: -0.44,
  /** One is in an example or a benchmark, which are meant to stand alone. */
  example: -1.69,
} as const;

/** A pair that a rule hides scores at most this, so a lower `min_score` brings it back. */
export const HIDDEN_SCORE = 0.3;
