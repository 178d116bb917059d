// Compares two places token by token: the type of copy, the overlap, and one line on what differs.

import { align } from "../../base/align.ts";
import { hashText } from "../../base/hash.ts";
import type { CopyType } from "../../code/findings.ts";
import type { Layout } from "../../languages/language.ts";
import { type Fragment, isWhole } from "../match/corpus.ts";

export interface Comparison {
  type: CopyType;
  overlap: number;
  tokens: number;
  difference: string | undefined;
}

/** Tokens of the copy, and the original's in their place. */
interface Edit {
  from: number;
  to: number;
  oldFrom: number;
  oldTo: number;
}

const SHOWN_RENAMES = 3;
const SHOWN_EDITS = 2;
const EXCERPT_LENGTH = 36;
/** Edits this close together read better as one. */
const NEAR = 2;
/** From here on a reader sees an edited copy, however little the rare words agree. */
const REWRITE_OVERLAP = 0.75;
/** Below this a reader sees other code, however well they agree. */
const EDIT_OVERLAP = 0.6;

export function compareTokens(layout: Layout, copy: Fragment, original: Fragment, isRewrite: boolean): Comparison {
  const [a, b] = [copy, original].map((fragment) => listOf(layout, fragment));
  const tokens = a.hashes.length;
  const renames = renamesBetween(a, b);
  if (renames?.length === 0) return { type: 1, overlap: 1, tokens, difference: undefined };
  if (renames) {
    const swaps = renames.map((at) => swap(a, b, { from: at, to: at + 1, oldFrom: at, oldTo: at + 1 }));
    return { type: 2, overlap: 1, tokens, difference: listed(swaps, SHOWN_RENAMES) };
  }
  const edits = editsBetween(a, b);
  const changed = edits.reduce((sum, edit) => sum + (isRename(a, b, edit) ? 0 : sizeOf(edit)), 0);
  const overlap = Math.min(0.99, Math.round(100 * (1 - changed / (tokens + b.hashes.length))) / 100);
  if (isWhole(copy) && overlap < (isRewrite ? REWRITE_OVERLAP : EDIT_OVERLAP))
    return { type: 4, overlap, tokens, difference: undefined };
  const readable = joined(edits).map((edit) => slid(a, b, edit));
  const worded = readable.filter((edit) => hasWords(a, b, edit));
  const telling = (worded.length > 0 ? worded : readable).sort(
    (x, y) => Number(isRename(a, b, x)) - Number(isRename(a, b, y)) || sizeOf(y) - sizeOf(x),
  );
  return {
    type: 3,
    overlap,
    tokens,
    difference: listed(
      telling.map((edit) => swap(a, b, edit)),
      SHOWN_EDITS,
    ),
  };
}

interface TokenList {
  hashes: Int32Array;
  isName: Uint8Array;
  isMark: Uint8Array;
  text(from: number, to: number): string;
}

function listOf(layout: Layout, { site, span }: Fragment): TokenList {
  const { keys, roles, starts, ends } = layout.tokensOf(site, span);
  const { source } = site.file.syntax;
  return {
    hashes: Int32Array.from(keys, (key, at) => (roles[at] === "own" ? 0 : hashText(key))),
    isName: Uint8Array.from(roles, (role) => Number(["variable", "own", "free", "member"].includes(role))),
    isMark: Uint8Array.from(keys, (key) => Number(")]};".includes(key))),
    text: (from, to) => new TextDecoder().decode(source.subarray(starts[from], ends[to - 1])).replace(/\s+/g, " "),
  };
}

/** The first use of each changed name, if the two differ in nothing but consistently changed names. */
function renamesBetween(a: TokenList, b: TokenList): number[] | undefined {
  if (a.hashes.length !== b.hashes.length) return undefined;
  const renamed = new Map<number, number>();
  const firstUses: number[] = [];
  for (let at = 0; at < a.hashes.length; at++) {
    if (a.hashes[at] === b.hashes[at]) continue;
    const known = renamed.get(a.hashes[at]);
    if (!a.isName[at] || !b.isName[at] || (known !== undefined && known !== b.hashes[at])) return undefined;
    if (known === undefined) firstUses.push(at);
    renamed.set(a.hashes[at], b.hashes[at]);
  }
  return firstUses;
}

function editsBetween(a: TokenList, b: TokenList): Edit[] {
  const length = a.hashes.length;
  const partners = new Int32Array(length);
  align(a.hashes, length, b.hashes, b.hashes.length, partners);
  const edits: Edit[] = [];
  for (let to = 0, from = 0, oldFrom = 0; to <= length; to++) {
    const oldTo = to < length ? partners[to] : b.hashes.length;
    if (oldTo < 0) continue;
    if (to > from || oldTo > oldFrom) edits.push({ from, to, oldFrom, oldTo });
    from = to + 1;
    oldFrom = oldTo + 1;
  }
  return edits;
}

function joined(edits: Edit[]): Edit[] {
  const result: Edit[] = [];
  for (const edit of edits) {
    const last = result.at(-1);
    if (last && edit.from - last.to <= NEAR && sizeOf(last) + sizeOf(edit) > 4)
      result[result.length - 1] = { ...last, to: edit.to, oldTo: edit.oldTo };
    else result.push(edit);
  }
  return result;
}

/** `); x.dedup(` before `);` is the same insertion as `x.dedup();`, which reads better. */
function slid(a: TokenList, b: TokenList, edit: Edit): Edit {
  if (edit.from < edit.to && edit.oldFrom < edit.oldTo) {
    // `::new` says less than `HashSet::new`.
    const lacksHead =
      !a.isName[edit.from] && !b.isName[edit.oldFrom] && a.isName[edit.from - 1] && b.isName[edit.oldFrom - 1];
    return lacksHead ? { ...edit, from: edit.from - 1, oldFrom: edit.oldFrom - 1 } : edit;
  }
  const [side, from, to] = edit.from < edit.to ? [a, edit.from, edit.to] : [b, edit.oldFrom, edit.oldTo];
  let by = 0;
  while (side.isMark[from + by] && side.hashes[from + by] === side.hashes[to + by]) by++;
  if (by === 0 && !side.isName[from] && side.isName[from - 1] && side.hashes[from - 1] === side.hashes[to - 1]) by--;
  return { from: edit.from + by, to: edit.to + by, oldFrom: edit.oldFrom + by, oldTo: edit.oldTo + by };
}

/** A closing bracket on its own is the tail of an edit that is shown already. */
function hasWords(a: TokenList, b: TokenList, { from, to, oldFrom, oldTo }: Edit): boolean {
  return a.isMark.subarray(from, to).includes(0) || b.isMark.subarray(oldFrom, oldTo).includes(0);
}

function sizeOf({ from, to, oldFrom, oldTo }: Edit): number {
  return to - from + oldTo - oldFrom;
}

function isRename(a: TokenList, b: TokenList, edit: Edit): boolean {
  return edit.to - edit.from === 1 && sizeOf(edit) === 2 && a.isName[edit.from] === 1 && b.isName[edit.oldFrom] === 1;
}

function swap(a: TokenList, b: TokenList, { from, to, oldFrom, oldTo }: Edit): string {
  if (oldFrom === oldTo) return `adds ${excerpt(a.text(from, to), 0)}`;
  if (from === to) return `lacks ${excerpt(b.text(oldFrom, oldTo), 0)}`;
  const [mine, theirs] = [a.text(from, to), b.text(oldFrom, oldTo)];
  let common = 0;
  while (common < mine.length && mine[common] === theirs[common]) common++;
  // Two long messages may only part ways near their end.
  const skipped = common > EXCERPT_LENGTH / 2 ? common - EXCERPT_LENGTH / 4 : 0;
  return `${excerpt(mine, skipped)} for ${excerpt(theirs, skipped)}`;
}

function excerpt(text: string, from: number): string {
  const shown = text
    .slice(from, from + EXCERPT_LENGTH)
    .toWellFormed()
    .replaceAll("`", "'");
  return `\`${from > 0 ? "…" : ""}${shown}${text.length > from + EXCERPT_LENGTH ? "…" : ""}\``;
}

function listed(phrases: string[], most: number): string {
  const distinct = [...new Set(phrases)];
  return distinct.slice(0, most).join("; ") + (distinct.length > most ? `; and ${distinct.length - most} more` : "");
}
