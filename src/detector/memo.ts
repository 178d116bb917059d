// What one scan leaves for the next. It only saves time: with any memo, or none, the answer is the same.

import { hashWide } from "../base/hash.ts";
import type { SourceFile } from "../code/unit.ts";

/** Values are plain data and typed arrays. Each holds what it takes to tell whether it is still true. */
export interface Memo {
  /** Those of the last scan, each language's sorted by path. One that has not changed is the same object as now. */
  readonly files: SourceFile[];
  /** What the last scan wrote. */
  readonly before: ReadonlyMap<string, unknown>;
  /** Starts empty. */
  readonly after: Map<string, unknown>;
}

/** Set where a search ran out of steps. The next will take as long over that file. */
export const CUT_SHORT = "cut short";

export function isQuickToRepeat(written: Memo["before"]): boolean {
  return !written.has(CUT_SHORT);
}

const stamps = new WeakMap<SourceFile, number>();

/** Stands for the file's path and contents. */
export function stampOf(file: SourceFile): number {
  return stamps.getOrInsertComputed(file, () => hashWide(file.syntax.source, Bun.hash.xxHash64(file.path)));
}
