// The page's script and style sheet, bundled. scripts/build.ts puts this module's values in its place.

import { join } from "node:path";

export const SCRIPT: string = bundled("main.ts");
export const STYLE: string = bundled("style.css");

function bundled(file: string): string {
  const { success, stdout, stderr } = Bun.spawnSync([process.execPath, "build", "--minify", file], {
    cwd: join(import.meta.dir, "page"),
  });
  if (!success) throw new Error(stderr.toString());
  return stdout.toString();
}
