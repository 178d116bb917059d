// The parts of a path in a project, which has `/` on every system.

/** Ends in a slash, or is empty for the root. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** The folders around a path, nearest first, down to the root. */
export function foldersAround(path: string): string[] {
  const folder = folderOf(path);
  return folder === "" ? [""] : [folder, ...foldersAround(folder.slice(0, -1))];
}
