// Pairs each edited file with its earlier version, for a layout that works out how far the edits reach.

import type { SourceFile } from "../../code/unit.ts";

/** Undefined if a file has come, gone or moved. An unchanged file is the same object in both lists. */
export function editedFiles(
  files: SourceFile[],
  earlier: SourceFile[],
): [now: SourceFile, before: SourceFile][] | undefined {
  if (files.length !== earlier.length || files.some(({ path }, at) => path !== earlier[at].path)) return undefined;
  return files.flatMap((file, at): [SourceFile, SourceFile][] => (file === earlier[at] ? [] : [[file, earlier[at]]]));
}
