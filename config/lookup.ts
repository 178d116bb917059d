// The weights of the two searches in the word index. docs/detection.md says how they were fitted.

/** `find` ranks by the sum of these times a unit's features (src/detector/lookup/find.ts). */
export const FIND = {
  /** The share of the query, by rarity, that stands in the name. */
  inName: 1,
  /** The same for the name and the first line of the doc. */
  inHeading: 2,
  inSignature: 2.5,
  inOwner: 2.5,
  /** The same for the file's name and its folder's. */
  inFileName: 1.5,
  /** The same for all of its words and its path. */
  anywhere: 6,
  /** The share of the query's words that it has, however common they are. */
  wordCount: 7,
  /** The share of the name that the query has. */
  ofName: 1.6,
  /** The weight of the rest of the name, which makes it a more special job. */
  restOfName: -0.6,
  /** The logarithm of the weight of all its words. Long code has a little of everything. */
  size: -2.2,
  /** Other files use it, so it is the shared helper. */
  shared: 3,
  isPrivate: -1.5,
  isMember: -2,
  hasContract: -3,
  isTest: -1,
} as const;

/** What the fitted queries cannot teach, since each describes a function in plain words. */
export const FIND_SET = {
  isFunction: 2,
  /** The query says which kind of unit it wants, as with "struct" or "constant". */
  isAskedKind: 3,
  /** The query is its name and no more. */
  isNamed: 8,
  /** For a draft signature: how alike the types are. */
  takes: 3,
  gives: 3,
  isNested: -2,
  standsAlone: -1,
} as const;

export const LOOKUP = {
  /** `find` ranks this many units in full. */
  findCandidates: 120,
  /** A unit fits a query if it has this share of it, by rarity, or if its name is in the query. */
  leastShare: 0.5,
  /** Results this far below the best are left out. */
  findMargin: 9,
} as const;
