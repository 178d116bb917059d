// What one scan leaves for the next. It only saves time: with any memo, or none, the answer is the same.

import { hashWide } from "../base/hash.ts";
import type { SourceFile } from "../code/unit.ts";
import type { Reach } from "../languages/language.ts";
import { languageOf } from "../languages/list.ts";
import { type Changes, changesSince, type Standing, standingOf } from "./match/changes.ts";
import type { Search } from "./match/search.ts";

/** Values are plain data and typed arrays. Each holds what it takes to tell whether it is still true. */
export interface Memo {
  /** Those of the last scan, each language's sorted by path. One that has not changed is the same object as now. */
  readonly files: SourceFile[];
  readonly hasSameManifests: boolean;
  /** What the last scan wrote. */
  readonly before: ReadonlyMap<string, unknown>;
  /** Starts empty. */
  readonly after: Map<string, unknown>;
}

/** One language's part of a memo. */
export interface Reuse {
  /** Undefined if there was no last scan, or too much has changed since. */
  changes: Changes | undefined;
  /** Undefined if any of the layout's answers may have changed. */
  reach: Reach | undefined;
  /** What the last scan kept, if it searched with the same settings. */
  before<T>(name: string): T | undefined;
  keep(name: string, value: unknown): void;
}

export function reuseOf(search: Search, memo: Memo): Reuse {
  const { layout } = search.corpus;
  const { language } = layout;
  const keyOf = (name: string): string => `${name} ${language} ${search.minScore}`;
  const before = <T>(name: string): T | undefined => memo.before.get(keyOf(name)) as T | undefined;
  const keep = (name: string, value: unknown): void => void memo.after.set(keyOf(name), value);
  const [now, last] = [standingOf(search), before<Standing>("standing")];
  const files = memo.files.filter(({ path }) => languageOf(path)?.name === language);
  keep("standing", now);
  const reach = last && memo.hasSameManifests ? layout.reachSince(files) : undefined;
  return { changes: last && changesSince(search, now, files, last), reach, before, keep };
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
