// Lays files out as tiles, gathered by folder and sized by length. Each tile has room for a name: what is too small
// for one is gathered into a tile that stands for the rest.

import { hierarchy, treemap, treemapSquarify } from "d3-hierarchy";
import type { Findings } from "../code/findings.ts";

export type Files = Findings["files"];

/** In pixels. */
export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface MapTile extends Box {
  /** A `frame` is a folder with its contents drawn inside. `rest` is the small entries of the folder at `path`. */
  kind: "file" | "folder" | "frame" | "rest";
  path: string;
  /** Within the folder that it is drawn in. */
  name: string;
  files: Files;
}

interface Entry extends Omit<MapTile, keyof Box> {
  weight: number;
}

/** The strip at the top of a frame. */
export const FRAME_STRIP = 17;
const FRAME_MARGIN = 2;
/** In square pixels. */
const LEAST_TILE = 2200;
const LEAST_FRAME = 5 * LEAST_TILE;
/** Names are wide, so tiles should be this many times as wide as high. */
const STRETCH = 3;
/** However many files it stands for, the rest takes no more room than this share of what the others take. */
const MOST_REST = 0.3;

/** Frames come before what is inside them. */
export function tilesOf(files: Files, box: Box): MapTile[] {
  if (files.length === 0 || box.width <= 0 || box.height <= 0) return [];
  const entries = fitting(entriesOf(files), box.width * box.height, commonFolderOf(files));
  const root = hierarchy<{ weight?: number; children?: Entry[] }>({ children: entries }).sum(
    ({ weight }) => weight ?? 0,
  );
  const layout = treemap<typeof root.data>().tile(treemapSquarify.ratio(1));
  const nodes = layout.size([box.width / STRETCH, box.height])(root).children ?? [];
  return nodes.flatMap(({ x0, x1, y0, y1 }, index): MapTile[] => {
    const { weight: _, ...entry } = entries[index];
    const [left, top, width, height] = [box.left + x0 * STRETCH, box.top + y0, (x1 - x0) * STRETCH, y1 - y0];
    const tile = { ...entry, left, top, width, height };
    if (entry.kind !== "folder" || width * height < LEAST_FRAME || height < 3 * FRAME_STRIP) return [tile];
    const inside = {
      left: left + FRAME_MARGIN,
      top: top + FRAME_STRIP,
      width: width - 2 * FRAME_MARGIN,
      height: height - FRAME_STRIP - FRAME_MARGIN,
    };
    return [{ ...tile, kind: "frame" }, ...tilesOf(entry.files, inside)];
  });
}

/** The deepest folder that holds all the files; the empty string for the root. */
export function commonFolderOf(files: Files): string {
  let folder = folderOf(files[0]?.path ?? "");
  for (const { path } of files) while (folder && !path.startsWith(`${folder}/`)) folder = folderOf(folder);
  return folder;
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** The files and folders directly in the common folder, longest first. A chain of lone folders is one entry. */
function entriesOf(files: Files): Entry[] {
  const folder = commonFolderOf(files);
  const from = folder ? folder.length + 1 : 0;
  const children = Map.groupBy(files, ({ path }) => path.slice(from).split("/", 1)[0]);
  const entries = [...children.values()].map((own): Entry => {
    const kind = own[0].path.includes("/", from) ? "folder" : "file";
    const path = kind === "folder" ? commonFolderOf(own) : own[0].path;
    const weight = own.reduce((sum, file) => sum + Math.max(1, file.lines), 0);
    return { kind, path, name: path.slice(from), files: own, weight };
  });
  return entries.sort((a, b) => b.weight - a.weight);
}

/** As many entries as get a tile of the least size, and one more for the rest. */
function fitting(entries: Entry[], area: number, folder: string): Entry[] {
  let [count, weight] = [0, 0];
  const total = entries.reduce((sum, entry) => sum + entry.weight, 0);
  for (const entry of entries) {
    const drawn = Math.min(total, (weight + entry.weight) * (1 + MOST_REST));
    if (count > 0 && (area * entry.weight) / drawn < LEAST_TILE) break;
    [count, weight] = [count + 1, weight + entry.weight];
  }
  const rest = entries.slice(count);
  if (rest.length === 0) return entries;
  // The last tile fills what is left of a row, so it needs more than the least size to be no sliver.
  const least = Math.min(1, (1.5 * LEAST_TILE) / area) * weight;
  const restWeight = Math.max(least, Math.min(total - weight, MOST_REST * weight));
  const files = rest.flatMap((entry) => entry.files);
  const last: Entry = rest.length === 1 ? rest[0] : { kind: "rest", path: folder, name: "", files, weight };
  return [...entries.slice(0, count), { ...last, weight: restWeight }];
}
