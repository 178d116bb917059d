// Cuts a place's tokens into whole pieces: statements, arguments, and the links of a chain of calls.

import { hashRange } from "../../base/hash.ts";
import { type Code, textOf } from "./code.ts";

/** Tokens whose brackets balance. */
export interface Piece {
  from: number;
  to: number;
}

const OPENERS = new Set(["(", "[", "{"]);
const CLOSERS = new Set([")", "]", "}"]);
/** What carries a statement on past a closing brace. */
const CONTINUES = /^(else|elif|except|catch|finally|as|in|[^\w#@*&(['"{|!-].*)$/;

export class Pieces {
  /** For an opening bracket, the one that closes it. Other tokens point to themselves. */
  private readonly lasts: Int32Array;
  private readonly valueSets = new Map<Piece, Set<number>>();

  /** `values` has a number for each token. */
  constructor(
    readonly code: Code,
    readonly values: Int32Array,
  ) {
    const open: number[] = [];
    const { keys, roles } = code;
    this.lasts = new Int32Array(keys.length);
    for (let at = 0; at < keys.length; at++) {
      this.lasts[at] = at;
      if (roles[at] !== "mark") continue;
      if (OPENERS.has(keys[at])) open.push(at);
      else if (CLOSERS.has(keys[at]) && open.length > 0) this.lasts[open.pop() as number] = at;
    }
  }

  /** Whether the token is a brace, and not one around a value inside a string. */
  isBlock(at: number): boolean {
    const { keys, roles, starts, ends } = this.code;
    if (keys[at] !== "{") return false;
    const last = this.lasts[at];
    const isInString =
      roles[at - 1] === "literal"
        ? ends[at - 1] === starts[at]
        : roles[last + 1] === "literal" && starts[last + 1] === ends[last];
    return !isInString || ends[at] === starts[at];
  }

  /** About as long as its text, and cheaper to tell. */
  lengthOf({ from, to }: Piece): number {
    const { starts, ends } = this.code;
    let length = 0;
    for (let at = from; at < to; at++) length += ends[at] - starts[at] + Number(at > from && starts[at] > ends[at - 1]);
    return length;
  }

  valuesIn(piece: Piece): Set<number> {
    let values = this.valueSets.get(piece);
    if (!values) {
      values = new Set();
      for (let at = piece.from; at < piece.to; at++) values.add(this.values[at]);
      this.valueSets.set(piece, values);
    }
    return values;
  }

  hashOf({ from, to }: Piece): number {
    return hashRange(this.values, from, to);
  }

  /** Statements, arguments, fields or arms, without their separators. */
  listIn({ from, to }: Piece): Piece[] {
    const { keys, roles } = this.code;
    const tops = this.topsOf({ from, to });
    const hasStatements = tops.some((at) => roles[at] === "mark" && keys[at] === ";");
    const pieces: Piece[] = [];
    let start = from;
    let angles = 0;
    for (const at of tops) {
      const next = this.lasts[at] + 1;
      // Only generic arguments follow a name without a space.
      if (keys[at] === "<" && this.code.starts[at] === this.code.ends[at - 1]) angles++;
      else if (keys[at] === ">" && angles > 0) angles--;
      if (roles[at] !== "mark") continue;
      const isSeparator = keys[at] === ";" || (keys[at] === "," && !hasStatements && angles === 0);
      const endsInBlock = this.isBlock(at) && next < to && !CONTINUES.test(keys[next]);
      if (!isSeparator && !endsInBlock) continue;
      const end = isSeparator ? at : next;
      if (end > start) pieces.push({ from: start, to: end });
      [start, angles] = [next, 0];
    }
    return start < to ? [...pieces, { from: start, to }] : pieces;
  }

  /** `a.b(c)`, `.d()` and `.e(f)?` of `a.b(c).d().e(f)?`. A piece that is no chain is one link. */
  linksOf(piece: Piece): Piece[] {
    const { keys, roles } = this.code;
    const tops = this.topsOf(piece);
    const cuts = tops.filter((at) => at > piece.from && /^\??\.$/.test(keys[at]) && /^[)?]$/.test(keys[at - 1]));
    const isChain = tops.every(
      (at) => at < cuts[0] || (roles[at] !== "other" && keys[at] !== "{") || /^([.?<>_]|\?\.|::|await)$/.test(keys[at]),
    );
    const starts = [piece.from, ...(isChain ? cuts : [])];
    return starts.map((from, index) => ({ from, to: starts[index + 1] ?? piece.to }));
  }

  /** The brackets that stand directly in the piece. */
  groupsOf(piece: Piece): Piece[] {
    return this.topsOf(piece).flatMap((at) => (this.lasts[at] > at ? [{ from: at, to: this.lasts[at] + 1 }] : []));
  }

  /** The statements of each block that stands in the piece, or in a call in it, and in no other block. */
  blocksIn(piece: Piece): Piece[][] {
    return this.groupsOf(piece).flatMap(({ from, to }) => {
      const inside = { from: from + 1, to: to - 1 };
      return this.isBlock(from) ? [this.listIn(inside)] : this.blocksIn(inside);
    });
  }

  /** Equal for pieces that differ only inside those of their brackets that are among `openers`. */
  shellOf(piece: Piece, openers: string): string {
    const { keys } = this.code;
    return this.topsOf(piece)
      .map((at) =>
        this.lasts[at] > at && openers.includes(keys[at])
          ? keys[at]
          : this.hashOf({ from: at, to: this.lasts[at] + 1 }),
      )
      .join();
  }

  /** A bracket with the name that is called with it, if it has one. */
  callOf(group: Piece): Piece | undefined {
    const { keys, roles } = this.code;
    if (keys[group.from] === "{" || !/free|member|variable|own/.test(roles[group.from - 1] ?? "")) return undefined;
    return { from: keys[group.from - 2] === "." ? group.from - 2 : group.from - 1, to: group.to };
  }

  text({ from, to }: Piece): string {
    return textOf(this.code, from, to);
  }

  /** Where the text is longer than `most`, blocks are emptied, and then the largest brackets. */
  excerpt(piece: Piece, most: number, emptiesBlocks: boolean = false): string {
    const { code } = this;
    const parts = this.groupsOf(piece).map((group) => ({
      group,
      isEmptied: emptiesBlocks && this.isBlock(group.from),
    }));
    const written = (): string => {
      let [text, from] = ["", piece.from];
      for (const { group } of parts.filter(({ isEmptied }) => isEmptied)) {
        text += `${textOf(code, from, group.from + 1)}${code.ends[group.from] > code.starts[group.from] ? "…" : " … "}`;
        from = group.to - 1;
      }
      const goesOn = code.keys[piece.to] === "." && code.keys[piece.from] !== ".";
      return `${text}${textOf(code, from, piece.to)}${goesOn ? "…" : ""}`.trimEnd();
    };
    const isBlock = ({ group }: (typeof parts)[number]): number => Number(this.isBlock(group.from));
    const sizeOf = ({ group }: (typeof parts)[number]): number => group.to - group.from;
    for (const part of parts.toSorted((x, y) => isBlock(y) - isBlock(x) || sizeOf(y) - sizeOf(x)).slice(0, 8)) {
      if (written().length <= most) break;
      part.isEmptied = sizeOf(part) > 2;
    }
    return written();
  }

  private topsOf({ from, to }: Piece): number[] {
    const tops: number[] = [];
    for (let at = from; at < to; at = this.lasts[at] + 1) tops.push(at);
    return tops;
  }
}
