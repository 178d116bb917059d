// Limits on input, time and disk. docs/limits.md states them for users.

const SECOND = 1000;
const DAY = 24 * 60 * 60 * SECOND;
const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  fileBytes: 4 * MEGABYTE,
  nesting: 200,
  /** Of a tree-sitter tree, where each operator in a chain is a level. */
  treeDepth: 2000,
  /** What tree-sitter may spend on one parse, in hundreds of operations. This bounds its memory, which never shrinks. */
  parserSteps: 14_000,
  files: 50_000,
  /** That parse at once. Each has a parser and a heap of its own. */
  threads: 8,
  /** Without git nothing says what to ignore, so the walk itself needs a bound. */
  foldersWithoutGit: 20_000,
  noteCharacters: 2000,
  placesPerItem: 3,
  hookMs: 3500,
  /** Harnesses give an end event one to two seconds. */
  endHookMs: 900,
  /** A watcher that gives no sign of life for this long, or no answer for this long, counts as stuck. */
  watcherAnswerMs: 2 * SECOND,
  watcherWorkMs: 60 * SECOND,
  /** Past this much new code, in all or in one file, a stop checks the smaller files first. */
  firstPartBytes: MEGABYTE / 2,
  firstPartFileBytes: 128 * 1024,
  /** Hooks wait while the watcher scans. So it takes a scan only up to this size, and this many changes since the last. */
  watchedScanLines: 300_000,
  watchedScanFiles: 50,
  watchedScanBytes: MEGABYTE,
  /** The watcher parses a file as soon as it is written: one up to this size, and this many in a burst. */
  readAheadBytes: MEGABYTE / 2,
  readAheadFiles: 8,
  watcherIdleMs: 2 * 60 * 60 * SECOND,
  gitMs: 60 * SECOND,
  sessionAgeMs: 14 * DAY,
  sessionsPerProject: 100,
  cacheAgeMs: 30 * DAY,
  cacheBytes: 1024 * MEGABYTE,
  outcomeLogBytes: 4 * MEGABYTE,
  outcomeLogAgeMs: 365 * DAY,
  logBytes: 64 * 1024,
} as const;
