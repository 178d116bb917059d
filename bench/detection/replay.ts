// Plays each case to each tool in a scratch work tree, and keeps the peers' answers on disk. Or, to the detector alone.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../src/base/errors.ts";
import { detect } from "../../src/detector/detect.ts";
import { readSettings } from "../../src/settings/read.ts";
import { writeAtomically } from "../../src/store/atomic.ts";
import { commitAll, forgetCommits } from "../git.ts";
import { WorkTree } from "../tree.ts";
import type { Case } from "./cases.ts";
import { type Change, changeReader } from "./changes.ts";
import { codebasesOf, type Folders } from "./codebases.ts";
import { type Alarm, withAppended } from "./judge.ts";
import type { Program, Tool } from "./tools.ts";

export interface Outcome {
  tool: Tool;
  case: Case;
  alarms: Alarm[];
  /** Why the tool gave no answer. */
  failure?: string;
}

export interface ReplayOptions extends Folders {
  scratch: string;
  /** Leaves out what a peer has not answered yet, instead of running it. */
  cachedOnly: boolean;
}

export async function replay(cases: Case[], tools: Program[], options: ReplayOptions): Promise<Outcome[]> {
  const read = changeReader(options.clones);
  const outcomes: Outcome[] = [];
  for (const [repo, own] of Map.groupBy(cases, (one) => one.repo)) {
    const began = performance.now();
    const tree = new WorkTree(join(options.scratch, "trees", repo));
    for (const one of own) {
      const waiting: Program[] = [];
      for (const tool of tools.filter(({ languages }) => languages.includes(one.language))) {
        const path = cachePath(options.cache, tool, one);
        if (path && existsSync(path))
          outcomes.push({ tool, case: one, alarms: JSON.parse(readFileSync(path, "utf8")) });
        else if (!path || !options.cachedOnly) waiting.push(tool);
      }
      if (waiting.length === 0) continue;
      for (const outcome of play(one, read(one), waiting, tree, options.scratch)) {
        const path = cachePath(options.cache, outcome.tool, one);
        if (outcome.failure) console.error(`${outcome.tool.name} failed on ${one.id}: ${outcome.failure}`);
        else if (path) writeAtomically(path, JSON.stringify(outcome.alarms));
        outcomes.push(outcome);
      }
      // Lets a pending Ctrl-C through.
      await Bun.sleep(1);
    }
    tree.remove();
    console.error(`${repo}: ${own.length} cases in ${Math.round((performance.now() - began) / 1000)} s`);
  }
  return outcomes;
}

/** Calls the detector of this source tree with the default settings, which takes a fraction of the time. */
export async function replayInProcess(cases: Case[], tool: Tool, folders: Folders): Promise<Outcome[]> {
  const { min_score: minScore, tests } = await readSettings(undefined);
  const outcomes: Outcome[] = [];
  for await (const [one, codebase] of codebasesOf(cases, folders)) {
    let alarms: Alarm[] = detect([codebase], { minScore, tests }).map(({ places, type, score, tokens, reasons }) => ({
      places: places.map(({ path, startLine, endLine, isNew }) => ({ path, start: startLine, end: endLine, isNew })),
      about: { type, score, tokens, reasons, names: places.map(({ name }) => name) },
    }));
    if (one.list === "reinvented") {
      const source = codebase.files.find(({ path }) => path === one.file)?.syntax.source;
      alarms = withAppended(one, new TextDecoder().decode(source), alarms);
    }
    outcomes.push({ tool, case: one, alarms });
    await Bun.sleep(0);
  }
  return outcomes;
}

function play(one: Case, change: Change, tools: Program[], tree: WorkTree, scratch: string): Outcome[] {
  tree.write(change.before);
  // Precedent takes a file that any earlier commit holds for old code, and an earlier case may have had this one's copy.
  forgetCommits(tree.root);
  commitAll(tree.root);
  const finishers = tools.map((tool) => {
    try {
      return tool.begin({ ...change, root: tree.root, scratch, language: one.language });
    } catch (error) {
      return (): never => {
        throw error;
      };
    }
  });
  tree.write(change.after);
  return tools.map((tool, at) => {
    try {
      const alarms = finishers[at]();
      if (one.list !== "reinvented") return { tool, case: one, alarms };
      return { tool, case: one, alarms: withAppended(one, change.after.get(one.file) as string, alarms) };
    } catch (error) {
      return { tool, case: one, alarms: [], failure: messageOf(error) };
    }
  });
}

function cachePath(cache: string, tool: Tool, one: Case): string | undefined {
  return tool.cacheName && join(cache, tool.cacheName, `${Bun.SHA256.hash(one.id, "hex").slice(0, 20)}.json`);
}
