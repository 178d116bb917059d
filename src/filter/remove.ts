// Removes the model's files. A user's state folder may well have a `model/weights` of its own, which stays.

import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { entriesIn, headOf, removeIfEmpty, removeNamed } from "../store/ownership.ts";
import { isRecord, modelFile } from "./installed.ts";
import { calibrationFile, runtimeFolder, weightsFolder } from "./paths.ts";

/** Downloads are named by their checksum, and runtimes by their platform and two hashes. */
const WEIGHTS = /^[0-9a-f]{16}\.gguf(\.part|\.lock)?$/;
const RUNTIME = /^(linux|darwin)-(x64|arm64)-[0-9a-z]+-[0-9a-z]{8}$/;

/** Cached scores stay: they are small, and took long. Returns whether there was anything to remove. */
export function removeModel(): boolean {
  const records = [calibrationFile(), modelFile()].filter(isRecord);
  for (const path of records) rmSync(path, { force: true });
  const hadWeights = removeNamed(weightsFolder(), WEIGHTS);
  // The first release left an empty lock beside its downloads.
  if (hadWeights && headOf(join(weightsFolder(), "lock"), 1)?.length === 0) removeNamed(weightsFolder(), /^lock$/);
  return removeRuntimes() || hadWeights || records.length > 0;
}

/** Says whether there were any. */
export function removeRuntimes(except?: string): boolean {
  const folders = entriesIn(runtimeFolder())
    .filter((entry) => entry.isDirectory() && RUNTIME.test(entry.name) && entry.name !== except)
    .map(({ name }) => join(runtimeFolder(), name))
    .filter((folder) => existsSync(join(folder, "nlc/dist/library.mjs")));
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
  if (folders.length > 0) removeIfEmpty(runtimeFolder());
  return folders.length > 0;
}
