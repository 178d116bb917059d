// The detector's main thresholds; those of one step alone stand beside its code. docs/detection.md says how they work together.
// A "weight" counts terms by rarity: a name that only two units use weighs about 1.

export const DETECTION = {
  /** One file counts at most this often towards a word's frequency, so a family of copies cannot pass for idiom. */
  usesPerFile: 4,
  /** A small project is weighed as if it had this many more units. */
  assumedUnits: 1500,
  localWeight: 0.15,
  syntaxWeight: 0.2,
  commonWeight: 0.25,
  /** What a word still weighs when the same code has used it before. Tables repeat a few words. */
  repeatShare: 0.4,

  /** Candidates come from shared runs of three terms, of at least this weight. */
  gramWeight: 0.8,
  /** A word that weighs this much is a lead on its own. */
  rareWeight: 0.68,
  /** Postings that a search may visit for each term; what one term leaves is saved for the next. */
  checkEffort: 160,
  scanEffort: 12,
  /** A search ends after this many candidates in a row have failed. */
  patience: 6,
  /** Once a group is reported, an old place is listed in it from this share of the minimum score. */
  furtherPlace: 0.65,

  /** Whole units are alike from this similarity; below it they can only be the same job, or share a block. */
  wholeSimilarity: 0.6,
  /** Less will do for code that shares this weight of distinct words. */
  looseSimilarity: 0.5,
  looseWords: 4.5,
  /** The same job in other code needs this much agreement in name, signature and words. */
  rewriteName: 0.6,
  rewriteSignature: 0.5,
  rewriteWords: 0.3,
  /** Constants and types with this share of their words in common are alike in any order. */
  reorderedWords: 0.8,
  /** Less will do for two of one name. */
  namesakeWords: 0.5,
  /** Two items of one name are a finding if they share this weight of words and a body; for constants, this share of the value. */
  namesakeWeight: 1,
  namesakeValue: 0.7,
  /** Code under exclusive build conditions is a finding from this similarity and weight. An edited item or a block needs more. */
  twinSimilarity: 0.93,
  twinWeight: 6,
  editedTwinWeight: 18,
  /** A scaffold has no logic, other words in this many places, and at most this much in common that is the project's own. */
  scaffoldSwaps: 4,
  scaffoldOwnShare: 0.2,
  /** Constants with a value of at most this many terms are alike only if their names are. */
  smallValue: 4,
  /** Implementations of one interface that share less than this are boilerplate. */
  smallImpl: 6,
  /** The most terms in the body of a function that only passes its arguments on; and the most beside those. */
  longestForward: 12,
  forwardExtras: 4,
  /** Shared runs join into one block across gaps of up to this many terms. */
  blockGap: 14,
  /** The least weight of a block's runs, by how many of the two functions are tests. Less could not score. */
  blockWeight: [2.8, 4.5, 6],
  /** The least weight of the distinct words that two blocks share. */
  blockWords: 2,
  /** Two functions are reported by a block instead, when that is this much more alike than they are. */
  blockAdvantage: 0.1,
  blockTerms: 8,
  /** A slighter block than those two allow needs this much, and this many further copies. */
  slightBlockTerms: 5,
  slightBlockWords: 1.2,
  slightBlockCopies: 2,
  /** A block that branches or loops twice needs no words at this similarity and weight. */
  plainSimilarity: 0.9,
  plainWeight: 3,
  /** Up to this many terms, code is short: it counts by how often it stands. */
  shortTerms: 30,
  /** Tiny code is within both, so one long chain of calls is not. */
  tinyLines: 3,
  tinyTerms: 20,
  copySimilarity: 0.75,
  /** A further place counts as a copy if it has this share of what a pair has in common. More than so many add nothing. */
  copyShare: 0.85,
  mostCopies: 6,
  /** A record literal with this many fields is compared with the functions that build the same fields. */
  literalFields: 8,
  /** A block that covers this share of a function's body restates that function. */
  helperShare: 0.75,
  /** A file counts as copied when this many of its units, making up this share of it, come from one other file. */
  copiedFileUnits: 4,
  copiedFileShare: 0.7,
  /** A file of small items must share this weight of words with the other, and have at most this share as much of its own. */
  copiedFileWords: 6,
  copiedFileSwaps: 0.5,
  /** Beside that many findings for two files, a check leaves out those of small namesakes under this score. */
  echoScore: 0.7,
  /** A type is a copy, with its members, from this likeness and this weight in their bodies. */
  copiedTypeShare: 0.8,
  copiedTypeWeight: 4,
  /** Its fields alone say little if its members have this many times as many terms. */
  membersPerType: 3,
  /** A name that this many items bear is a custom of the project. */
  customaryName: 4,
} as const;

export const LINEAGE = {
  /** Code is new when more than this share of its terms is absent from the baseline. */
  newShare: 0.5,
  newBlockShare: 0.65,
  /** The shortest run of terms that shows descent: inside one unit, and from anywhere. */
  runInPlace: 3,
  runMoved: 4,
  /** Moved runs count only where this many terms come from one old unit, or half of the new one. */
  movedTerms: 12,
  /** Gaps up to this long between old runs are edits, not new code. */
  editLength: 3,
  /** Two units this alike at the baseline, and with this much in common, were an old duplicate. */
  oldDuplicateSimilarity: 0.8,
  oldDuplicateWeight: 2.5,
  /** A copy that was told stays told while this share of its tokens is unchanged. */
  toldSimilarity: 0.6,
} as const;
