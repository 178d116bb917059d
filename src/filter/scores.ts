// The cache of scores: one line for each pair, appended by the scorer and read by everyone.

import { appendFileSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { FILTER } from "../../config/filter.ts";
import { writeAtomically } from "../store/atomic.ts";
import type { Model } from "./installed.ts";
import { modelFolder } from "./paths.ts";
import { promptId } from "./prompt.ts";

/** The probability of "yes", by the key of the pair's text. */
export type Scores = ReadonlyMap<string, number>;

/** The closing mark tells a whole line from one that a crash cut short. */
const LINE = /^(\w+) (\d[\d.e-]*);$/gm;

let latest: { stamp: string; scores: Scores } | undefined;

/** Scores, queue and scorer belong to one model file, one prompt and one kind of processor. */
export function scorerFolder(model: Model): string {
  const name = [model.sha256.slice(0, 16), promptId(), model.mayUseGpu ? "gpu" : "cpu"].join("-");
  return join(modelFolder(), "scorers", name);
}

export function cachedScores(folder: string): Scores {
  const path = scoresFile(folder);
  const stat = statSync(path, { throwIfNoEntry: false });
  if (!stat) return new Map();
  const stamp = `${path} ${stat.size} ${stat.mtimeMs}`;
  if (latest?.stamp !== stamp) {
    const scores = new Map<string, number>();
    for (const [, key, score] of readFileSync(path, "latin1").matchAll(LINE)) {
      if (Number(score) <= 1) scores.set(key, Number(score));
    }
    latest = { stamp, scores };
  }
  return latest.scores;
}

export function saveScore(folder: string, key: string, score: number): void {
  appendFileSync(scoresFile(folder), lineFor([key, score]), { mode: 0o600 });
}

/** Only the scorer may call this, since it is the only writer. */
export function forgetOldScores(folder: string): void {
  const scores = cachedScores(folder);
  if (scores.size <= FILTER.cachedScores) return;
  const newest = [...scores].slice(-FILTER.cachedScores / 2);
  writeAtomically(scoresFile(folder), newest.map(lineFor).join(""));
}

/** The line break comes first, so that a line cut short spoils no other. */
function lineFor([key, score]: [string, number]): string {
  return `\n${key} ${score};`;
}

function scoresFile(folder: string): string {
  return join(folder, "scores");
}
