// What is timed on every project. The rows of a suite need the same preparation.

import type { LanguageName } from "../detection/languages.ts";
import type { Sample } from "../process.ts";
import type { Lab } from "./lab.ts";
import { PEER_CHECKS, PEER_COLD_SCANS, PEER_SCANS, type Peers, queries, RIPGREP, SEMBLE } from "./peer-timings.ts";

export interface Row {
  name: string;
  title: string;
  /** How many times faster than the fastest peer it should be, at about 200,000 lines. */
  target?: number | Partial<Record<LanguageName, number>>;
  peers?: Peers;
  /** Sets the scene, and times the one process that counts. */
  time(lab: Lab): Sample | Promise<Sample>;
}

export interface Suite {
  /** Starts from the committed files. */
  open?(lab: Lab): void | Promise<void>;
  close?(lab: Lab): unknown;
  /** Whether to report the watcher's memory after the rows. */
  hasWatcher?: boolean;
  rows: Row[];
}

export const SCAN: string[] = ["scan", "--format", "json"];

const nextQuery = queries();

export const WITH_WATCHER: Omit<Suite, "rows"> = {
  async open(lab) {
    lab.precedent(["start"]);
    await lab.settle();
  },
  close: (lab) => lab.end(),
};

export const WITHOUT_WATCHER: Omit<Suite, "rows"> = {
  open(lab) {
    lab.precedent(["start", "--no-watch"]);
    find(lab);
  },
  close: (lab) => lab.end(),
};

export const SUITES: Suite[] = [
  {
    ...WITHOUT_WATCHER,
    rows: [{ name: "find-alone", title: "`find`, no watcher, cache warm", target: 10, peers: SEMBLE, time: find }],
  },
  {
    ...WITH_WATCHER,
    hasWatcher: true,
    rows: [
      {
        name: "check",
        title: "`check`, watcher settled",
        target: { rust: 48 },
        peers: PEER_CHECKS,
        time: (lab) => settled(lab, () => lab.answer("check")),
      },
      { name: "hook", title: "`hook omp stop` with a note", target: { rust: 40 }, peers: PEER_CHECKS, time: hookStop },
      {
        name: "check-fresh",
        title: "`check`, straight after three edits",
        target: { rust: 27, typescript: 20, python: 20 },
        peers: PEER_CHECKS,
        time: (lab) => lab.withWatcherTime(() => edited(lab, "check")),
      },
      {
        name: "find",
        title: "`find`, with a watcher",
        target: 1,
        peers: RIPGREP,
        time: (lab) => lab.withWatcherTime(() => find(lab)),
      },
    ],
  },
  {
    ...WITHOUT_WATCHER,
    rows: [
      {
        name: "check-alone",
        title: "`check`, no watcher, cache warm",
        target: { rust: 5.5 },
        peers: PEER_CHECKS,
        time: (lab) => edited(lab, "check"),
      },
    ],
  },
  {
    async open(lab) {
      lab.precedent(["start"]);
      lab.precedent(SCAN);
      await lab.settle();
    },
    close: (lab) => lab.end(),
    hasWatcher: true,
    rows: [
      {
        name: "scan-watched",
        title: "`scan` after three edits, with a watcher",
        target: 4,
        peers: PEER_SCANS,
        async time(lab) {
          scanUnedited(lab);
          await lab.settle();
          return lab.withWatcherTime(() => edited(lab, ...SCAN));
        },
      },
    ],
  },
  {
    rows: [
      {
        name: "hook-first",
        title: "`hook omp stop` straight after `start`, project never seen (the watcher's CPU left out)",
        time: (lab) => lab.withEmptyState(() => firstStop(lab)),
      },
    ],
  },
  {
    rows: [
      {
        name: "scan-cold",
        title: "`scan`, empty cache",
        target: { rust: 1.3 },
        peers: PEER_COLD_SCANS,
        time: (lab) => lab.withEmptyState(() => edited(lab, ...SCAN)),
      },
      {
        name: "parse",
        title: "Its floor: parsing and storing alone (`status`, empty cache)",
        peers: PEER_COLD_SCANS,
        time: (lab) => lab.withEmptyState(() => lab.precedent(["status"])),
      },
    ],
  },
  {
    open: (lab) => void lab.precedent(SCAN),
    rows: [
      {
        name: "scan-edited",
        title: "`scan` after three edits, no watcher",
        target: 4,
        peers: PEER_SCANS,
        time(lab) {
          scanUnedited(lab);
          return edited(lab, ...SCAN);
        },
      },
    ],
  },
];

export function edited(lab: Lab, ...args: string[]): Sample {
  lab.edit();
  return lab.answer(...args);
}

/** The turns differ only in a number, so a scan would learn too much from that of the last one. */
function scanUnedited(lab: Lab): void {
  lab.restore();
  lab.precedent(SCAN);
}

/** Times `work` once the watcher has dealt with a turn's edits. */
export function settled(lab: Lab, work: () => Sample): Promise<Sample> {
  return lab.withWatcherTime(async () => {
    lab.edit();
    await lab.settle();
    return work();
  });
}

/** Exit code 1 says that nothing fits, which takes the same search. */
function find(lab: Lab): Sample {
  return lab.precedent(["find", nextQuery().words], [0, 1]);
}

/** A hook tells each copy once, so every run needs a session of its own. */
async function hookStop(lab: Lab): Promise<Sample> {
  const session = ["--session", crypto.randomUUID()];
  lab.restore();
  lab.precedent(["hook", "omp", "start", ...session]);
  const sample = await settled(lab, () => lab.answer("hook", "omp", "stop", ...session));
  lab.precedent(["end", ...session]);
  return sample;
}

async function firstStop(lab: Lab): Promise<Sample> {
  const session = ["--session", "default"];
  lab.restore();
  lab.precedent(["hook", "omp", "start", ...session]);
  try {
    return edited(lab, "hook", "omp", "stop", ...session);
  } finally {
    await lab.end();
  }
}
