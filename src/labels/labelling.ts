// One labelling run: hands out the pairs that it has not labelled yet, and saves each batch as it comes back.

import { appendFileSync, existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf, UserError } from "../base/errors.ts";
import { printable } from "../base/text.ts";
import type { Project } from "../project/project.ts";
import { type Agent, ask } from "./agent.ts";
import { copyBlind } from "./blind-copy.ts";
import { FORMAT, type Label, LabelSchema, labelsByRun, type Pair, readRecords, toLines } from "./records.ts";

export interface LabelOptions extends Omit<Agent, "folder"> {
  project: Project;
  labelsFile: string;
  run: string;
  batchSize: number;
  /** After each call. `problem` is set if it left pairs unlabelled. */
  onProgress(done: number, total: number, problem: string | undefined): void;
}

export interface LabelResult {
  done: number;
  total: number;
  /** The last thing that went wrong. */
  problem: string | undefined;
}

const ATTEMPTS = 2;
/** So many fruitless calls in a row mean that the command is broken, and more would only cost money. */
const PATIENCE = 4;

export async function labelPairs(pairs: Pair[], options: LabelOptions): Promise<LabelResult> {
  const { labelsFile, run, batchSize, signal } = options;
  const earlier = existsSync(labelsFile) ? labelsByRun(readRecords(labelsFile, LabelSchema)).get(run) : undefined;
  const all = new Map(pairs.map((pair) => [pair.id, pair]));
  const open = new Map([...all].filter(([id]) => !earlier?.has(id)));
  let lastProblem: string | undefined;
  const result = (): LabelResult => ({ done: all.size - open.size, total: all.size, problem: lastProblem });
  if (open.size === 0) return result();

  // Finds out now, and not after the first paid answer, whether the file can be written.
  append(labelsFile, []);
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "precedent-label-")));
  try {
    await copyBlind(options.project, folder);
    options.onProgress(result().done, all.size, undefined);
    let fruitless = 0;
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const waiting = [...open.values()];
      while (waiting.length > 0 && fruitless < PATIENCE && !signal.aborted) {
        const batch = waiting.splice(0, batchSize);
        const { answers, problem } = await ask({ ...options, folder }, batch);
        const labels = batch.flatMap(({ id, group }): Label[] => {
          const answer = answers.get(id);
          return answer ? [{ version: FORMAT, pair: id, group, run, label: answer.label, reason: answer.reason }] : [];
        });
        append(labelsFile, labels);
        for (const { pair } of labels) open.delete(pair);
        fruitless = labels.length === 0 ? fruitless + 1 : 0;
        const isShort = labels.length < batch.length && !signal.aborted;
        if (isShort) lastProblem = printable(problem);
        options.onProgress(result().done, all.size, isShort ? lastProblem : undefined);
      }
    }
    return result();
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function append(path: string, labels: Label[]): void {
  try {
    // An editor may have saved the file without its last line break.
    const isOpenEnded = existsSync(path) && /[^\n]/.test(readFileSync(path, "latin1").slice(-1));
    appendFileSync(path, (isOpenEnded ? "\n" : "") + toLines(labels), { flush: true });
  } catch (error) {
    throw new UserError(printable(`cannot write ${path}: ${messageOf(error)}`));
  }
}
