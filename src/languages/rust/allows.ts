// Works out which tokens each `precedent: allow` comment keeps.

import type { Allow } from "../../code/allows.ts";
import { insideEnd, isList, pieceEnd } from "./pieces.ts";
import { type AllowComment, isOpener, Kind, type Tokens } from "./tokens.ts";

/** Tokens from `from` up to `to`. */
interface Reach {
  from: number;
  to: number;
  isWholeFile: boolean;
}

/** A bracket, or the file, around a comment. */
interface Group {
  /** -1 for the file. */
  opener: number;
  end: number;
  isList?: boolean;
  /** Where the last piece that a comment keeps in it ends. */
  pieceEnd: number;
}

/** Plain comments may carry the reason on before the blank line. */
const BEFORE_BLANK_LINE = /^.*\r?\n([ \t]*\/\/(?!\/).*\r?\n)*[ \t]*\r?\n/;
/** In bytes: the comments at the top of a file, a licence among them. */
const LONGEST_HEADER = 1 << 16;

/** Of one file, whose brackets are paired. */
export class Allows {
  private readonly reaches: Reach[];
  /** 1 for each token that is kept. */
  private readonly kept: Uint8Array;
  /** 1 for each kept token that begins a unit, a statement or a module. */
  private readonly beginnings: Uint8Array;

  constructor(private readonly tokens: Tokens) {
    this.reaches = reachesOf(tokens);
    this.kept = new Uint8Array(this.reaches.length > 0 ? tokens.count : 0);
    this.beginnings = new Uint8Array(this.kept.length);
    let filled = 0;
    for (const { from, to } of this.reaches.toSorted((a, b) => a.from - b.from)) {
      this.kept.fill(1, Math.max(from, filled), to);
      filled = Math.max(filled, to);
    }
  }

  /** Whether the unit, statement or module that begins at this token is kept. */
  keeps(first: number): boolean {
    if (first >= this.kept.length || this.kept[first] === 0) return false;
    this.beginnings[first] = 1;
    return true;
  }

  /** Once `keeps` has been asked about everything in the file. */
  list(): Allow[] {
    const { tokens, beginnings } = this;
    let nextBeginning = -1;
    return this.reaches.map(({ from, to, isWholeFile }, index) => {
      const { line, reason } = tokens.allowComments[index];
      if (isWholeFile) return { line, reason, covers: { startLine: 1, endLine: tokens.lineCount } };
      if (nextBeginning < from) nextBeginning = beginnings.indexOf(1, from);
      if (nextBeginning < 0) nextBeginning = tokens.count;
      const isUsed = nextBeginning < to;
      const covers = isUsed ? { startLine: tokens.lines[from], endLine: tokens.endLine(to - 1) } : undefined;
      return { line, reason, covers };
    });
  }
}

function reachesOf(tokens: Tokens): Reach[] {
  const around: Group[] = [{ opener: -1, end: tokens.count, pieceEnd: 0 }];
  const leaveUpTo = (token: number): void => {
    while (around.length > 1 && around[around.length - 1].end < token) around.pop();
  };
  let at = 0;
  return tokens.allowComments.map((comment) => {
    for (; at < comment.next; at++) {
      leaveUpTo(at + 1);
      if (isOpener(tokens.kinds[at])) around.push({ opener: at, end: insideEnd(tokens, at), pieceEnd: 0 });
    }
    return reachOf(tokens, comment, around[around.length - 1]);
  });
}

function reachOf(tokens: Tokens, comment: AllowComment, group: Group): Reach {
  const { next, form } = comment;
  const { opener, end } = group;
  if (form === "misplaced") return { from: next, to: next, isWholeFile: false };
  if (form === "inner" || (opener < 0 && headsFile(tokens, comment)))
    return { from: opener + 1, to: end, isWholeFile: opener < 0 };
  if (group.pieceEnd <= next) {
    group.isList ??= opener >= 0 && isListOrArguments(tokens, opener);
    group.pieceEnd = pieceEnd(tokens, next, end, group.isList);
  }
  return { from: next, to: group.pieceEnd, isWholeFile: false };
}

function isListOrArguments(tokens: Tokens, opener: number): boolean {
  // A macro call may hold items in any kind of bracket.
  const mayHoldItems = tokens.kinds[opener] === Kind.OpenBrace || tokens.kinds[opener - 1] === Kind.Bang;
  return !mayHoldItems || isList(tokens, opener);
}

/** Nothing but `#![…]` stands above it, and a blank line or another of those below it. */
function headsFile(tokens: Tokens, { next, start }: AllowComment): boolean {
  if (start > LONGEST_HEADER) return false;
  const isInnerAttribute = (at: number): boolean =>
    tokens.kinds[at + 1] === Kind.Bang && tokens.afterAttribute(at) > at;
  let at = 0;
  while (at < next && isInnerAttribute(at)) at = tokens.afterAttribute(at);
  if (at !== next) return false;
  return (
    isInnerAttribute(at) || BEFORE_BLANK_LINE.test(tokens.source.toString("latin1", start, start + LONGEST_HEADER))
  );
}
