// Packs node-llama-cpp and llama.cpp for one platform into the zip that the program embeds.

import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { BunPlugin } from "bun";
import { zipSync } from "fflate";

const ROOT = join(import.meta.dir, "..");
const CACHE = join(ROOT, "node_modules/.cache/precedent");
const LIBRARY = join(ROOT, "node_modules/node-llama-cpp");
const ENTRY = join(ROOT, "src/filter/library.ts");

/** The packages under `@node-llama-cpp/` that each target embeds. */
export const NATIVE_PACKAGES = {
  "linux-x64": ["linux-x64", "linux-x64-vulkan"],
  "linux-arm64": ["linux-arm64"],
  "darwin-x64": ["mac-x64"],
  "darwin-arm64": ["mac-arm64-metal"],
} as const;

export type Target = keyof typeof NATIVE_PACKAGES;

/** The path of the zip, which is made only when what goes into it has changed. */
export async function modelRuntime(target: Target): Promise<string> {
  const bundle = await bundleLibrary();
  const inputs = [import.meta.path, join(LIBRARY, "package.json")].map((path) => readFileSync(path));
  const path = join(CACHE, `${target}-${Bun.hash(Buffer.concat([bundle, ...inputs])).toString(36)}.zip`);
  if (existsSync(path)) return path;

  // The library finds each of these relative to the bundle, so their depth matters.
  const files: Record<string, Uint8Array> = {
    "package.json": readFileSync(join(LIBRARY, "package.json")),
    "nlc/dist/library.mjs": bundle,
    "nlc/llama/binariesGithubRelease.json": readFileSync(join(LIBRARY, "llama/binariesGithubRelease.json")),
  };
  for (const name of NATIVE_PACKAGES[target]) {
    const folder = nativePackage(target, name);
    for (const file of [...new Bun.Glob("bins/**").scanSync(folder)].sort()) {
      files[`nlc/${file}`] = readFileSync(join(folder, file));
    }
  }
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(`${path}.${process.pid}`, zipSync(files, { level: 6, mtime: "2000-01-01T00:00" }));
  renameSync(`${path}.${process.pid}`, path);
  return path;
}

/** Another platform's package is installed aside, from the same lock file, so that its checksum is verified too. */
export function nativePackage(target: Target, name: string): string {
  const inside = join("node_modules/@node-llama-cpp", name);
  if (existsSync(join(ROOT, inside))) return join(ROOT, inside);
  const aside = join(CACHE, target);
  for (const file of ["package.json", "bun.lock", "bunfig.toml"]) cpSync(join(ROOT, file), join(aside, file));
  const [os, cpu] = target.split("-");
  const install = ["install", "--frozen-lockfile", "--ignore-scripts", `--os=${os}`, `--cpu=${cpu}`];
  const done = Bun.spawnSync([process.execPath, ...install], { cwd: aside });
  if (!done.success) throw new Error(`cannot install the packages for ${target}: ${done.stderr}`);
  return join(aside, inside);
}

async function bundleLibrary(): Promise<Uint8Array> {
  const patches: BunPlugin = {
    name: "node-llama-cpp inside one executable",
    setup(builder): void {
      // It would try the native code in a fork of the running program, which is Precedent and not Node.
      builder.onLoad({ filter: /\/testBindingBinary\.js$/ }, () => ({
        contents: "export async function testBindingBinary() { return true; }",
        loader: "js",
      }));
    },
  };
  const { outputs } = await Bun.build({
    entrypoints: [ENTRY],
    target: "bun",
    format: "esm",
    minify: true,
    external: ["@node-llama-cpp/*", "@reflink/*", "electron"],
    plugins: [patches],
  });
  return new Uint8Array(await outputs[0].arrayBuffer());
}
