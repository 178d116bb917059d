// Reads git's reflogs. Their wording counts only where it is git's own, and never the commit's subject that follows it.

import { HISTORY } from "../../config/history.ts";
import { split, tryGit } from "./git.ts";

export interface Entry {
  commit: string;
  /** Whose reflog it is in. */
  ref: string;
  seconds: number;
  message: string;
}

/** Marks keep lines of this form. */
const FORMAT = "--format=%H%x00%P%x00%at%x00%s%x00%gs%x00%gD";

/** The entry's commit was made just then, as opposed to reached. */
export const MADE =
  /^(commit( \([\w-]+\))?|revert|cherry-pick|am): |^[^:]*\((pick|continue|edit|reword|squash|fixup|merge)\): |^(merge|pull)[^:]*: Merge made/;
/** It was made from another commit, whose author, date and subject it keeps. */
export const PICKED = /^(cherry-pick|commit \(cherry-pick\)): |^[^:]*\((pick|continue|edit)\): /;
/** HEAD moved to a commit that was there already. */
export const REACHED =
  /^(checkout|reset|clone): |^[^:]*\((start|finish|abort)\): |^[^:]*: (Fast-forward|fast-forward)$/;
/** From another repository: `git pull .` merges a local branch. A commit made by one of a pull's hooks is named `pull` too. */
export const PULLED =
  /^pull(?!.* \.[ :])( (?:(?!: ).)*)?(: (Fast-forward$|Merge made by |checkout \w+$)| \((start|finish)\): )/;
/** A fetch ends its entries so, under whatever name it runs. A merge writes `Fast-forward`. */
export const FETCHED = /^(?!(fetch|pull).* \.[ :]|commit).*: (fast-forward|forced-update|storing (head|ref|tag))$/;
export const PUSHED = /^update by push$/;

/** Newest first. A ref that has no reflog, such as HEAD before the first commit, gives no lines. */
export async function reflogLines(
  root: string,
  refs: string[],
  most: number = HISTORY.reflogEntries,
): Promise<string[]> {
  const args = ["log", "--walk-reflogs", "--ignore-missing", "--date=unix", FORMAT, `-${most}`, ...refs, "--"];
  return split((await tryGit(root, args)).output, "\n");
}

export async function reflogOf(root: string, refs: string[]): Promise<Entry[]> {
  return (await reflogLines(root, refs)).map(entryIn);
}

export function entryIn(line: string): Entry {
  const [commit, , , , message, selector] = line.split("\0");
  const [, ref, seconds] = /^(.*)@\{(\d+)\}$/.exec(selector) ?? [];
  return { commit, ref, seconds: Number(seconds), message };
}
