// A copy beside the place to keep, with the words that differ marked.

import type { Place } from "../../code/findings.ts";
import { compare } from "../compare.ts";
import { type Cell, differs, indentOf, linesOf, piecesOf } from "../listing.ts";
import type { PagePlace } from "../page-data.ts";
import { titleOf } from "../wording.ts";
import { element } from "./dom.ts";
import { locationLink } from "./editor.ts";

export function columnsOf(copy: PagePlace, kept: PagePlace, texts: string[]): HTMLElement {
  const listings = [copy, kept].map((place) => linesOf(texts[place.text]));
  const rows = compare(listings[0], listings[1]);
  const columns = [copy, kept].map((place, side) => {
    const cells = rows.map((row) => cellOf(row[side], place, listings[side]));
    const role = element("span", "role", [side === 0 ? "Copy" : "Keep"]);
    const heading = element("h3", "", [role, element("b", "", breakable(titleOf(place))), locationLink(place)]);
    // Each side is one element, so that a selection stays on its side; a shared grid keeps their rows level.
    return element("section", side === 0 ? "left" : "right", [heading, ...cells]);
  });
  const comparison = element("div", "comparison", columns);
  comparison.style.setProperty("--rows", String(rows.length + 1));
  return comparison;
}

function cellOf(cell: Cell | null, place: Place, lines: string[]): HTMLElement {
  if (!cell) return element("div", "line absent");
  const pieces = piecesOf(lines, cell)
    .map(breakable)
    .flatMap((nodes, index) => (index % 2 ? [element("mark", "", nodes)] : nodes));
  const line = element("div", differs(cell) ? "line differs" : "line", [element("code", "", pieces)]);
  line.dataset.number = String(place.startLine + cell[0]);
  line.style.setProperty("--indent", `${indentOf(lines[cell[0]])}ch`);
  return line;
}

/** Lets a long call or path wrap at its joints, as it has no spaces to wrap at. */
function breakable(code: string): (Node | string)[] {
  return code
    .split(/(?<=\(|::)(?=\w)|(?<=[\w)])(?=\.[a-z])/)
    .flatMap((part, index) => (index ? [element("wbr", ""), part] : part));
}
