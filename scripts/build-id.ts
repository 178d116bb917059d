// Names a build by its source.

import { readFileSync } from "node:fs";
import { join } from "node:path";

const ROOT = join(import.meta.dir, "..");

/** Changes whenever the program's behaviour can. */
export function buildId(): string {
  const hasher = new Bun.CryptoHasher("sha256");
  const paths = [...new Bun.Glob("{src,config,models}/**").scanSync(ROOT)].sort();
  for (const path of [...paths, "bun.lock"]) hasher.update(path).update(readFileSync(join(ROOT, path)));
  return hasher.digest("hex").slice(0, 12);
}
