// Lines up two listings and finds the words that differ. Layout alone is no difference.

import { diffArrays } from "diff";
import type { Cell, Row } from "./listing.ts";

interface Token {
  text: string;
  line: number;
  from: number;
  partner?: Token;
}

/** The indexes of some lines on each side. */
type LineRanges = [left: number[], right: number[]];

const TOKEN = /[\p{L}\p{M}\p{N}_]+|\S/gu;
const WORD = /[\p{L}\p{N}]/u;
/** A diff takes time by the square of its edits. Past this many, a stretch is marked as a whole. */
const MAX_EDITS = 1000;

export function compare(left: string[], right: string[]): Row[] {
  // Equal lines are paired first, which keeps the diff of words small. A bare bracket is equal to too much.
  const anchorsOf = (lines: string[]): Token[] =>
    lines.map((text, line) => ({ text: text.trim(), line, from: 0 })).filter(({ text }) => WORD.test(text));
  const anchors = anchorsOf(left);
  pairUp(anchors, anchorsOf(right));
  const equalLines = anchors.flatMap(({ line, partner }): [number, number][] =>
    partner ? [[line, partner.line]] : [],
  );
  return around(
    equalLines,
    [[...left.keys()], [...right.keys()]],
    (a, b) => [[a], [b]],
    (stretch) => compareWords(left, right, stretch),
  );
}

function compareWords(left: string[], right: string[], stretch: LineRanges): Row[] {
  const [leftTokens, rightTokens] = [tokensOf(left, stretch[0]), tokensOf(right, stretch[1])];
  pairUp([...leftTokens.values()].flat(), [...rightTokens.values()].flat());
  const rowOf = (a: number | undefined, b: number | undefined): Row => [cellOf(a, leftTokens), cellOf(b, rightTokens)];
  const zipped = ([a, b]: LineRanges): Row[] =>
    Array.from({ length: Math.max(a.length, b.length) }, (_, index) => rowOf(a[index], b[index]));
  return around(likeLines(leftTokens, rightTokens), stretch, rowOf, zipped);
}

/** A row for each of the ascending pairs of lines, and rows for the stretches between them. */
function around(
  pairs: [number, number][],
  [left, right]: LineRanges,
  paired: (left: number, right: number) => Row,
  between: (stretch: LineRanges) => Row[],
): Row[] {
  let [leftAt, rightAt] = [0, 0];
  const rows = pairs.flatMap(([a, b]) => {
    const before = between([left.slice(leftAt, a - left[0]), right.slice(rightAt, b - right[0])]);
    [leftAt, rightAt] = [a - left[0] + 1, b - right[0] + 1];
    return [...before, paired(a, b)];
  });
  return rows.concat(between([left.slice(leftAt), right.slice(rightAt)]));
}

function tokensOf(lines: string[], indexes: number[]): Map<number, Token[]> {
  const tokensOn = (line: number): Token[] =>
    [...lines[line].matchAll(TOKEN)].map((match) => ({ text: match[0], line, from: match.index }));
  return new Map(indexes.map((line) => [line, tokensOn(line)]));
}

/** Makes partners of the tokens in a longest common subsequence. */
function pairUp(left: Token[], right: Token[]): void {
  if (left.length === 0 || right.length === 0) return;
  const textsOf = (tokens: Token[]): string[] => tokens.map((token) => token.text);
  let [a, b] = [0, 0];
  for (const { added, removed, count } of diffArrays(textsOf(left), textsOf(right), { maxEditLength: MAX_EDITS }) ??
    []) {
    for (let step = 0; step < count && !added && !removed; step++) {
      left[a + step].partner = right[b + step];
      right[b + step].partner = left[a + step];
    }
    if (!added) a += count;
    if (!removed) b += count;
  }
}

/** The pairs of lines of which each shares more with the other than with any third. */
function likeLines(left: Map<number, Token[]>, right: Map<number, Token[]>): [number, number][] {
  return [...left].flatMap(([line, tokens]): [number, number][] => {
    const other = likestLine(tokens);
    return other !== undefined && likestLine(right.get(other) ?? []) === line ? [[line, other]] : [];
  });
}

function likestLine(tokens: Token[]): number | undefined {
  const shared = new Map<number, number>();
  for (const { partner, text } of tokens) {
    if (partner) shared.set(partner.line, (shared.get(partner.line) ?? 0) + text.length);
  }
  return [...shared].sort((a, b) => b[1] - a[1])[0]?.[0];
}

function cellOf(line: number | undefined, tokensByLine: Map<number, Token[]>): Cell | null {
  if (line === undefined) return null;
  const tokens = tokensByLine.get(line) ?? [];
  // Where no word of a line has a partner, its brackets and commas have theirs by chance.
  const words = tokens.filter((token) => WORD.test(token.text));
  const isUnrelated = words.length > 2 && words.every((token) => !token.partner);
  const cell: Cell = [line];
  let isOpen = false;
  for (const { partner, from, text } of tokens) {
    const isMarked = isUnrelated || !partner;
    if (isMarked && isOpen) cell[cell.length - 1] = from + text.length;
    else if (isMarked) cell.push(from, from + text.length);
    isOpen = isMarked;
  }
  return cell;
}
