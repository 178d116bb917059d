// Which files are someone else's: installed and vendored packages, and build output. Each language says what marks them.

import { folderOf } from "../base/paths.ts";
import { LANGUAGES, languageOf } from "../languages/list.ts";

export const FOREIGN_FOLDERS: ReadonlySet<string> = new Set(LANGUAGES.flatMap(({ foreign }) => foreign.folders));
export const FOREIGN_MARKERS: ReadonlySet<string> = new Set(LANGUAGES.flatMap(({ foreign }) => foreign.markers));

export interface Sorted {
  own: string[];
  /** The sources that only their path marks, such as `vendor/a.js`. */
  foreignByName: string[];
}

export function withoutForeign(paths: string[]): string[] {
  return sortOutForeign(paths).own;
}

/** `paths` include the markers. A marker at the root marks nothing: that is the project. */
export function sortOutForeign(paths: string[]): Sorted {
  const marked = new Set(markersAmong(paths).map(folderOf));
  const isInForeign = belowAny((folder) => marked.has(folder) || FOREIGN_FOLDERS.has(nameOf(folder.slice(0, -1))));
  const listed = new Set(paths.filter((path) => !isInForeign(path)));
  const isListed = (path: string): boolean => listed.has(path);
  const sorted: Sorted = { own: [], foreignByName: [] };
  for (const path of listed)
    sorted[languageOf(path)?.foreign.isFile?.(path, isListed) ? "foreignByName" : "own"].push(path);
  return sorted;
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
