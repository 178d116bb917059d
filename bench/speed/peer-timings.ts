// The peers' commands that Precedent's are compared with.

import { join } from "node:path";
import { UserError } from "../../src/base/errors.ts";
import { BENCH_LANGUAGES } from "../detection/languages.ts";
import { JSCPD_NEAR_MISS, peerProgram } from "../peers.ts";
import { run, type Sample } from "../process.ts";
import type { Lab } from "./lab.ts";
import { sizeOf } from "./projects.ts";

export interface PeerTiming {
  /** Left out, it is timed on every project. */
  suits?(lab: Lab): boolean;
  /** Runs once, before the project is edited. */
  prepare?(lab: Lab): void;
  time(lab: Lab): Sample;
}

export type Peers = Record<string, PeerTiming>;

/** Beyond this, semble takes minutes to build its index. */
const MOST_LINES_FOR_SEMBLE = 500_000;
const FALLOW_NEAR_MISS = ["--mode", "semantic", "--near"];

/** Each with two of its words, for ripgrep. They take turns, so that no run gains from the one before. */
const QUERIES = [
  ["parse a duration from text", "parse.*duration"],
  ["truncate a string to a length", "truncate.*string"],
  ["retry a request with backoff", "retry.*backoff"],
  ["format bytes for people", "format.*bytes"],
  ["read the config file", "read.*config"],
  ["escape html in a message", "escape.*html"],
  ["compare two versions", "compare.*version"],
  ["expand the home directory in a path", "expand.*home"],
  ["split lines into chunks", "split.*chunk"],
  ["validate a url", "validate.*url"],
];

/** Gives the next each time. */
export function queries(): () => { words: string; pattern: string } {
  let count = 0;
  return () => {
    const [words, pattern] = QUERIES[count++ % QUERIES.length];
    return { words, pattern };
  };
}

export const QUERY: string = QUERIES[0][0];
const nextQuery = queries();

const isTypeScript = (lab: Lab): boolean => lab.language === "typescript";

/** With their defaults, which are their fastest options. */
export const PEER_CHECKS: Peers = {
  jscpd: { prepare: jscpdBaseline, time: (lab) => jscpdWithBaseline(lab, "--fail-on-new-clones") },
  dupehound: { time: (lab) => peer(lab, [peerProgram("dupehound"), "check"]) },
  fallow: {
    suits: isTypeScript,
    prepare: (lab) => fallow(lab, "--save-baseline", join(lab.folder, "fallow.json")),
    time: (lab) => fallow(lab, "--baseline", join(lab.folder, "fallow.json")),
  },
};

export const PEER_STARTS: Peers = { jscpd: { time: jscpdBaseline } };

/** With the options that also find edited copies. Only fallow has a cache. */
export const PEER_SCANS: Peers = {
  jscpd: { time: (lab) => jscpd(lab, ...JSCPD_NEAR_MISS) },
  dupehound: { time: (lab) => peer(lab, [peerProgram("dupehound"), "scan"]) },
  fallow: {
    suits: isTypeScript,
    prepare: (lab) => fallow(lab, ...FALLOW_NEAR_MISS),
    time: (lab) => fallow(lab, ...FALLOW_NEAR_MISS),
  },
};

export const PEER_COLD_SCANS: Peers = {
  ...PEER_SCANS,
  fallow: { suits: isTypeScript, time: (lab) => fallow(lab, ...FALLOW_NEAR_MISS, "--no-cache") },
};

export const RIPGREP: Peers = {
  ripgrep: { time: (lab) => peer(lab, [onPath("rg", "install ripgrep"), "-i", nextQuery().pattern, "."]) },
};

/** Its row runs on the files as they are committed, so that its index stays valid. */
export const SEMBLE: Peers = {
  semble: { suits: (lab) => sizeOf(lab.base).lines <= MOST_LINES_FOR_SEMBLE, prepare: semble, time: semble },
};

function semble(lab: Lab): Sample {
  const env = { SEMBLE_CACHE_LOCATION: join(lab.folder, "semble") };
  return run([onPath("semble", "`pip install semble`"), "search", QUERY, "."], { cwd: lab.tree.root, env });
}

function jscpd(lab: Lab, ...options: string[]): Sample {
  const formats = BENCH_LANGUAGES[lab.language].jscpdFormats;
  return peer(lab, [peerProgram("jscpd"), ".", "--format", formats, "--reporters", "silent", ...options]);
}

function jscpdBaseline(lab: Lab): Sample {
  return jscpdWithBaseline(lab, "--update-baseline");
}

function jscpdWithBaseline(lab: Lab, action: string): Sample {
  return jscpd(lab, "--baseline", join(lab.folder, "jscpd.json"), action);
}

function fallow(lab: Lab, ...options: string[]): Sample {
  return peer(lab, [peerProgram("fallow"), "dupes", "--no-fragments", "-f", "json", ...options]);
}

/** Exit code 1 says that there is a new duplicate, or from ripgrep that nothing matched. */
function peer(lab: Lab, command: string[]): Sample {
  return run(command, { cwd: lab.tree.root, codes: [0, 1], env: { DO_NOT_TRACK: "1" } });
}

function onPath(program: string, fix: string): string {
  const path = Bun.which(program);
  if (!path) throw new UserError(`\`${program}\` is not on PATH: ${fix}, or leave its row out with --rows`);
  return path;
}
