// The picture of where the duplication sits.

import { printable } from "../../base/text.ts";
import type { PageGroup } from "../page-data.ts";
import { duplicatedLines } from "../savings.ts";
import { isWithin } from "../scope.ts";
import type { MapTile } from "../treemap.ts";
import { amount, withCommas } from "../wording.ts";
import { byId, element } from "./dom.ts";

/** The share of a file's lines at which its shade is deepest, as the legend says. */
const FULL_SHADE = 0.5;
/** The least width and height that hold a name, in percent of the map. */
const NAMED = { width: 3, height: 7 };

const drawn = new Map<string, { tile: MapTile; box: HTMLElement }>();

export function drawMap(tiles: MapTile[], choose: (path: string) => void): void {
  for (const tile of tiles) {
    const [left, top, width, height] = tile.box;
    // A bare `src` does not say whose it is.
    const name = tile.path.match(tile.kind === "folder" ? /([^/]+\/(?=src$))?[^/]+$/ : /[^/]+$/)?.[0] ?? "";
    const box = element("div", tile.kind, width > NAMED.width && height > NAMED.height ? [printable(name)] : []);
    Object.assign(box.style, { left: `${left}%`, top: `${top}%`, width: `${width}%`, height: `${height}%` });
    box.addEventListener("click", () => choose(tile.path));
    drawn.set(tile.path, { tile, box });
    byId("map").append(box);
  }
}

export function shadeMap(groups: PageGroup[], folder: string): void {
  const totals = duplicatedLines(groups);
  for (const [path, { tile, box }] of drawn) {
    const lines = totals.get(path) ?? 0;
    const share = tile.kind === "file" ? `${withCommas(lines)} of ${amount(tile.lines, "line")} duplicated` : "";
    box.title = `${printable(path)}\n${share || amount(tile.lines, "line")}`;
    // Any duplicate at all shows, however long the file.
    const shade = lines && 12 + 88 * Math.min(1, lines / tile.lines / FULL_SHADE);
    box.style.setProperty("--shade", `${Math.round(shade)}%`);
    box.classList.toggle("outside", tile.kind === "file" && !isWithin(path, [folder]));
  }
}

export function outlineOnMap(group: PageGroup | undefined): void {
  for (const box of byId("map").querySelectorAll(".open")) box.classList.remove("open");
  for (const place of group?.places ?? []) drawn.get(place.path)?.box.classList.add("open");
}
