// The score of a pair is the logistic function of these weights times its features (src/match/features.ts).

export const SCORE = {
  base: -12.2,
  size: 2.2,
  similarity: 9,
  name: 2,
  rewrite: 1.5,
  sameLocals: 0,
  otherCalls: 0,
  otherLiterals: 0,
  logic: 0,
  lines: 0,
  block: -1.8,
  helper: 1.3,
  entries: -0.7,
  sameFile: 0,
  testCode: -0.5,
  testCase: -2.5,
  traitImpl: -1.5,
  otherType: -0.5,
  item: 0,
} as const;

/** A pair that a rule hides scores at most this, so a lower `min_score` brings it back. */
export const HIDDEN_SCORE = 0.3;
