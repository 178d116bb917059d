// The picture of where the duplication sits. It zooms to the folder that is chosen.

import { printable } from "../../base/text.ts";
import { isWithin } from "../scope.ts";
import { commonFolderOf, type Files, FRAME_STRIP, folderOf, type MapTile, tilesOf } from "../treemap.ts";
import { amount, withCommas } from "../wording.ts";
import { button, byId, element, keepingFocus } from "./dom.ts";

export interface Chart {
  project: string;
  files: Files;
  /** The duplicated lines of each file. */
  totals: Map<string, number>;
  /** The file or folder that is chosen. */
  path: string;
  choose(path: string): void;
}

/** The share of a tile's lines at which its shade is deepest, as the legend says. */
const FULL_SHADE = 0.5;

const map = byId("map");
let chart: Chart | undefined;
/** The small files that the reader asked to see, in place of their whole folder. */
let closeUp: Files | undefined;
let drawn: { tile: MapTile; box: HTMLElement }[] = [];
let outlined = new Set<string>();

new ResizeObserver(draw).observe(map);

export function showMap(next: Chart): void {
  chart = next;
  if (!closeUp?.some((file) => file.path === next.path)) closeUp = undefined;
  draw();
}

export function outlineOnMap(paths: string[]): void {
  outlined = new Set(paths);
  for (const { tile, box } of drawn)
    box.classList.toggle("open", tile.kind !== "frame" && tile.files.some((file) => outlined.has(file.path)));
}

function draw(): void {
  const now = chart;
  if (!now) return;
  // A file that is chosen is shown among its neighbours.
  const folder = now.files.some((file) => file.path === now.path) ? folderOf(now.path) : now.path;
  const files = closeUp ?? now.files.filter((file) => isWithin(file.path, [folder]));
  const tiles = tilesOf(files, { left: 0, top: 0, width: map.clientWidth, height: map.clientHeight });
  drawn = tiles.map((tile) => ({ tile, box: boxOf(tile, now) }));
  keepingFocus(map, () => map.replaceChildren(...drawn.map(({ box }) => box)));
  const trail = trailOf(now, folder === now.path ? commonFolderOf(files) || folder : now.path);
  keepingFocus(byId("trail"), () => byId("trail").replaceChildren(...trail));
  outlineOnMap([...outlined]);
}

function boxOf(tile: MapTile, { totals, path: chosen, choose }: Chart): HTMLElement {
  const { kind, path, files } = tile;
  const lines = files.reduce((sum, file) => sum + file.lines, 0);
  const duplicated = files.reduce((sum, file) => sum + (totals.get(file.path) ?? 0), 0);
  const name =
    kind === "rest" ? `${withCommas(files.length)} more` : printable(tile.name) + (kind === "file" ? "" : "/");
  const press = (): void => {
    if (path !== chosen) choose(path);
    else if (kind !== "rest") choose(folderOf(path));
    if (kind !== "rest") return;
    closeUp = files;
    draw();
  };
  const box = button(kind, [name], press, `${kind === "rest" ? "rest" : "path"} ${path}`);
  const subject = kind === "rest" ? amount(files.length, "smaller file") : printable(path);
  box.title = `${subject}\n${withCommas(duplicated)} of ${amount(lines, "line")} duplicated`;
  if (kind === "file") box.ariaPressed = String(path === chosen);
  // Any duplicate at all shows, however long the file.
  const shade = duplicated && 12 + 88 * Math.min(1, duplicated / lines / FULL_SHADE);
  box.style.setProperty("--shade", `${Math.round(shade)}%`);
  const place = {
    left: tile.left,
    top: tile.top,
    width: tile.width,
    height: kind === "frame" ? FRAME_STRIP : tile.height,
  };
  for (const [side, pixels] of Object.entries(place)) box.style.setProperty(side, `${pixels}px`);
  return box;
}

/** The way back out: the project, and each folder down to `path`. */
function trailOf({ project, choose }: Chart, path: string): (Node | string)[] {
  const parts = path ? path.split("/") : [];
  const steps = [project, ...parts].map((name, depth) => {
    const target = parts.slice(0, depth).join("/");
    const press = (): void => {
      closeUp = undefined;
      draw();
      choose(target);
    };
    return button("link", [printable(name)], press, target);
  });
  return [...steps, ...(closeUp ? [element("span", "", ["smaller files"])] : [])].flatMap((step, index) =>
    index ? ["/", step] : step,
  );
}
