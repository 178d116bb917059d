// What is timed. The rows of a suite need the same preparation and are compared with the same peer commands.

import { join } from "node:path";
import { JSCPD_NEAR_MISS, jscpdCommand, peerProgram } from "../peers.ts";
import { run } from "../process.ts";
import type { Lab } from "./lab.ts";

/** Sets the scene, and returns the milliseconds of the one process that counts. */
export type Timing = (lab: Lab) => number | Promise<number>;

export interface Row {
  name: string;
  title: string;
  /** How many times faster than the faster peer it should be. */
  target?: number;
  time: Timing;
}

export interface Suite {
  /** Starts from the committed files. */
  open(lab: Lab): void | Promise<void>;
  hasWatcher?: boolean;
  rows: Row[];
  peers: { jscpd: Timing; dupehound?: Timing };
}

const SCAN = ["scan", "--format", "json"];
const CHECK_BASE = ["check", "--base", "HEAD"];

/** Exit code 1 is how both say that they found a new duplicate. */
const PEER_CHECKS: Suite["peers"] = {
  jscpd: (lab) => peer(lab, jscpdWithBaseline(lab, "--fail-on-new-clones"), 1),
  dupehound: (lab) => peer(lab, [peerProgram("dupehound"), "check"], 1),
};

export const SUITES: Suite[] = [
  {
    hasWatcher: true,
    async open(lab) {
      jscpdBaseline(lab);
      lab.precedent(["start"]);
      await lab.settle();
    },
    peers: PEER_CHECKS,
    rows: [
      { name: "check", title: "`check`, watcher settled", target: 40, time: (lab) => settled(lab, "check") },
      { name: "hook", title: "`hook omp stop`, watcher settled", target: 40, time: hookStop },
      {
        name: "check-fresh",
        title: "`check`, straight after three files were written",
        target: 15,
        time: (lab) => edited(lab, "check"),
      },
    ],
  },
  {
    open(lab) {
      jscpdBaseline(lab);
      lab.precedent(["start", "--no-watch"]);
    },
    peers: PEER_CHECKS,
    rows: [
      { name: "check-alone", title: "`check`, no watcher, cache warm", target: 4, time: (lab) => edited(lab, "check") },
    ],
  },
  {
    open: warmUp,
    peers: { jscpd: jscpdBaseline },
    rows: [
      {
        name: "start-new",
        title: "`start`, project never seen",
        target: 3,
        time: (lab) => lab.withEmptyState(() => start(lab)),
      },
      { name: "start-known", title: "`start`, known project", target: 15, time: start },
      { name: "start-second", title: "`start`, second work tree", time: (lab) => lab.inSecondTree(() => start(lab)) },
    ],
  },
  {
    open: warmUp,
    peers: {
      jscpd: (lab) => peer(lab, jscpdCommand(...JSCPD_NEAR_MISS, "--reporters", "silent")),
      dupehound: (lab) => peer(lab, [peerProgram("dupehound"), "scan"]),
    },
    rows: [
      {
        name: "scan-same",
        title: "`scan`, cache warm, nothing changed",
        target: 4,
        time(lab) {
          edited(lab, ...SCAN);
          return lab.answer(...SCAN).ms;
        },
      },
      {
        name: "scan-edited",
        title: "`scan`, cache warm, three files edited",
        target: 4,
        time: (lab) => edited(lab, ...SCAN),
      },
      {
        name: "scan-cold",
        title: "`scan`, empty cache",
        target: 1,
        time: (lab) => lab.withEmptyState(() => edited(lab, ...SCAN)),
      },
      {
        name: "base-cold",
        title: "`check --base`, empty cache",
        target: 1,
        time: (lab) => lab.withEmptyState(() => edited(lab, ...CHECK_BASE)),
      },
      {
        name: "base-second",
        title: "`check --base`, second work tree",
        time: (lab) => lab.inSecondTree(() => edited(lab, ...CHECK_BASE)),
      },
    ],
  },
];

function edited(lab: Lab, ...args: string[]): number {
  lab.edit();
  return lab.answer(...args).ms;
}

async function settled(lab: Lab, ...args: string[]): Promise<number> {
  lab.edit();
  await lab.settle();
  return lab.answer(...args).ms;
}

/** A hook tells each copy once, so every run needs a session of its own. */
async function hookStop(lab: Lab): Promise<number> {
  const session = ["--session", crypto.randomUUID()];
  lab.restore();
  lab.precedent(["hook", "omp", "start", ...session]);
  const ms = await settled(lab, "hook", "omp", "stop", ...session);
  lab.precedent(["end", ...session]);
  return ms;
}

/** The check that follows at once proves that the baseline was complete when `start` returned. */
async function start(lab: Lab): Promise<number> {
  lab.restore();
  const { ms } = lab.precedent(["start"]);
  edited(lab, "check");
  await lab.end();
  return ms;
}

function warmUp(lab: Lab): void {
  lab.precedent(SCAN);
}

function jscpdBaseline(lab: Lab): number {
  return peer(lab, jscpdWithBaseline(lab, "--update-baseline"));
}

function jscpdWithBaseline(lab: Lab, action: string): string[] {
  return jscpdCommand("--reporters", "silent", "--baseline", join(lab.folder, "jscpd.json"), action);
}

function peer(lab: Lab, command: string[], code: number = 0): number {
  return run(command, { cwd: lab.tree.root, codes: [code] }).ms;
}
