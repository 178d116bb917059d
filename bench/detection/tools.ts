// How each detector is asked "what did this change introduce?".

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { git } from "../git.ts";
import type { JsonGroup } from "../json.ts";
import { JSCPD_NEAR_MISS, PEER_VERSIONS, peerProgram } from "../peers.ts";
import { run } from "../process.ts";
import type { Files } from "../tree.ts";
import type { Span } from "./cases.ts";
import type { Change } from "./changes.ts";
import type { Alarm, Rule } from "./judge.ts";
import { BENCH_LANGUAGES, LANGUAGE_NAMES, type LanguageName } from "./languages.ts";
import { itemAt, lineAfter } from "./spans.ts";

export interface Stage extends Change {
  /** The work tree, with `before` committed. */
  root: string;
  /** A folder outside it for baselines and reports. */
  scratch: string;
  language: LanguageName;
}

export interface Tool {
  name: string;
  title: string;
  rule: Rule;
  languages: LanguageName[];
  /** Names the folder of a peer's cached results. Precedent's are never cached. */
  cacheName?: string;
}

export interface Program extends Tool {
  /** Called while the work tree holds `before`. What it returns is called once the tree holds `after`. */
  begin(stage: Stage): () => Alarm[];
}

export const PEERS: Program[] = [
  peer("jscpd-near", "jscpd", " with near-miss options", (stage) => beginJscpd(stage, JSCPD_NEAR_MISS)),
  peer("jscpd", "jscpd", ", defaults", (stage) => beginJscpd(stage, [])),
  { ...peer("find-dup-defs", "find-dup-defs", " (two scans compared)", beginFindDupDefs), languages: ["rust"] },
  { ...peer("fallow", "fallow", ", semantic and near", beginFallow), languages: ["typescript"] },
  peer("dupehound", "dupehound", "", beginDupehound),
];

export const PRECEDENT: Tool = {
  name: "precedent",
  title: "Precedent, default settings, no model",
  rule: "strict",
  languages: LANGUAGE_NAMES,
};

/** Another build of Precedent, to compare with. */
export const OTHER_BUILD: Tool = { ...PRECEDENT, name: "other-build", title: "The other build of Precedent" };

export function precedentProgramAs(tool: Tool, program: string): Program {
  return {
    ...tool,
    begin({ root, scratch }) {
      const options = { cwd: root, env: { PRECEDENT_HOME: join(scratch, "state") } };
      // A fresh name, so that a case that failed halfway cannot lend its baseline to the next.
      const session = ["--session", crypto.randomUUID()];
      run([program, "start", "--no-watch", ...session], options);
      return () => {
        const check = [program, "check", "--format", "json", "--all", "--no-filter", ...session];
        const { groups } = JSON.parse(run(check, { ...options, codes: [0, 1] }).stdout) as { groups: JsonGroup[] };
        run([program, "end", ...session], options);
        return groups.map(({ places, ...about }) => ({
          places: places.map((at) => ({ path: at.path, start: at.start_line, end: at.end_line, isNew: at.new })),
          about: { ...about, names: places.map((at) => at.name) },
        }));
      };
    },
  };
}

function peer(name: string, program: keyof typeof PEER_VERSIONS, mode: string, begin: Program["begin"]): Program {
  const version = PEER_VERSIONS[program];
  return {
    name,
    title: `${program} ${version}${mode}`,
    rule: "lenient",
    languages: LANGUAGE_NAMES,
    cacheName: `${name}-${version}`,
    begin,
  };
}

interface JscpdClone {
  isNew: boolean;
  firstFile: { name: string; start: number; end: number };
  secondFile: JscpdClone["firstFile"];
}

function beginJscpd({ root, scratch, language }: Stage, options: string[]): () => Alarm[] {
  const folder = join(scratch, "jscpd");
  const baseline = join(scratch, `jscpd-baseline${options.join("")}.json`);
  const command = [
    peerProgram("jscpd"),
    ".",
    "--format",
    BENCH_LANGUAGES[language].jscpdFormats,
    ...options,
    "--baseline",
    baseline,
  ];
  run([...command, "--update-baseline", "--reporters", "silent"], { cwd: root });
  return () => {
    rmSync(folder, { recursive: true, force: true });
    run([...command, "--reporters", "json", "--output", folder], { cwd: root });
    const clones: JscpdClone[] = JSON.parse(readFileSync(join(folder, "jscpd-report.json"), "utf8")).duplicates;
    return clones
      .filter((clone) => clone.isNew)
      .map((clone) => ({
        places: [clone.firstFile, clone.secondFile].map(({ name, start, end }) => ({ path: name, start, end })),
      }));
  };
}

interface FallowGroup {
  instances: { file: string; start_line: number; end_line: number }[];
}

function beginFallow({ root, scratch }: Stage): () => Alarm[] {
  const baseline = join(scratch, "fallow-baseline.json");
  const command = [
    peerProgram("fallow"),
    "dupes",
    "--mode",
    "semantic",
    "--near",
    "--no-fragments",
    "--no-cache",
    "-f",
    "json",
  ];
  const options = { cwd: root, env: { DO_NOT_TRACK: "1" }, codes: [0, 1] };
  run([...command, "--save-baseline", baseline], options);
  return () => {
    const groups: FallowGroup[] = JSON.parse(run([...command, "--baseline", baseline], options).stdout).clone_groups;
    return groups.map(({ instances }) => ({
      places: instances.map(({ file, start_line, end_line }) => ({ path: file, start: start_line, end: end_line })),
    }));
  };
}

interface DupehoundFinding {
  file: string;
  line: number;
  original_file: string;
  original_line: number;
}

function beginDupehound({ root, after }: Stage): () => Alarm[] {
  return () => {
    // Staged, a moved file is a rename to it. Unstaged, it is a new file full of copies.
    git(root, "add", "--all", "--force");
    const { stdout } = run([peerProgram("dupehound"), "check", "--json"], { cwd: root, codes: [0, 1] });
    git(root, "reset", "-q");
    if (stdout.startsWith("dupehound check: no changes")) return [];
    return (JSON.parse(stdout).findings as DupehoundFinding[]).map((found) => {
      // It gives the original's line as of the commit, not of the work tree.
      const line = lineAfter(git(root, "diff", "-U0", "HEAD", "--", found.original_file), found.original_line);
      return { places: [itemAt(after, found.file, found.line), itemAt(after, found.original_file, line)] };
    });
  };
}

export interface Cluster {
  key: string;
  /** `id` stays the same when lines shift. */
  members: { id: string; path: string; line: number }[];
}

interface DupDefsGroup {
  severity: string;
  allowlist_key: string;
  members: { file: string; line: number }[];
}

function beginFindDupDefs({ root, before, after }: Stage): () => Alarm[] {
  const scan = (files: Files): Cluster[] => {
    const command = [peerProgram("find-dup-defs"), "--json", "--only", "rs", "."];
    const groups: DupDefsGroup[] = JSON.parse(run(command, { cwd: root, codes: [0, 1] }).stdout).groups;
    const lines = new Map<string, string[]>();
    const lineText = (path: string, line: number): string | undefined =>
      lines.getOrInsertComputed(path, () => (files.get(path) ?? "").split("\n"))[line - 1]?.trim();
    // Its own report hides INFO.
    return groups
      .filter((group) => group.severity !== "INFO")
      .map(({ allowlist_key, members }) => ({
        key: allowlist_key,
        members: members.map(({ file, line }) => ({ id: `${file}:${lineText(file, line)}`, path: file, line })),
      }));
  };
  const old = scan(before);
  const place = ({ path, line }: Cluster["members"][0]): Span => itemAt(after, path, line);
  return () => newClusters(old, scan(after)).map(({ members }) => ({ places: members.map(place) }));
}

/**
 * find-dup-defs has no baseline. A cluster is old if an earlier one, at least as large, had its name (so moves are
 * quiet) or all its members (so a shrunken cluster is). Members that are new to a cluster come first.
 */
export function newClusters(before: Cluster[], after: Cluster[]): Cluster[] {
  const old = before.map(({ key, members }) => ({ key, size: members.length, ids: new Set(members.map((m) => m.id)) }));
  const known = new Set(old.flatMap(({ ids }) => [...ids]));
  const isOld = ({ key, members }: Cluster): boolean =>
    old.some((was) => was.size >= members.length && (was.key === key || members.every(({ id }) => was.ids.has(id))));
  return after
    .filter((cluster) => !isOld(cluster))
    .map(({ key, members }) => ({
      key,
      members: members.toSorted((a, b) => Number(known.has(a.id)) - Number(known.has(b.id))),
    }));
}
