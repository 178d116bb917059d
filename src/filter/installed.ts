// The installed model and its calibration, as they are kept in the state folder.

import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { FILTER } from "../../config/filter.ts";
import { codeOf, UserError } from "../base/errors.ts";
import { parseJson } from "../base/json.ts";
import { printable, shellWord } from "../base/text.ts";
import { writeAtomically } from "../store/atomic.ts";
import { headOf, opensWith } from "../store/ownership.ts";
import { calibrationFile, modelFolder } from "./paths.ts";
import { promptId } from "./prompt.ts";

const FORMAT = 1;
const OWN_FIELDS = [
  ["version", "sha256", "mayUseGpu"],
  ["version", "model", "prompt", "cutoff"],
];

export interface Model {
  name: string;
  /** Absolute. A file that the user named stays where it is. */
  path: string;
  sha256: string;
  /** As they were when the checksum was taken, which is too slow to repeat. */
  bytes: number;
  modifiedMs: number;
  /** Whether this machine's GPU gave the same scores as its CPU. */
  mayUseGpu: boolean;
}

export interface Calibration {
  /** The checksum of the model file. */
  model: string;
  prompt: string;
  cutoff: number;
  /** Those that had enough labels. The cut-off promises nothing in any other. */
  languages: string[];
  /** The rest is what the labels showed, for the user to read. */
  auc: number | null;
  kept: number;
  dropped: number;
  groups: number;
}

export function modelFile(): string {
  return join(modelFolder(), "model.json");
}

/** Throws a UserError unless a model is installed and its file is as it was then. */
export function installedModel(): Model {
  const model = readRecord<Model>(modelFile(), "path", "string", "run `precedent model pull` again");
  if (!model) throw new UserError("no model is installed: run `precedent model pull`");
  const now = statSync(model.path, { throwIfNoEntry: false });
  if (now?.size === model.bytes && now.mtimeMs === model.modifiedMs) return model;
  const path = printable(shellWord(model.path));
  const fix = model.path.startsWith(modelFolder()) ? "precedent model pull" : `precedent model pull --file ${path}`;
  throw new UserError(`the model file ${path} ${now ? "has changed" : "is missing"}: run \`${fix}\``);
}

/** Throws a UserError unless the file holds a cut-off for this model and this program's prompt. */
export function calibrationOf(model: Model, path: string = calibrationFile()): Calibration {
  const fix = "run `precedent calibrate --fetch`";
  const calibration = readRecord<Calibration>(path, "cutoff", "number", fix);
  if (!calibration) throw new UserError(`${printable(model.name)} is not calibrated: ${fix}`);
  if (calibration.model !== model.sha256) throw new UserError(`the calibration is for another model file: ${fix}`);
  if (calibration.prompt !== promptId()) throw new UserError(`the calibration is for another prompt: ${fix}`);
  if (calibration.cutoff < 0 || calibration.cutoff > 1) throw new UserError(`the cut-off is no probability: ${fix}`);
  const languages: unknown = calibration.languages ?? [FILTER.language];
  if (!Array.isArray(languages)) throw new UserError(`the calibration's languages are no list: ${fix}`);
  return { ...calibration, languages };
}

export function saveModel(model: Model): void {
  writeRecord(modelFile(), model);
}

export function saveCalibration(calibration: Calibration): void {
  writeRecord(calibrationFile(), calibration);
}

/** Whether Precedent wrote the file. One that was cut short counts, so that it can be replaced. */
export function isRecord(path: string): boolean {
  const head = headOf(path, 2 ** 16)?.toString() ?? "";
  const fields = Object.keys(parseJson(head) ?? {});
  if (fields.length === 0) return opensWith(path, `{\n  "version": ${FORMAT},\n`);
  return OWN_FIELDS.some((own) => own.every((field) => fields.includes(field)));
}

function writeRecord(path: string, record: Model | Calibration): void {
  if (existsSync(path) && !isRecord(path))
    throw new UserError(`${printable(path)} is not Precedent's: move it, or set PRECEDENT_HOME to another folder`);
  writeAtomically(path, `${JSON.stringify({ version: FORMAT, ...record }, null, 2)}\n`);
}

/** Checked by hand, on its one field that nothing else vouches for: `check` cannot afford to load a validator. */
function readRecord<T>(path: string, field: keyof T, type: "string" | "number", fix: string): T | undefined {
  try {
    const record = JSON.parse(new TextDecoder().decode(readFileSync(path)));
    if (record?.version === FORMAT && typeof record[field] === type) return record;
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    if (!(error instanceof SyntaxError)) throw error;
  }
  throw new UserError(`${printable(path)} is damaged, or from another version of Precedent: ${fix}`);
}
