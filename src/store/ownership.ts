// The state folder may hold a user's files too. These are the means to remove only what Precedent can prove it made:
// a name that is a hash of what the file belongs to, or the way the file begins.

import { closeSync, type Dirent, openSync, readdirSync, readSync, rmdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { statsOf } from "../project/stamp.ts";

/** The first bytes of a regular file. Undefined for a link, a folder, a device, and what cannot be read. */
export function headOf(path: string, bytes: number): Buffer | undefined {
  if (!statsOf(path)?.isFile()) return undefined;
  try {
    const descriptor = openSync(path, "r");
    try {
      const head = Buffer.alloc(bytes);
      return head.subarray(0, readSync(descriptor, head));
    } finally {
      closeSync(descriptor);
    }
  } catch {
    return undefined;
  }
}

/** Whether the file begins with `opening`, or was cut short within it. */
export function opensWith(path: string, opening: string): boolean {
  const head = headOf(path, Buffer.byteLength(opening));
  return head !== undefined && opening.startsWith(head.toString());
}

/** None if it is no folder. */
export function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Removes the files whose names match, and the folder if that was all. Says whether there were any. */
export function removeNamed(folder: string, names: RegExp): boolean {
  const own = entriesIn(folder).filter((entry) => names.test(entry.name) && (entry.isFile() || entry.isSocket()));
  for (const { name } of own) rmSync(join(folder, name), { force: true });
  if (own.length > 0) removeIfEmpty(folder);
  return own.length > 0;
}

export function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It holds something else.
  }
}
