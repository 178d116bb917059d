// Reading and changing a file that belongs to the user. It stays the same file, so its links, owner and mode stay too.

import { isUtf8 } from "node:buffer";
import * as fs from "node:fs";
import { dirname, relative, sep } from "node:path";

/** Whether a symbolic link, the file or a folder above it, leads out of the project's own files. `root` is a real path. */
export function leavesProject(path: string, root: string): boolean {
  const steps = relative(root, fs.realpathSync(nearestExisting(path))).split(sep);
  return steps[0] === ".." || steps.includes(".git");
}

export function nearestExisting(path: string): string {
  return fs.existsSync(path) ? path : nearestExisting(dirname(path));
}

/** Undefined if there is no file. */
export function readUserFile(path: string): string | undefined {
  const stat = fs.statSync(path, { throwIfNoEntry: false });
  if (!stat) return undefined;
  if (!stat.isFile()) throw new Error("it is not a plain file; move it away");
  const bytes = fs.readFileSync(path);
  if (!isUtf8(bytes)) throw new Error("it is not UTF-8; save it as that");
  return bytes.toString();
}

/** Whether it has another name, as in the user's dotfiles, under which its text would stay if it were deleted. */
export function isLinked(path: string): boolean {
  const stat = fs.lstatSync(path);
  return stat.isSymbolicLink() || stat.nlink > 1;
}

/** Throws what a write would, so that of several files none is changed if one cannot be. */
export function checkWritable(path: string): void {
  const existing = nearestExisting(path);
  for (let missing = path; missing !== existing; missing = dirname(missing)) {
    if (fs.lstatSync(missing, { throwIfNoEntry: false }))
      throw new Error("it is behind a link to a missing file; repair the link");
  }
  fs.accessSync(existing, fs.constants.W_OK);
}

export function createUserFile(path: string, text: string, mode: number): void {
  const existing = nearestExisting(path);
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, text, { flag: "wx", mode, flush: true });
  if (process.getuid?.() !== 0) return;
  // Under sudo, or in a container, what root makes in someone's folder must be theirs to change.
  const { uid, gid } = fs.statSync(existing);
  try {
    for (let made = path; made !== existing; made = dirname(made)) fs.chownSync(made, uid, gid);
  } catch {
    // This file system has no owners, or does not let root choose them.
  }
}

/**
 * In place, since a new file would lose hard links, owner and access lists. Spaces make up the difference in length, so
 * the file is valid between the steps, and a full disk fails the first, which changes no setting.
 */
export function overwriteUserFile(path: string, text: string): void {
  const bytes = Buffer.from(text);
  const { size } = fs.statSync(path);
  const padded = Buffer.alloc(Math.max(size, bytes.length), " ");
  try {
    fs.appendFileSync(path, padded.subarray(size), { flush: true });
  } catch (error) {
    fs.truncateSync(path, size);
    throw error;
  }
  bytes.copy(padded);
  fs.writeFileSync(path, padded, { flag: "r+", flush: true });
  fs.truncateSync(path, bytes.length);
}
