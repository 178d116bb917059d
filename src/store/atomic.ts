// Writing a file so that readers see all of it or none.

import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

export function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Unless `isDurable`, it does not wait for the disk, and a power cut may leave the file empty. */
export function writeAtomically(path: string, data: string | Uint8Array, { isDurable = true } = {}): void {
  makePrivateFolder(dirname(path));
  const draft = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, data, { mode: 0o600, flush: isDurable });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
