// How much of git's history is read to tell whose code is whose. Each bound takes the newest. docs/limits.md states them.

export const HISTORY = {
  /** Of each kind of reflog. */
  reflogEntries: 5000,
  /** That came into the repository during a session. */
  commits: 20_000,
  /** With more refs than this, a session does not list them, and takes a commit's date for its age. */
  markedTips: 2000,
  /** On other branches, and below the start, that files may have been taken from. */
  otherCommits: 1000,
  earlierCommits: 200,
  /** Of one file on other branches, that are searched for single units. */
  versionsPerFile: 12,
  /** That a partial clone may lack before the rest are not asked for: each costs a git process. */
  missingBlobs: 20,
  filtersAtOnce: 8,
} as const;
