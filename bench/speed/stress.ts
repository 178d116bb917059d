// Awkward projects and changes, each timed at two sizes to show how the time grows.

import { messageOf, UserError } from "../../src/base/errors.ts";
import { commitAll, git } from "../git.ts";
import { figure, table } from "../markdown.ts";
import type { Files } from "../tree.ts";
import { crateOf, literalTable, nearIdenticalModule, repeat, uniqueModule } from "./generate.ts";
import { Lab, type Setup } from "./lab.ts";
import { median } from "./statistics.ts";

interface Stress {
  title: string;
  /** What `size` counts. */
  unit: string;
  size: number;
  hasGit?: boolean;
  files(size: number): Files;
  /** Runs before the session starts. What it returns runs in the session, ahead of the timed turn. */
  prepare?(lab: Lab, size: number): () => void;
}

/** The larger size over the smaller: linear work grows by this much at most, and quadratic work by its square. */
const GROWTH = 4;
const LINES_PER_FILE = 360;
const CHECK = ["check", "--format", "json"];

const STRESSES: Record<string, Stress> = {
  branch: { title: "Switch of branch", unit: "files changed", size: 500, files: ordinaryCrate, prepare: switchBranch },
  reformat: { title: "Whole project reformatted", unit: "files", size: 500, files: ordinaryCrate, prepare: reformat },
  "long-file": {
    title: "One long file edited",
    unit: "lines",
    size: 20_000,
    files: (lines) => crateOf([uniqueModule("long", lines)]),
  },
  family: {
    title: "Near-identical functions, and one more",
    unit: "functions",
    size: 2000,
    files: (functions) => crateOf([nearIdenticalModule(functions)]),
  },
  table: {
    title: "File with a literal table edited",
    unit: "rows",
    size: 60_000,
    files: (rows) => crateOf([literalTable(rows) + uniqueModule("table", LINES_PER_FILE)]),
  },
  "long-session": {
    title: "Last check of a long session",
    unit: "checks",
    size: 200,
    files: () => ordinaryCrate(100),
    prepare: (lab, checks) => () => repeat(checks - 1, () => checkTurn(lab)),
  },
  "no-git": { title: "Project without git", unit: "files", size: 500, files: ordinaryCrate, hasGit: false },
};

export const STRESS_NAMES = Object.keys(STRESSES);

/** A case that fails says why in its row, sets the exit code, and leaves the others to be timed. */
export async function stress(setup: Setup, names: string[], runs: number): Promise<string> {
  const lines: string[][] = [];
  for (const name of names) {
    console.error(`  ${name}`);
    const one = STRESSES[name];
    const sizes = [one.size / GROWTH, one.size];
    const cells = await growthCells(setup, one, sizes, runs).catch((error: unknown) => {
      process.exitCode = 1;
      return [`**failed:** ${messageOf(error).replace(/[\s|]+/g, " ")}`, "", "", ""];
    });
    lines.push([one.title, `${sizes.map((size) => figure(size)).join(" → ")} ${one.unit}`, ...cells]);
  }
  return table(["Case", "Size", "`start`", "`check`, watcher", "`check`, no watcher", "`scan`, empty cache"], lines);
}

async function growthCells(setup: Setup, one: Stress, sizes: number[], runs: number): Promise<string[]> {
  const samples: number[][][] = [[], []];
  for (let round = 0; round < runs; round++) {
    for (const [at, size] of sizes.entries()) samples[at].push(await timeOnce(setup, one, size));
  }
  const [small, large] = samples.map((rounds) => rounds[0].map((_, column) => median(rounds.map((ms) => ms[column]))));
  return small.map((ms, at) => `${figure(ms)} → ${figure(large[at])} (×${figure(large[at] / ms, 1)})`);
}

/** Milliseconds in the order of the table's columns. */
async function timeOnce(setup: Setup, one: Stress, size: number): Promise<number[]> {
  const files = one.files(size);
  const inNewLab = async (work: (lab: Lab, change?: () => void) => Promise<number[]>): Promise<number[]> => {
    await using lab = new Lab(setup, files, "rust", one.hasGit);
    return await work(lab, one.prepare?.(lab, size));
  };
  return [...(await inNewLab(withWatcher)), ...(await inNewLab(withoutWatcher))];
}

async function withWatcher(lab: Lab, change?: () => void): Promise<number[]> {
  const start = lab.precedent(["start"]).ms;
  await lab.settle();
  change?.();
  return [start, checkTurn(lab)];
}

async function withoutWatcher(lab: Lab, change?: () => void): Promise<number[]> {
  lab.precedent(["start", "--no-watch"]);
  // Warms the cache, as the session's earlier turns would have.
  checkTurn(lab);
  lab.restore();
  change?.();
  return [checkTurn(lab), await lab.withEmptyState(() => lab.answer("scan", "--format", "json").ms)];
}

/** The planted copy is all that the session introduced, whatever else happened to the files. */
function checkTurn(lab: Lab): number {
  lab.edit();
  const { stdout, ms } = lab.answer(...CHECK);
  const { length } = JSON.parse(stdout).groups;
  if (length !== 1) throw new UserError(`\`check\` reported ${length} groups where one copy was planted`);
  return ms;
}

function ordinaryCrate(files: number): Files {
  return crateOf(repeat(files, (at) => uniqueModule(`m${at}`, LINES_PER_FILE)));
}

/** The other branch adds a function to every file, and each of those has a twin that must not be reported. */
function switchBranch(lab: Lab): () => void {
  const other = changeModules(lab.base, (text, at) => text + uniqueModule(`other${at >> 1}`, 1));
  git(lab.tree.root, "switch", "-q", "-c", "other");
  lab.tree.write(other);
  commitAll(lab.tree.root);
  const switchTo = (branch: string, files: Files): void => {
    git(lab.tree.root, "switch", "-q", branch);
    lab.tree.files = files;
  };
  switchTo("main", lab.base);
  return () => {
    lab.buildOn(other);
    switchTo("other", other);
  };
}

function reformat(lab: Lab): () => void {
  const restyled = changeModules(lab.base, (text) =>
    text.replaceAll("    ", "\t").replaceAll(".iter()", "\n\t\t.iter()"),
  );
  return () => lab.buildOn(restyled);
}

function changeModules(files: Files, change: (text: string, at: number) => string): Files {
  return new Map([...files].map(([path, text], at) => [path, path.includes("part_") ? change(text, at) : text]));
}
