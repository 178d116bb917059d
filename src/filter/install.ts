// Installing and removing the model.

import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { FILTER } from "../../config/filter.ts";
import manifest from "../../models/manifest.json";
import { UserError } from "../base/errors.ts";
import type { OnProgress } from "../base/progress.ts";
import { printable } from "../base/text.ts";
import { makePrivateFolder, writeAtomically } from "../store/atomic.ts";
import { logError } from "../store/error-log.ts";
import { takeLock } from "../store/lock.ts";
import { hasGpu } from "./backends.ts";
import { scoreNow } from "./client.ts";
import { checksumOf, download } from "./download.ts";
import { type Model, modelFile, saveModel } from "./installed.ts";
import { weightsFolder } from "./paths.ts";
import { keyOf, pairText } from "./prompt.ts";
import { scorerFolder } from "./scores.ts";

export const DEFAULT_MODEL = manifest;

const TRIALS = [
  ["fn slug(s: &str) -> String { s.replace(' ', \"-\") }", "fn id(t: &str) -> String { t.replace(' ', \"-\") }"],
  ["fn width(&self) -> u32 { self.width }", "fn owner(&self) -> &User { &self.owner }"],
];

export async function installFromUrl(url: string, sha256: string, onProgress: OnProgress): Promise<Model> {
  makePrivateFolder(weightsFolder());
  const path = join(weightsFolder(), `${sha256.slice(0, 16)}.gguf`);
  const lock = takeLock(`${path}.lock`, 0);
  if (!lock) throw new UserError("another `precedent model pull` is running: wait for it to end");
  try {
    if (existsSync(path) && (await checksumOf(path)) !== sha256) rmSync(path);
    if (!existsSync(path)) await download(url, sha256, path, onProgress);
  } finally {
    lock.close();
  }
  return adopt(basename(new URL(url).pathname), path, sha256);
}

/** The file is used where it is. */
export async function installFromFile(path: string, expectedSha256: string | undefined): Promise<Model> {
  const shown = printable(path);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new UserError(`${shown} is not a file`);
  if ((await Bun.file(path).slice(0, 4).text()) !== "GGUF") throw new UserError(`${shown} is not a GGUF model`);
  const sha256 = await checksumOf(path);
  if (expectedSha256 !== undefined && sha256 !== expectedSha256) {
    throw new UserError(`${shown} has the SHA-256 ${sha256}, not ${expectedSha256}: copy it again`);
  }
  return adopt(basename(path), path, sha256);
}

/** Only a model that has given scores replaces the one before. */
async function adopt(name: string, path: string, sha256: string): Promise<Model> {
  const { size, mtimeMs } = statSync(path);
  const before = existsSync(modelFile()) ? readFileSync(modelFile()) : undefined;
  const onCpu = { name, path, sha256, bytes: size, modifiedMs: mtimeMs, mayUseGpu: false };
  // The time in the path makes them pairs that no cache has.
  const texts = TRIALS.map((pair) => pairText(pair.map((text) => ({ path: `src/n${Date.now()}.rs`, text }))));
  const expected = await tryOut(onCpu, texts);
  if (expected.problem !== undefined) {
    if (before) writeAtomically(modelFile(), before);
    else rmSync(modelFile());
    throw new UserError(`${printable(name)} was not installed: ${expected.problem}`);
  }
  if (!hasGpu()) return onCpu;

  // Some drivers crash, and some give wrong scores without a word, which a copied cut-off would turn into lost findings.
  const onGpu = { ...onCpu, mayUseGpu: true };
  const { logOdds, problem } = await tryOut(onGpu, texts);
  if (logOdds.every((odds, index) => Math.abs(odds - expected.logOdds[index]) <= FILTER.gpuTolerance)) return onGpu;
  logError("model pull", `the GPU is not used: ${problem ?? "its scores differ from the CPU's"}`);
  saveModel(onCpu);
  return onCpu;
}

async function tryOut(model: Model, texts: string[]): Promise<{ logOdds: number[]; problem?: string }> {
  saveModel(model);
  const { scores, problem } = await scoreNow(scorerFolder(model), texts);
  const probabilities = texts.map((text) => scores.get(keyOf(text)) ?? Number.NaN);
  return { logOdds: probabilities.map((p) => Math.log(p / (1 - p))), problem };
}
