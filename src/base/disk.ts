// Looks at the disk without node:fs. Loading that takes a quarter of the time of a command that the watcher answers.

/** What Bun gives as the time of a file that is not there. */
const NEVER = 2 ** 52 - 1;

/** For the rarer paths of the files that such a command loads. */
export function nodeFs(): typeof import("node:fs") {
  return require("node:fs");
}

/** In whole milliseconds; undefined if nothing is there. It follows links. */
export function modifiedAt(path: string): number | undefined {
  const time = path.includes("\0") ? NEVER : Bun.file(path).lastModified;
  return time === NEVER ? undefined : time;
}

export function exists(path: string): boolean {
  return modifiedAt(path) !== undefined;
}

export function isFolder(path: string): boolean {
  return exists(`${path}/.`);
}

/** A pipe or a device has no size. */
export function isFile(path: string): boolean {
  return exists(path) && !isFolder(path) && Number.isFinite(Bun.file(path).size);
}

/** The system gives the current folder by its real path, so that one needs no work. */
export function realPathOf(path: string): string {
  return path === currentFolder() ? path : nodeFs().realpathSync.native(path);
}

/** Undefined if it has been deleted. */
function currentFolder(): string | undefined {
  try {
    return process.cwd();
  } catch {
    return undefined;
  }
}
