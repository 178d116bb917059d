// A macro: bundles the page's script or style sheet while Precedent itself is being built.

import { join } from "node:path";

export function bundled(file: string): string {
  // Bun.build cannot be called from a macro.
  const { success, stdout, stderr } = Bun.spawnSync([process.execPath, "build", "--minify", file], {
    cwd: join(import.meta.dir, "page"),
  });
  if (!success) throw new Error(stderr.toString());
  return stdout.toString();
}
