// Installing and removing the model.

import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import manifest from "../../models/manifest.json";
import { UserError } from "../base/errors.ts";
import { printable } from "../base/text.ts";
import { makePrivateFolder, writeAtomically } from "../store/atomic.ts";
import { scoreNow } from "./client.ts";
import { checksumOf, download } from "./download.ts";
import type { OnProgress } from "./filter.ts";
import { type Model, modelFile, saveModel } from "./installed.ts";
import { takeLock } from "./lock.ts";
import { calibrationFile, runtimeFolder, weightsFolder } from "./paths.ts";
import { pairText } from "./prompt.ts";
import { scorerFolder } from "./scores.ts";

export const DEFAULT_MODEL = manifest;

const TRIAL = { path: "src/lib.rs", text: "fn double(n: u32) -> u32 { n * 2 }" };

export async function installFromUrl(url: string, sha256: string, onProgress: OnProgress): Promise<Model> {
  makePrivateFolder(weightsFolder());
  const lock = takeLock(weightsFolder(), 0);
  if (!lock) throw new UserError("another `precedent model pull` is running: wait for it to end");
  const path = join(weightsFolder(), `${sha256.slice(0, 16)}.gguf`);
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

/** Cached scores stay: they are small, and took long. Returns whether there was anything to remove. */
export function removeModel(): boolean {
  const present = [calibrationFile(), modelFile(), weightsFolder(), runtimeFolder()].filter(existsSync);
  for (const path of present) rmSync(path, { recursive: true, force: true });
  return present.length > 0;
}

/** Only a model that has scored a pair replaces the one before. */
async function adopt(name: string, path: string, sha256: string): Promise<Model> {
  const { size, mtimeMs } = statSync(path);
  const model = { name, path, sha256, bytes: size, modifiedMs: mtimeMs };
  const before = existsSync(modelFile()) ? readFileSync(modelFile()) : undefined;
  saveModel(model);
  const { problem } = await scoreNow(scorerFolder(model), [pairText([TRIAL, TRIAL])]);
  if (problem === undefined) return model;
  if (before) writeAtomically(modelFile(), before);
  else rmSync(modelFile());
  throw new UserError(`${printable(name)} was not installed: ${problem}`);
}
