// What an install found empty in a user's file: a list, an object or all of it. Uninstalling takes such parts out with
// Precedent's entries, as it cannot tell them from those that the install made, so this record puts them back.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { diffChars } from "diff";
import { parseJson } from "../base/json.ts";
import { writeAtomically } from "./atomic.ts";
import { installsFolder, nameFor } from "./home.ts";
import { headOf } from "./ownership.ts";

/** The file may hold secrets, so only the edits are kept: text to add, or how much to keep, or below 0 to drop. */
interface EmptyParts {
  path: string;
  /** A hash of the text that the edits apply to. */
  stripped: string;
  edits: (string | number)[];
}

const MOST_EDITS = 1000;
const LONGEST_RECORD = 65_536;

/** `stripped` is what uninstalling would leave of `original`, the text before the install. Undefined stands for no file. */
export function recordEmptyParts(path: string, original: string | undefined, stripped: string | undefined): void {
  const isLossy = original !== undefined && original !== stripped;
  const changes = isLossy && diffChars(stripped ?? "", original, { maxEditLength: MOST_EDITS });
  forgetEmptyParts(path);
  if (!changes) return;
  const edits = changes.map(({ added, removed, value }) => (added ? value : removed ? -value.length : value.length));
  writeAtomically(
    fileFor(path),
    JSON.stringify({ path, stripped: nameFor(stripped ?? ""), edits } satisfies EmptyParts),
  );
}

/** If the user has changed the file since the install, `stripped` stands. */
export function withEmptyParts(path: string, stripped: string | undefined): string | undefined {
  const [record, text] = [recordFor(path), stripped ?? ""];
  if (record?.stripped !== nameFor(text)) return stripped;
  let [restored, at] = ["", 0];
  for (const edit of record.edits) {
    if (typeof edit === "string") restored += edit;
    else {
      if (edit > 0) restored += text.slice(at, at + edit);
      at += Math.abs(edit);
    }
  }
  return restored;
}

export function forgetEmptyParts(path: string): void {
  if (recordFor(path)) rmSync(fileFor(path));
}

function recordFor(path: string): EmptyParts | undefined {
  const record = parseJson(headOf(fileFor(path), LONGEST_RECORD)?.toString() ?? "") as EmptyParts | undefined;
  return record?.path === path ? record : undefined;
}

function fileFor(path: string): string {
  return join(installsFolder(), `${nameFor(path)}.empty`);
}
