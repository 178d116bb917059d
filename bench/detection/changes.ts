// Turns a case into a project's files before and after one change.

import type { FileIds } from "../../src/project/contents.ts";
import type { Files } from "../tree.ts";
import type { Case, MergedCase } from "./cases.ts";
import { Clone } from "./clone.ts";
import { BENCH_LANGUAGES, type BenchLanguage } from "./languages.ts";

export interface Change<T = Files> {
  before: T;
  after: T;
}

/** Gives each case's files from the folder of clones. Quickest when asked in the order of `loadCases`. */
export function changeReader(clones: string): (one: Case) => Change {
  let clone: Clone | undefined;
  return (one) => {
    if (clone?.repo !== one.repo) clone = new Clone(clones, one.repo);
    const ids = changeOf(clone, one);
    return { before: clone.filesOf(ids.before), after: clone.filesOf(ids.after) };
  };
}

/** A file that the case edits is added to what `clone` can give. */
export function changeOf(clone: Clone, one: Case): Change<FileIds> {
  const commit = clone.idsAt(one.commit, one.language);
  const edited = (path: string, edit: (text: string) => string): FileIds => {
    const id = commit.get(path) as string;
    return new Map(commit).set(path, clone.add(edit(String(clone.contentsOf([id]).get(id)))));
  };
  if (one.list === "merged" || one.list === "harder")
    return { before: edited(one.copy.path, (text) => cutCopy(text, one)), after: commit };
  if (one.list === "reinvented")
    return { before: commit, after: edited(one.file, (text) => `${text}\n\n${one.code}\n`) };
  return { before: clone.idsAt(`${one.commit}^`, one.language), after: commit };
}

/** The file without the copy. A function or item takes its attributes, decorators and doc comments with it. */
export function cutCopy(
  text: string,
  { copy, unit, language }: Pick<MergedCase, "copy" | "unit" | "language">,
): string {
  const lines = text.split("\n");
  const first = unit === "block" ? copy.start - 1 : preambleStart(lines, copy.start - 1, BENCH_LANGUAGES[language]);
  return lines.toSpliced(first, copy.end - first).join("\n");
}

/** The index of the first line that belongs to the item at index `item`. */
function preambleStart(lines: string[], item: number, { preambles, remark }: BenchLanguage): number {
  let first = item;
  let open: BenchLanguage["preambles"][0] | undefined;
  for (let at = item - 1; at >= 0; at--) {
    const line = lines[at].trim();
    open ??= preambles.find(({ closes }) => closes.test(line));
    if (!open && remark.test(line)) continue;
    if (!open || line.startsWith("/*!") || (line === "" && !open.holdsBlankLines)) break;
    if (!open.opens.test(line)) continue;
    first = at;
    open = undefined;
  }
  return first;
}
