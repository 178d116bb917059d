// Compiles the program. Usage: bun scripts/build.ts [OUTFILE]

import { mkdirSync, readFileSync, renameSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

const ROOT = join(import.meta.dir, "..");

/** Changes whenever the program's behaviour can. */
function buildId(): string {
  const hasher = new Bun.CryptoHasher("sha256");
  const paths = [...new Bun.Glob("{src,config,models}/**").scanSync(ROOT)].sort();
  for (const path of [...paths, "bun.lock"]) hasher.update(path).update(readFileSync(join(ROOT, path)));
  return hasher.digest("hex").slice(0, 12);
}

export async function build(outfile: string): Promise<void> {
  // Renamed into place, because a running watcher may still be using the old file.
  const draft = `${outfile}.${process.pid}.tmp`;
  mkdirSync(dirname(outfile), { recursive: true });
  await Bun.build({
    entrypoints: [join(ROOT, "src/main.ts")],
    // Without these two, the program would load the .env and run the preloads of the project that it checks.
    compile: { outfile: draft, autoloadDotenv: false, autoloadBunfig: false },
    format: "esm",
    splitting: true,
    bytecode: true,
    minify: true,
    define: { BUILD_ID: JSON.stringify(buildId()) },
  });
  renameSync(draft, outfile);
}

if (import.meta.main) await build(resolve(process.argv[2] ?? join(ROOT, "dist/precedent")));
