// Unpacks the embedded llama.cpp into the state folder, and starts it on the best back end.

import { readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { unzipSync } from "fflate";
import archive from "model-runtime.zip" with { type: "file" };
import type { Llama } from "node-llama-cpp";
import { writeAtomically } from "../store/atomic.ts";
import { type Backend, backendsToTry } from "./backends.ts";
import { runtimeFolder } from "./paths.ts";
import { removeRuntimes } from "./remove.ts";

export type LlamaModule = typeof import("./library.ts");

export async function loadRuntime(mayUseGpu: boolean): Promise<{ library: LlamaModule; llama: Llama }> {
  const backends = backendsToTry(mayUseGpu);
  const library: LlamaModule = await import(join(unpack(backends), "nlc/dist/library.mjs"));
  for (const backend of backends) {
    const llama = await library
      .getLlama({
        gpu: backend === "cpu" ? false : backend,
        build: "never",
        skipDownload: true,
        progressLogs: false,
        logLevel: library.LlamaLogLevel.error,
      })
      .catch(() => undefined);
    if (llama) return { library, llama };
  }
  throw new Error("llama.cpp does not load here; on Linux it needs glibc 2.34 and libstdc++ from GCC 12, or newer");
}

/** Writes the files that are missing or of the wrong size: loading a truncated library kills the process. */
function unpack(backends: Backend[]): string {
  const name = basename(archive, ".zip");
  const folder = join(runtimeFolder(), name);
  const files = unzipSync(readFileSync(archive), {
    filter: (file) =>
      (backends.includes("vulkan") || !file.name.includes("vulkan")) &&
      statSync(join(folder, file.name), { throwIfNoEntry: false })?.size !== file.originalSize,
  });
  for (const [path, bytes] of Object.entries(files)) writeAtomically(join(folder, path), bytes);
  removeRuntimes(name);
  return folder;
}
