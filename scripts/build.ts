// Compiles the program. Usage: bun scripts/build.ts [OUTFILE [linux-x64|linux-arm64|darwin-x64|darwin-arm64]]

import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { BuildConfig, BunPlugin } from "bun";
import * as pageAssets from "../src/report/page-assets.ts";
import { buildId } from "./build-id.ts";
import { signedAdHoc } from "./lib/mach-o.ts";
import { modelRuntime, NATIVE_PACKAGES, type Target } from "./model-runtime.ts";

export type { Target };

export const TARGETS = Object.keys(NATIVE_PACKAGES) as Target[];

const ROOT = join(import.meta.dir, "..");
const HOST = `${process.platform}-${process.arch}` as Target;

/** The scorer loads node-llama-cpp from the state folder. */
const MACHINE_CODE = { aot: true, aotAllowCodeFromDisk: true };
/** The maps let a logged stack name source lines. */
const BYTECODE: Partial<BuildConfig> = { splitting: true, bytecode: true, minify: true, sourcemap: "inline" };

export async function build(outfile: string, target: Target = HOST): Promise<void> {
  if (!TARGETS.includes(target)) throw new Error(`cannot build for ${target}; choose from ${TARGETS.join(", ")}`);
  // Bun makes machine code only for the platform that it runs on, and the Intel Mac's is signed as bytecode is.
  const isMachineCode = target === HOST && target !== "darwin-x64";
  // Renamed into place, because a running watcher may still be using the old file.
  const draft = `${outfile}.${process.pid}.tmp`;
  mkdirSync(dirname(outfile), { recursive: true });
  const { outputs } = await Bun.build({
    entrypoints: ["src/main.ts", "src/engine/parse-thread.ts", "src/engine/compare-thread.ts"].map((path) =>
      join(ROOT, path),
    ),
    compile: {
      outfile: draft,
      ...(isMachineCode && MACHINE_CODE),
      ...(target !== HOST && { target: `bun-${target}` as const }),
      // Without these two, the program would load the .env and run the preloads of the project that it checks.
      autoloadDotenv: false,
      autoloadBunfig: false,
      // Given any flag at all, Bun starts in a folder that has been deleted; else it exits 1 before a hook can run.
      execArgv: ["--no-install"],
    },
    ...(!isMachineCode && BYTECODE),
    format: "esm",
    define: { BUILD_ID: JSON.stringify(buildId()) },
    plugins: [embedding(await modelRuntime(target))],
  });
  // The program holds its maps, and Bun writes them beside it as well.
  for (const { kind, path } of outputs) if (kind === "sourcemap") rmSync(path, { force: true });
  // Bun signs the Apple Silicon build itself. The Intel one keeps the signature of plain Bun, which no longer fits.
  if (target === "darwin-x64") writeFileSync(draft, signedAdHoc(readFileSync(draft), "precedent"));
  renameSync(draft, outfile);
}

function embedding(runtime: string): BunPlugin {
  const assets = Object.entries(pageAssets).map(([name, text]) => `export const ${name} = ${JSON.stringify(text)};`);
  return {
    name: "the model's runtime and the page's assets",
    setup(builder): void {
      builder.onResolve({ filter: /^model-runtime\.zip$/ }, () => ({ path: runtime }));
      builder.onLoad({ filter: /\/report\/page-assets\.ts$/ }, () => ({ loader: "ts", contents: assets.join("\n") }));
    },
  };
}

if (import.meta.main) await build(resolve(process.argv[2] ?? join(ROOT, "dist/precedent")), process.argv[3] as Target);
