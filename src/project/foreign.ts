// Which files are someone else's: installed and vendored packages, and build output. Each language says what marks them.

import { folderOf } from "../base/paths.ts";
import { LANGUAGES, languageOf } from "../languages/list.ts";

export const FOREIGN_FOLDERS: ReadonlySet<string> = new Set(LANGUAGES.flatMap(({ foreign }) => foreign.folders));
export const FOREIGN_MARKERS: ReadonlySet<string> = new Set(LANGUAGES.flatMap(({ foreign }) => foreign.markers));

/** The project's own among `paths`, which include the markers. A marker at the root marks nothing: that is the project. */
export function withoutForeign(paths: string[]): string[] {
  const marked = new Set(markersAmong(paths).map(folderOf));
  const isInForeign = belowAny((folder) => marked.has(folder) || FOREIGN_FOLDERS.has(nameOf(folder.slice(0, -1))));
  const own = paths.filter((path) => !isInForeign(path));
  const listed = new Set(own);
  const isListed = (path: string): boolean => listed.has(path);
  return own.filter((path) => !languageOf(path)?.foreign.isFile?.(path, isListed));
}

export function markersAmong(paths: string[]): string[] {
  return paths.filter((path) => path.includes("/") && FOREIGN_MARKERS.has(nameOf(path)));
}

/** Makes a test for paths out of one for the folders around them, which is asked once for each, and never for the root. */
export function belowAny(counts: (folder: string) => boolean): (path: string) => boolean {
  const known = new Map([["", false]]);
  const isBelow = (path: string): boolean => {
    const folder = folderOf(path);
    if (!known.has(folder)) known.set(folder, isBelow(folder.slice(0, -1)) || counts(folder));
    return known.get(folder) as boolean;
  };
  return isBelow;
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}
