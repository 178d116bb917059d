// The page's script: turns what the reader does into a view, and draws each part of the page from that view.

import { printable } from "../../base/text.ts";
import { groupsWithId } from "../ids.ts";
import type { PageData, PageGroup } from "../page-data.ts";
import { duplicatedLines } from "../savings.ts";
import { isWithin, type Order, ordered } from "../scope.ts";
import { headlineOf, withCommas } from "../wording.ts";
import { dropPendingWrite, readAddress, type View, writeAddress } from "./address.ts";
import { showDetail, showMessage } from "./detail.ts";
import { byId } from "./dom.ts";
import { startEditor } from "./editor.ts";
import { showFiles } from "./files.ts";
import { matching, soughtCopy } from "./filters.ts";
import { showList, startList } from "./list.ts";
import { type Chart, outlineOnMap, showMap } from "./map.ts";

const data: PageData = JSON.parse(byId("data").textContent);
const NO_FILTERS = { search: "", type: "", action: "", production: "", path: "" };
const DEFAULTS: View = { id: "", ...NO_FILTERS, sort: data.order ?? "", copy: "" };
const MENUS = ["type", "action", "sort"] as const;
/** As in style.css. */
const NARROW = "(max-width: 900px)";

const [search, production] = [byId<HTMLInputElement>("search"), byId<HTMLInputElement>("production")];
let view = DEFAULTS;
let listed: PageGroup[] = [];
let openIndex = -1;
/** The filters that `listed` is for. */
let listedFor = "";
let lastGesture: string | undefined;

/** A run of one `gesture`, such as typing, is one step for Back. */
function go(change: Partial<View>, gesture?: string): void {
  draw({ ...view, ...change });
  writeAddress(view, DEFAULTS, gesture === undefined || gesture !== lastGesture);
  lastGesture = gesture;
}

function followAddress(): void {
  dropPendingWrite();
  const asked = readAddress(DEFAULTS);
  // The controls take only what they offer, which weeds out whatever else a link holds.
  for (const name of MENUS) {
    const menu = byId<HTMLSelectElement>(name);
    if (![...menu.options].some((option) => option.value === asked[name])) asked[name] = DEFAULTS[name];
  }
  draw(asked);
  writeAddress(view, DEFAULTS, false);
  lastGesture = undefined;
}

function draw(next: View): void {
  const { id: _, copy: __, ...filters } = next;
  if (JSON.stringify(filters) !== listedFor) drawFiltered(next);
  listedFor = JSON.stringify(filters);
  const named = next.id ? groupsWithId(data.groups, next.id) : listed.slice(0, 1);
  const id = named.length === 1 ? named[0].id : undefined;
  openIndex = listed.findIndex((group) => group.id === id);
  view = { ...next, id: id ?? next.id };
  showList(listed, openIndex);
  byId("drawer").textContent =
    `${openIndex < 0 ? "–" : withCommas(openIndex + 1)} of ${withCommas(listed.length)} · list and filters`;
  // A link opens its group even where its filters hide it.
  const group = id === undefined ? undefined : (listed[openIndex] ?? named[0]);
  outlineOnMap(group?.places.map((place) => place.path) ?? []);
  if (group) drawGroup(group);
  else showMessage(whyNone(next.id, named.length));
  if (byId("detail").getBoundingClientRect().top < byId("pane").getBoundingClientRect().top)
    byId("detail").scrollIntoView();
}

function drawFiltered(next: View): void {
  const { path } = next;
  const groups = matching(data.groups, next);
  const within = groups.filter((group) => group.places.some((place) => isWithin(place.path, [path])));
  // Equals stand by score, whatever order the page was made in.
  listed = ordered(next.sort === DEFAULTS.sort ? within : ordered(within, "score"), (next.sort || undefined) as Order);
  const isFiltered = Object.keys(NO_FILTERS).some((key) => next[key as keyof View] !== "");
  const files = data.files.filter((file) => isWithin(file.path, [path]));
  // In a page that was made for one file, that file's folder stands for no more than the file.
  const paths = isWithin(path, data.paths) ? [path] : data.paths.filter((top) => isWithin(top, [path]));
  byId("headline").textContent =
    isFiltered && listed.length === 0
      ? "No group matches these filters."
      : (isFiltered ? "With these filters: " : "") + headlineOf(listed, files, paths);
  if (search.value !== next.search) search.value = next.search;
  for (const name of MENUS) byId<HTMLSelectElement>(name).value = next[name];
  production.checked = next.production !== "";
  byId("clear").hidden = !isFiltered;
  byId("clear").textContent = path ? `Clear filters · in ${printable(path)}` : "Clear filters";
  const choose = (chosen: string): void => go({ path: chosen, id: "", copy: "" });
  const chart: Chart = { project: data.project, files: data.files, totals: duplicatedLines(groups), path, choose };
  showMap(chart);
  showFiles(chart);
}

function drawGroup(group: PageGroup): void {
  const asked = Number(view.copy);
  const copy =
    Number.isInteger(asked) && asked >= 1 && asked < group.places.length ? asked - 1 : soughtCopy(group, view);
  showDetail(data, { group, copy, chooseCopy: (index) => go({ copy: String(index + 1) }, `copies of ${group.id}`) });
}

function whyNone(id: string, matches: number): string {
  if (id === "") return "No group to show.";
  if (matches > 1) return `${matches} groups start with ${printable(id)}. The link needs more of the id.`;
  return `This report has no group ${printable(id)}. It may have been merged, or the link may be for another report.`;
}

function step(by: number): void {
  const group = listed[openIndex < 0 ? 0 : Math.max(0, Math.min(listed.length - 1, openIndex + by))];
  if (group && group.id !== view.id) go({ id: group.id, copy: "" }, "step");
}

function onKey(event: KeyboardEvent): void {
  const target = event.target as Element;
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.isComposing) return;
  if (target.closest("dialog, select")) return;
  if (event.key === "/" && target !== search) {
    event.preventDefault();
    setDrawer(true);
    search.select();
    search.focus();
  }
  const far = target.id === "groups" ? { Home: -listed.length, End: listed.length, PageUp: -10, PageDown: 10 } : {};
  const by = ({ ArrowDown: 1, ArrowUp: -1, ...far } as Record<string, number | undefined>)[event.key];
  if (by === undefined) return;
  event.preventDefault();
  step(by);
}

/** On a narrow screen the list and the filters take the code's place while they are open. */
function setDrawer(isOpen: boolean): void {
  byId("drawer").ariaExpanded = String(isOpen);
  document.body.classList.toggle("listing", isOpen);
}

byId("partial").hidden = data.limits.length === 0;
byId("partial").textContent = `A partial report: ${data.limits.join("; ")}.`;
byId<HTMLDetailsElement>("overview").open = !matchMedia(NARROW).matches;
startEditor(data.project, () => draw(view));
startList((group) => {
  setDrawer(false);
  go({ id: group.id, copy: "" });
});
byId("filters").addEventListener("input", ({ target }) => {
  const { id, value } = target as HTMLInputElement;
  const chosen = target === production ? (production.checked ? "1" : "") : value;
  go({ [id]: chosen, id: "", copy: "" }, target === search ? "typing" : undefined);
});
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("clear").addEventListener("click", () => {
  go({ ...NO_FILTERS, copy: "" });
  byId("groups").focus();
});
byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
byId("drawer").addEventListener("click", () => setDrawer(byId("drawer").ariaExpanded !== "true"));
addEventListener("keydown", onKey);
addEventListener("popstate", followAddress);
followAddress();
