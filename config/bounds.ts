// Bounds on the work that one file can cause. They are counts, so the answer never depends on the machine.
// Code that people write stays far below them: they are for tables, dumps and other output of programs.

export const BOUNDS = {
  /** A file's items are read until their number, or the text that they inherit from their scopes, reaches these. */
  itemsPerFile: 20_000,
  scopeCharacters: 4_000_000,
  /** Blocks are looked for among this many of a file's statements. */
  statementsPerFile: 200_000,
  /** A longer unit is searched for by this many of its new terms, and scored by this many of its first. */
  termsPerUnit: 30_000,
  /** A file with more terms is huge. This many of them are searched for, those of its smallest units first. */
  termsPerFile: 120_000,
  /** A word or a run of terms is followed to this many places in a huge file. */
  placesInHugeFile: 64,
  /** The places that the search for one unit may visit. */
  visitsPerUnit: 400_000,
  /** And the runs of equal terms that it may join into blocks. */
  runsPerUnit: 60_000,
  /** The search for a file's units ends after this many steps. Comparing one term takes about ten. */
  stepsPerFile: 120_000_000,
  /** Code in a longer unit or file is compared by its terms alone, and so is never proved to be the same. */
  provedUnitBytes: 128 * 1024,
  provedFileBytes: 1024 * 1024,
} as const;
