// The page's script: applies the filters, and keeps the list, the map and the open group in step.

import type { PageData, PageGroup } from "../page-data.ts";
import { linesSaved } from "../savings.ts";
import { inProduction, isWithin } from "../scope.ts";
import { headlineOf, shortId } from "../wording.ts";
import { showDetail } from "./detail.ts";
import { byId } from "./dom.ts";
import { markInList, showList } from "./list.ts";
import { drawMap, outlineOnMap, shadeMap } from "./map.ts";

const data: PageData = JSON.parse(byId("data").textContent);
const files = data.tiles.filter((tile) => tile.kind === "file");
const ranks = new Map(data.groups.map((group, index) => [group.id, index + 1]));

/** The file or folder that was clicked on the map; empty for the whole project. */
let folder = "";
let listed: PageGroup[] = [];
let open: PageGroup | undefined;

function chosen(id: string): string {
  return byId<HTMLInputElement>(id).value;
}

function matchingGroups(): PageGroup[] {
  const words = chosen("search").toLowerCase().split(/\s+/);
  const type = Number(chosen("type"));
  const groups = byId<HTMLInputElement>("production").checked ? inProduction(data.groups) : data.groups;
  return groups.filter((group) => {
    const text = group.places.map((place) => `${place.path} ${place.name}`.toLowerCase()).join(" ");
    return (!type || group.type === type) && words.every((word) => text.includes(word) || group.id.startsWith(word));
  });
}

function ordered(groups: PageGroup[]): PageGroup[] {
  const order = chosen("order");
  if (order === "rank") return groups;
  return groups
    .map((group) => ({ group, weight: order === "saved" ? linesSaved([group]) : group.places.length }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ group }) => group);
}

function refresh(wantedId = ""): void {
  const matching = matchingGroups();
  listed = ordered(matching.filter((group) => group.places.some((place) => isWithin(place.path, [folder]))));
  const searched = files.filter((file) => isWithin(file.path, [folder]));
  const isNarrowed = listed.length < data.groups.length;
  byId("headline").textContent = (isNarrowed ? "With these filters: " : "") + headlineOf(listed, searched);
  byId("folder").hidden = folder === "";
  byId("folder").textContent = `${folder} ×`;
  shadeMap(matching, folder);
  showList(listed, ranks, choose);
  openGroup(listed.find((group) => group.id.startsWith(wantedId)) ?? listed[0]);
}

function openGroup(group: PageGroup | undefined): void {
  open = group;
  markInList(group);
  outlineOnMap(group);
  showDetail(group);
}

/** Puts the group in the address too, so that a link can name it. */
function choose(group: PageGroup): void {
  history.replaceState(null, "", `#${shortId(group)}`);
  openGroup(group);
}

function chooseFolder(path: string): void {
  folder = path === folder ? "" : path;
  refresh();
}

function step(event: KeyboardEvent): void {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by || !open) return;
  event.preventDefault();
  choose(listed[listed.indexOf(open) + by] ?? open);
}

drawMap(data.tiles, chooseFolder);
byId("filters").addEventListener("input", () => refresh());
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("folder").addEventListener("click", () => chooseFolder(""));
byId("groups").addEventListener("keydown", step);
byId("search").addEventListener("keydown", step);
addEventListener("hashchange", () => refresh(location.hash.slice(1)));
refresh(location.hash.slice(1));
byId("groups").focus({ preventScroll: true });
