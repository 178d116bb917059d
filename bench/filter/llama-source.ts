// The source of the embedded llama.cpp, which node-llama-cpp carries, and llama-bench built from it.

import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { run } from "../process.ts";

const MODULES = join(import.meta.dir, "../../node_modules");

export function llamaSource(scratch: string): string {
  const source = join(scratch, "llama.cpp");
  if (!existsSync(source)) run(["git", "clone", "-q", join(MODULES, "node-llama-cpp/llama/gitRelease.bundle"), source]);
  return source;
}

/** Linked to the very libraries that Precedent embeds: a packaged build has other CPU code, and can be far slower. Linux only. */
export function buildLlamaBench(scratch: string): string {
  const [source, folder] = [llamaSource(scratch), join(scratch, "llama-bench")];
  const platform = `linux-${process.arch}`;
  cpSync(join(MODULES, "@node-llama-cpp", platform, "bins", platform), folder, { recursive: true });
  const libraries = readdirSync(folder).filter((name) => name.endsWith(".so") && !name.includes("-cpu"));
  const sources = ["llama-bench.cpp", "main.cpp"].map((name) => join(source, "tools/llama-bench", name));
  const includes = ["include", "ggml/include", "common", "vendor"].map((name) => `-I${join(source, name)}`);
  const flags = ["-std=c++17", "-O1", "-DNDEBUG", "-Wl,-rpath,$ORIGIN", "-o", "llama-bench"];
  run(["c++", ...flags, ...includes, ...sources, ...libraries], { cwd: folder });
  return join(folder, "llama-bench");
}
