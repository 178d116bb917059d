// The list of groups. Only the rows in view exist, so thousands of groups draw as quickly as a few.

import { comparisonOf, TYPE_NAMES } from "../../code/findings.ts";
import type { PageGroup } from "../page-data.ts";
import { linesSaved } from "../savings.ts";
import { amount, copiesOf, locationOf, titleOf, withCommas } from "../wording.ts";
import { byId, element, pathElement } from "./dom.ts";

/** In pixels, as in list.css. */
const ROW_HEIGHT = 66;
const SPARE_ROWS = 8;

const [list, rows] = [byId("groups"), byId("rows")];
let listed: PageGroup[] = [];
let openIndex = -1;

export function startList(choose: (group: PageGroup) => void): void {
  list.addEventListener("scroll", drawRows);
  new ResizeObserver(revealOpenRow).observe(list);
  list.addEventListener("click", (event) => {
    const row = (event.target as Element).closest<HTMLElement>(".item");
    if (row) choose(listed[Number(row.ariaPosInSet) - 1]);
  });
}

/** `index` is that of the open group, or -1. */
export function showList(groups: PageGroup[], index: number): void {
  [listed, openIndex] = [groups, index];
  rows.style.height = `${groups.length * ROW_HEIGHT}px`;
  if (index < 0) list.removeAttribute("aria-activedescendant");
  else list.setAttribute("aria-activedescendant", `group-${groups[index].id}`);
  revealOpenRow();
}

function revealOpenRow(): void {
  const top = Math.max(0, openIndex) * ROW_HEIGHT;
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight));
  drawRows();
}

function drawRows(): void {
  const first = Math.max(0, Math.floor(list.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  const end = Math.ceil((list.scrollTop + list.clientHeight) / ROW_HEIGHT) + SPARE_ROWS;
  rows.style.paddingTop = `${first * ROW_HEIGHT}px`;
  rows.replaceChildren(...listed.slice(first, end).map((group, at) => rowOf(group, first + at)));
}

function rowOf(group: PageGroup, index: number): HTMLElement {
  const [first] = group.places;
  // The path is on the next line, so the module's name would only crowd out the item's.
  const name = titleOf({ ...first, name: first.name.replace(/^(?:[a-z_][\w-]*(?:::|\.))+/, "") });
  const types = new Set(copiesOf(group).map((copy) => comparisonOf(group, copy)?.type));
  const kind = types.size > 1 ? "mixed types" : TYPE_NAMES[group.type];
  const row = element("div", "item", [
    element("span", "rank", [withCommas(index + 1)]),
    element("b", "", [name]),
    pathElement(locationOf(first)),
    element("span", "kind", [`${amount(group.places.length, "place")} · ${kind}`]),
    element("span", "saving", [`−${amount(linesSaved([group]), "line")}`]),
  ]);
  return Object.assign(row, {
    id: `group-${group.id}`,
    title: `${titleOf(first)}\n${locationOf(first)}`,
    role: "option",
    ariaSelected: String(index === openIndex),
    ariaPosInSet: String(index + 1),
    ariaSetSize: String(listed.length),
  });
}
