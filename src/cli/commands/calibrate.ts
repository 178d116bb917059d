// `precedent calibrate`: measures a ranker against labels, and sets the installed model's cut-off.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "../../base/errors.ts";
import { counted, printable } from "../../base/text.ts";
import { scoreNow } from "../../filter/client.ts";
import { describeFilter } from "../../filter/filter.ts";
import { calibrationOf, installedModel, type Model, saveCalibration } from "../../filter/installed.ts";
import { calibrationFile } from "../../filter/paths.ts";
import { keyOf, pairText, promptId } from "../../filter/prompt.ts";
import { scorerFolder } from "../../filter/scores.ts";
import {
  type Assessment,
  assess,
  type Judged,
  judgedPairs,
  pairsToCalibrateOn,
  renderAssessment,
} from "../../labels/calibration.ts";
import { readSet, shippedSet } from "../../labels/labelled-set.ts";
import { LabelSchema, type Pair, PairSchema, readRecords, ScoreSchema, toLines } from "../../labels/records.ts";
import { pairsOfSet } from "../../labels/set-pairs.ts";
import type { Command, Invocation, Outcome } from "../command.ts";
import { type JobProgress, jobProgress } from "../job-progress.ts";
import { wholeNumber } from "../numbers.ts";

export const command: Command = {
  operands: { usage: "[PAIRS LABELS]", min: 0, max: 2 },
  options: {
    fetch: { help: "Use the labelled set that ships with Precedent, and get its crates through Cargo" },
    share: { value: "PERCENT", help: "Use only this much of that set (default 100)" },
    set: { value: "DIR", help: "Use the pointers.jsonl and labels.jsonl in DIR as that set" },
    scores: { value: "FILE", help: "Judge another ranker's {pair, score} lines, and save nothing" },
    load: { value: "FILE", help: "Take over a calibration made on another machine" },
    format: { value: "FORMAT", choices: ["text", "json"], help: "How to print the figures" },
  },
  async run(invocation: Invocation): Promise<Outcome> {
    checkCombination(invocation);
    const [loadFile, scoresFile] = [pathOption(invocation, "load"), pathOption(invocation, "scores")];
    if (loadFile) return load(loadFile);
    const progress = jobProgress("Scoring");
    const print = (assessment: Assessment, ending: string): Outcome => ({
      output: invocation.text("format") === "json" ? toLines([assessment]) : renderAssessment(assessment) + ending,
    });
    if (scoresFile) return print(assessScores(labelledPairs(invocation, progress), scoresFile), "");

    const model = installedModel();
    const pairs = pairsToCalibrateOn(labelledPairs(invocation, progress), progress.say);
    const assessment = await assessModel(pairs, model, progress);
    const { cutoff, auc, kept, dropped, groups } = assessment;
    if (cutoff === null) return print(assessment, "");
    const languages = [...new Set(pairs.map((pair) => pair.language))].sort();
    saveCalibration({ model: model.sha256, prompt: promptId(), cutoff, languages, auc, kept, dropped, groups });
    const saved = `Its calibration is saved in ${printable(calibrationFile())}`;
    return print(assessment, `The filter is on, for ${languages.join(" and ")}. ${saved}\n`);
  },
};

function checkCombination(invocation: Invocation): void {
  const given = (name: string): boolean => (name === "fetch" ? invocation.has(name) : !!invocation.text(name));
  const usesSet = ["fetch", "share", "set"].some(given);
  const operands = invocation.operands.length;
  if (operands === 1) throw new UserError("calibrate takes both PAIRS and LABELS, or neither");
  if (operands > 0 && usesSet) throw new UserError("--fetch, --share and --set replace PAIRS and LABELS: drop one");
  if (operands === 0 && given("scores")) throw new UserError("--scores needs PAIRS and LABELS");
  if (given("load") && (operands > 0 || usesSet)) throw new UserError("--load goes with no labels: pass it alone");
}

function pathOption(invocation: Invocation, name: string): string | undefined {
  const path = invocation.text(name);
  return path && resolve(invocation.folder, path);
}

function load(path: string): Outcome {
  if (!existsSync(path)) throw new UserError(`cannot read ${printable(path)}: there is no such file`);
  saveCalibration(calibrationOf(installedModel(), path));
  return { output: `The filter is ${describeFilter()}\n` };
}

function labelledPairs(invocation: Invocation, { say }: JobProgress): Judged<Pair>[] {
  if (invocation.operands.length === 0) {
    const folder = pathOption(invocation, "set");
    const percent = wholeNumber(invocation, "share", { fallback: 100, least: 1, most: 100 });
    return pairsOfSet(folder ? readSet(folder) : shippedSet(), { percent, mayFetch: invocation.has("fetch"), say });
  }
  const [pairsFile, labelsFile] = invocation.operands.map((path) => resolve(invocation.folder, path));
  const pairs = judgedPairs(readRecords(pairsFile, PairSchema), readRecords(labelsFile, LabelSchema));
  if (pairs.length > 0) return pairs;
  throw new UserError(printable(`no pair of ${pairsFile} has a label in ${labelsFile}: run \`precedent label\``));
}

function assessScores(pairs: Judged<Pair>[], path: string): Assessment {
  const scores = new Map(readRecords(path, ScoreSchema).map(({ pair, score }) => [pair, score]));
  return assess(
    pairs.map(({ id, isWorthShowing }) => {
      const score = scores.get(id);
      if (score === undefined) throw new UserError(printable(`${path} has no score for the pair ${id}: add one`));
      return { score, isWorthShowing };
    }),
  );
}

async function assessModel(pairs: Judged<Pair>[], model: Model, progress: JobProgress): Promise<Assessment> {
  const texts = pairs.map((pair) => pairText(pair.places));
  const { scores, problem } = await scoreNow(scorerFolder(model), texts, (done, total) => {
    if (done === 0) progress.say(`Scoring ${counted(total, "pair")}. If you stop this, the same command resumes.`);
    progress.update(done, total);
  }).finally(progress.finish);
  if (problem !== undefined)
    throw new UserError(`${problem}: the scores so far are kept, and the same command resumes`);
  return assess(pairs.map((pair, index) => ({ ...pair, score: scores.get(keyOf(texts[index])) as number })));
}
