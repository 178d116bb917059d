// Pairs brackets. Where they do not balance, indentation decides, so that the damage stays inside one item.

import { LIMITS } from "../../../config/limits.ts";
import { NEWLINE } from "../common/bytes.ts";
import { Word } from "./keywords.ts";
import { closes, isCloser, isOpener, Kind, type Tokens } from "./tokens.ts";

const ITEM_STARTS = new Set([Word.pub, Word.fn, Word.impl, Word.struct, Word.enum, Word.mod, Word.trait, Word.async]);

/** Fills `lasts` and `inBraces`, and returns the deepest nesting; undefined if the brackets do not balance, or nest too deep. */
export function pairBalanced({ kinds, lasts, inBraces, count }: Tokens): number | undefined {
  const open: number[] = [];
  let deepest = 0;
  let around: number = Kind.None;
  for (let at = 0; at < count; at++) {
    const kind = kinds[at];
    inBraces[at] = around === Kind.OpenBrace ? 1 : 0;
    if (isOpener(kind)) {
      deepest = Math.max(deepest, open.push(at));
      if (deepest > LIMITS.nesting) return undefined;
      around = kind;
    } else if (isCloser(kind)) {
      const opener = open.pop();
      if (opener === undefined || !closes(kind, kinds[opener])) return undefined;
      lasts[opener] = at;
      around = open.length > 0 ? kinds[open[open.length - 1]] : Kind.None;
    }
  }
  return open.length === 0 ? deepest : undefined;
}

/** The same for brackets that need not balance. */
export function pairByIndentation(tokens: Tokens): number {
  const { kinds, lasts, lines, count } = tokens;
  const open: { at: number; indent: number }[] = [];
  const abandonFrom = (indent: number, last: number): void => {
    for (let top = open.at(-1); top && top.indent >= indent; top = open.at(-1)) {
      lasts[top.at] = last;
      open.pop();
    }
  };
  let deepest = 0;
  let indent = 0;
  for (let at = 0; at < count && deepest <= LIMITS.nesting; at++) {
    const kind = kinds[at];
    const leads = at === 0 || lines[at] > lines[at - 1];
    if (leads) {
      indent = tokens.starts[at] - tokens.source.lastIndexOf(NEWLINE, tokens.starts[at]);
      if (at === 0) indent = 1;
      const beginsItem = kind === Kind.Hash || (kind === Kind.Word && ITEM_STARTS.has(tokens.hashes[at]));
      if (beginsItem) abandonFrom(indent, at - 1);
      else if (isCloser(kind)) abandonFrom(indent + 1, at - 1);
    }
    tokens.inBraces[at] = open.length > 0 && kinds[open[open.length - 1].at] === Kind.OpenBrace ? 1 : 0;
    if (isOpener(kind)) deepest = Math.max(deepest, open.push({ at, indent }));
    else if (isCloser(kind)) {
      const top = open.at(-1);
      if (top && top.indent >= indent && closes(kind, kinds[top.at])) {
        lasts[top.at] = at;
        open.pop();
      }
    }
  }
  abandonFrom(0, count - 1);
  return deepest;
}
