// The open group: why it was reported, and one of its copies beside the place that is easiest to reuse.

import type { Place } from "../../code/findings.ts";
import { type Cell, differs, indentOf, piecesOf } from "../listing.ts";
import type { PageGroup } from "../page-data.ts";
import { linesSaved } from "../savings.ts";
import { amount, factsOf, likenessOf, locationOf, shortId, titleOf } from "../wording.ts";
import { byId, element } from "./dom.ts";

type PagePlace = PageGroup["places"][number];

export function showDetail(group: PageGroup | undefined): void {
  const detail = byId("detail");
  if (detail.getBoundingClientRect().top < 0) detail.scrollIntoView();
  if (!group) {
    detail.replaceChildren(element("p", "empty", ["No group to show."]));
    return;
  }
  const copies = group.places.toSpliced(1, 1);
  const code = element("div", "", [comparisonOf(group, copies[0])]);
  const about = `${amount(group.places.length, "place")} · merging saves about ${amount(linesSaved([group]), "line")}`;
  const facts = factsOf(group).flatMap(([label, text]) => [
    element("dt", "", [label]),
    element("dd", "", quoted(text)),
  ]);
  if (copies.length > 1) {
    const picker = pickerOf(copies, (copy) => code.replaceChildren(comparisonOf(group, copy)));
    facts.push(element("dt", "", ["Copies"]), element("dd", "", [picker]));
  }
  detail.replaceChildren(
    element("h2", "", [
      likenessOf(group),
      element("span", "", [about]),
      element("code", "", [`precedent show ${shortId(group)}`]),
    ]),
    element("dl", "", facts),
    code,
  );
}

/** Sets what stands between backticks as code. */
function quoted(text: string): (Node | string)[] {
  return text.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? element("code", "", [piece]) : piece));
}

function pickerOf(copies: PagePlace[], choose: (copy: PagePlace) => void): HTMLElement {
  const choices = copies.map((copy, index) => {
    const radio = Object.assign(element("input", ""), { type: "radio", name: "copy", checked: index === 0 });
    radio.addEventListener("change", () => choose(copy));
    return Object.assign(element("label", "", [radio, locationOf(copy)]), { title: titleOf(copy) });
  });
  return element("div", "picker", choices);
}

function comparisonOf(group: PageGroup, copy: PagePlace): HTMLElement {
  const sides = [copy, group.places[1]];
  const rows = group.variants[copy.variant].rows;
  const columns = sides.map((place, side) => {
    const { lines } = group.variants[place.variant];
    const cells = rows.map((row) => cellOf(row[side], place, lines));
    const heading = element("h3", "", [element("b", "", [titleOf(place)]), locationOf(place)]);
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
