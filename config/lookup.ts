// The weights of the two searches in the word index. docs/detection.md says how they were fitted.

/** `find` ranks by the sum of these times a unit's features (src/detector/lookup/find.ts). */
export const FIND = {
  /** The share of the query, by rarity, that stands in the name. */
  inName: 1.38,
  /** The same for the signature, and for the type that it is a member of. */
  inSignature: 2.23,
  inOwner: 2.56,
  /** The same for the file's name and its folder's. */
  inFileName: 2.8,
  /** The same for all of its words and its path. */
  anywhere: 5.65,
  /** The share of the query's words that it has, however common they are. */
  wordCount: 7.15,
  /** The share of its first three words that the name or the doc's first line has. They are mostly verb and object. */
  opening: 3.19,
  /** The share of that line that the query has, and whether there is one. */
  ofDoc: 2.46,
  hasDoc: -2.19,
  /** The share of the name that the query has. */
  ofName: 0.71,
  /** The weight of the rest of the name, which makes it a more special job. */
  restOfName: -1.62,
  /** The logarithm of the weight of all its words. Long code has a little of everything. */
  size: -1.18,
  /** The logarithm of the number of units that bear its name. */
  namesakes: -1.74,
  isPrivate: -1.94,
  isMember: -2.25,
  hasContract: 0.66,
  isTest: -1.98,
} as const;

/** What the fitted queries cannot teach, since each describes, in plain words, a function that other files call. */
export const FIND_SET = {
  /** Other files use it, so it is the shared helper. */
  shared: 3.5,
  isFunction: 4,
  /** The query says which kind of unit it wants, as with "struct" or "constant". */
  isAskedKind: 5,
  /** The query is its name and no more. A draft's name is only a guess. */
  isNamed: 8,
  /** For a draft signature: how alike the types are. */
  takes: 5,
  gives: 4,
  /** Longer than a helper usually is. */
  isLong: -2,
  isNested: -2,
  standsAlone: -1,
} as const;

/** Two functions do one job by the logistic function of these times their features (src/detector/lookup/job-features.ts). */
export const JOB = {
  base: -7.22,
  /** How alike the names' words are. */
  name: 1.18,
  /** The share of the function's name that the other's name or doc has, and the other way round. */
  nameExplained: 1.59,
  otherNameExplained: 0.32,
  /** The weight of the words of its name that the other has nowhere: they are what tells siblings apart. */
  nameUnexplained: -0.34,
  otherNameUnexplained: -0.62,
  /** The logarithm of the weight that their names and docs share, and of all the words that they share. */
  about: 0.51,
  words: 1.47,
  /** How alike the parameters' types are, and the logarithm of the weight of those that only one takes. */
  takes: 1.96,
  takesOther: -0.61,
  givesSame: 1.49,
  /** The logarithm of the weight of the types that both signatures have. */
  rareTypes: 2.2,
  /** How alike the literals are; the logarithm of the shared weight; and that of what each has of its own. */
  literals: 1.95,
  rareLiterals: 0.34,
  otherLiterals: -1.23,
  /** The logarithm of the weight of the functions, fields and types that both use; that only it, and only the other, does. */
  rareUses: 0.73,
  usesMore: -0.7,
  otherUsesMore: -0.69,
  /** The logarithm of the ratio of their lengths. */
  lengths: -0.61,
  /** Both are members: of one type, or of two. */
  sameOwner: -3.97,
  otherOwner: -2.79,
  /** An interface dictates the existing one. */
  hasContract: -0.17,
  /** The logarithm of the number of units that bear the existing one's name: each module may need its own. */
  namesakes: -0.9,
  otherPackage: -0.48,
  testCode: -0.94,
} as const;

/** What the fitted cases would teach wrongly: in each, other files call the helper, and nothing calls its rewrite. */
export const JOB_SET = {
  /** Other files use the existing one, so it is the shared helper. */
  shared: 2,
  /** A writer has seen its own file, so what it adds there is more often a sibling. */
  sameFile: -3.5,
  /** Whoever wrote a function that names both knew of both. */
  usedTogether: -3,
  /** From 1 for an empty project down to 0. Where there is little code, every word looks rare. */
  smallProject: -0.8,
} as const;

export const LOOKUP = {
  /** A key that more units have is not followed, and this many candidates are compared in full. */
  checkEffort: { mostUnits: 200, count: 32 },
  scanEffort: { mostUnits: 40, count: 4 },
  /** What the best candidate gains for each point of its lead over the next, and the most points that count. */
  lead: 0.15,
  longestLead: 6,
  /** Further candidates are listed if their score is this near the best, up to this many in all. */
  nearlyAsGood: 0.35,
  mostPlaces: 3,
  /** How shared a public function counts as when no file of the project uses it. */
  publicShare: 0.4,
  /** A body of at most this many terms is a stub. */
  longestStub: 4,
  /** `find` ranks this many units in full. */
  findCandidates: 120,
  /** What a word counts for that is only near one of the query's. */
  nearWord: 0.5,
  /** In lines. */
  longestHelper: 60,
  /** A unit fits a query from this sum of the shares that it has of it. */
  leastFit: 0.6,
  /** If the best is under this score, the answer says so. It is still given: undocumented code scores low. */
  weakScore: 0.55,
  /** Results this far below the best are left out. */
  findMargin: 7,
} as const;
