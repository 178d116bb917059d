// A copy and the place to keep as columns of text, or one above the other where the terminal is too narrow.

import type { Place } from "../code/findings.ts";
import { compare } from "./compare.ts";
import { type Cell, differs, indentOf, piecesOf } from "./listing.ts";
import { padded, type Style, styleFor } from "./style.ts";
import { locationOf, titleOf } from "./wording.ts";

export interface Listing {
  place: Place;
  lines: string[];
}

export interface Screen {
  width: number;
  colour: boolean;
}

interface Column extends Listing {
  side: "left" | "right";
  /** Columns for the line number, and for the code after it. */
  digits: number;
  room: number;
}

const DIVIDER = " │ ";
/** After the line number: a space, the sign, a space. */
const SIGN_WIDTH = 3;
/** Code that has to wrap in a narrower column than this reads better stacked. */
const LEAST_ROOM = 48;
const SHORT_WORD = /\b\w{1,30}\b/y;
const GRAPHEMES = new Intl.Segmenter();

export function sideBySide(left: Listing, right: Listing, screen: Screen): string[] {
  const style = styleFor(screen.colour);
  const rows = compare(left.lines, right.lines);
  const digits = String(Math.max(left.place.endLine, right.place.endLine)).length;
  const gutter = digits + SIGN_WIDTH;
  const half = Math.floor((screen.width - DIVIDER.length) / 2) - gutter;
  const isStacked = half < Math.min(LEAST_ROOM, Math.max(widest(left.lines), widest(right.lines)));
  const room = isStacked ? Math.max(2, screen.width - gutter) : half;

  const columns: Column[] = [
    { ...left, side: "left", digits, room },
    { ...right, side: "right", digits, room },
  ];
  const [leftBlocks, rightBlocks] = columns.map((column, side) => [
    headingOf(column, gutter + room, style),
    ...rows.map((row) => drawCell(row[side], row[1 - side], column, screen.colour, style)),
  ]);
  if (isStacked) return [...leftBlocks.flat(), "", ...rightBlocks.flat()];

  const leftWidth = widest(leftBlocks.flat());
  return leftBlocks.flatMap((block, index) =>
    Array.from({ length: Math.max(block.length, rightBlocks[index].length) }, (_, at) =>
      (padded(block[at] ?? "", leftWidth) + style.faint(DIVIDER) + (rightBlocks[index][at] ?? "")).trimEnd(),
    ),
  );
}

function widest(lines: string[]): number {
  return lines.reduce((most, line) => Math.max(most, Bun.stringWidth(line)), 1);
}

function headingOf({ place, side }: Column, width: number, style: Style): string[] {
  const wrap = (text: string): string[] => wrapped([text], width).map(([line]) => line);
  const title = `${side === "left" ? "Copy" : "Keep"}: ${titleOf(place)}`;
  return [...wrap(title).map(style.strong), ...wrap(locationOf(place)).map(style.path)];
}

function drawCell(cell: Cell | null, opposite: Cell | null, column: Column, colour: boolean, style: Style): string[] {
  if (!cell) return [];
  const paint = style[column.side];
  const sign = !differs(cell) ? " " : opposite ? "~" : "+";
  const number = String(column.place.startLine + cell[0]).padStart(column.digits);
  const blank = " ".repeat(column.digits + SIGN_WIDTH);
  return wrapped(piecesOf(column.lines, cell), column.room).flatMap((pieces, index) => {
    const code = pieces.map((piece, at) => (at % 2 ? paint(piece) : piece)).join("");
    const line = ((index === 0 ? `${style.faint(number)} ${sign} ` : blank) + code).trimEnd();
    // A line that only this side has needs no carets: its sign says it all.
    if (colour || sign !== "~") return [line];
    const carets = pieces.map((piece, at) => (at % 2 ? "^" : " ").repeat(Bun.stringWidth(piece))).join("");
    return carets.includes("^") ? [line, blank + carets.trimEnd()] : [line];
  });
}

/** Breaks pieces into lines of at most `room` columns. A piece keeps its position, odd or even, in each line. */
function wrapped(pieces: string[], room: number): string[][] {
  const hang = " ".repeat(Math.min(indentOf(pieces[0]) + 2, Math.floor(room / 3)));
  const lines: string[][] = [[]];
  let used = 0;
  pieces.forEach((piece, at) => {
    lines[lines.length - 1].push("");
    for (const { segment, index } of GRAPHEMES.segment(piece)) {
      const width = Bun.stringWidth(segment);
      // A word goes to the next line whole, unless it is very long.
      SHORT_WORD.lastIndex = index;
      if (used + (SHORT_WORD.exec(piece)?.[0].length ?? width) > room && used > hang.length) {
        lines.push(at % 2 ? [hang, ""] : [hang]);
        used = hang.length;
      }
      const line = lines[lines.length - 1];
      line[line.length - 1] += segment;
      used += width;
    }
  });
  return lines;
}
