// The score of a pair is the logistic function of these weights times its features (src/detector/match/features.ts).
// docs/detection.md says how they were fitted.

export const SCORE = {
  base: -2.24,
  /** The logarithm of the weight that both have, in the same order. */
  shared: 0.98,
  /** The same for its longest stretch without an edit, times their similarity: each edit would become a parameter. */
  unbroken: 0.77,
  /** The logarithm of the number of branches and loops in common. Logic drifts apart; declarations seldom do. */
  logic: 0.53,
  /** The logarithm of the weight of shared library calls. Calls of the project's own functions are reuse already. */
  library: 0.31,
  /** How far the shared code is theirs alone, and not made of idioms that the project uses all over. */
  exclusive: 0.97,
  /** The logarithm of the number of places where each has other terms. */
  swaps: -0.3,
  /** The logarithm of the weight of the uncommon words that only one has. */
  differing: -0.35,
  /** The same for calls, as far as each has its own: they do different things. */
  otherCalls: -0.29,
  /** The share of variables that kept their name, as they do in a paste. */
  sameLocals: 0.39,
  /** Two functions have one name, divided by the number of its other bearers: `run` says little. */
  sameName: 0.41,
  /** Two types, constants or macros have one name. */
  sameItemName: 1.4,
  /** A block is the whole body of a function. */
  helper: 0.43,
  /** How much of the shared words is names of types and fields, which any use of them repeats. */
  onlyNames: -1.18,
  /** How much of the shared weight is signature. */
  onlySignature: -0.8,
  block: -2.55,
  /** The logarithm of the number of terms in a block. A short one is not worth a function. */
  blockLength: 0.6,
  constant: -0.57,
  method: -0.5,
  /** Both implement one interface. */
  sameContract: -0.5,
  /** Both are public, so merging them changes an interface. */
  bothPublic: -0.37,
  /** Both are test cases, or in them. */
  testCases: -1.51,
  /** Both are test code. */
  testCode: -0.82,
  /** Just one is test code. Tests restate what they check. */
  halfTest: -1.31,
  /** One is in an example, a benchmark or a build script, which stand alone. */
  example: -0.66,
} as const;

/** Added to the same sum. These are set by hand on the benchmark's tuning projects: the labelled pairs do not show them. */
export const CIRCUMSTANCES = {
  /** The logarithm of the number of further places that short code stands in, so from the fourth place on; if verbatim, the third. */
  copies: 0.55,
  /** A short block has no further copy that counts. */
  loneShortBlock: -0.3,
  /** A block in test code has fewer than two. */
  loneTestBlock: -0.7,
  /** A block is in two test cases, each of which should read by itself. */
  testBlock: -0.4,
  /** A block is one line in both places, and a call would be as long. */
  oneLine: -0.6,
  /** Code of three lines or fewer is edited, or is a block with no further copy. A call would be no shorter. */
  tiny: -0.9,
  /** Two constants that differ have a name that many bear, such as `command` in each command's file. */
  customaryName: -1,
  /** They are less alike than any pair that the weights were fitted to. */
  loose: -0.7,
  /** Two functions are much alike, and have one name that nothing dictates. */
  namesake: 0.5,
  /** An item that a test keeps inside itself, such as a stub. */
  insideTests: -1.2,
  /** In what is no constant, no call, type or literal differs. */
  verbatim: 0.4,
  /** Two test cases differ, as is their purpose. */
  editedTest: -0.5,
  /** Two types differ in more than a few words, so neither can take the other's place. */
  editedType: -0.4,
  /** Both are new and in one file, so their writer saw both and chose to repeat. */
  writtenTogether: -0.9,
} as const;

/** A pair that a rule lifts scores at least this. */
export const LIFTED_SCORE = 0.55;

/** A pair that a rule hides scores at most this, so a lower `min_score` brings it back. */
export const HIDDEN_SCORE = 0.3;
