// Lays the project's files out as tiles: each as large as the file is long, and gathered by folder.

import { type HierarchyRectangularNode, stratify, treemap } from "d3-hierarchy";
import type { Findings } from "../code/findings.ts";

export interface MapTile {
  path: string;
  lines: number;
  /** A folder is a tile only where it has room for a strip with its name. */
  kind: "file" | "folder";
  /** Left, top, width and height, in percent of the map. */
  box: number[];
}

type File = Findings["files"][number];
/** A folder has no data. */
type Node = HierarchyRectangularNode<File | null>;

/** In pixels, about as the page shows it. */
const WIDTH = 1400;
const HEIGHT = 210;
const LABEL_HEIGHT = 15;

export function tilesOf(files: File[]): MapTile[] {
  if (files.length === 0) return [];
  // To d3, a backslash escapes a slash.
  const tree = stratify<File | null>()
    .path((file) => file?.path.replaceAll("\\", "_") ?? "")(files)
    .sum((file) => file?.lines ?? 0)
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const root = treemap<File | null>()
    .size([WIDTH, HEIGHT])
    .paddingInner((node) => (node.depth === 0 ? 3 : 0))
    .paddingLeft((node) => (isLabelled(node) ? 2 : 0))
    .paddingTop((node) => (isLabelled(node) ? LABEL_HEIGHT : 0))
    .paddingRight((node) => (isLabelled(node) ? 2 : 0))(tree);
  const percent = (share: number): number => Math.round(share * 100_000) / 1000;
  return root
    .descendants()
    .filter((node) => node.data || isLabelled(node))
    .map((node) => ({
      path: pathOf(node),
      lines: node.value ?? 0,
      kind: node.data ? "file" : "folder",
      box: [node.x0 / WIDTH, node.y0 / HEIGHT, (node.x1 - node.x0) / WIDTH, (node.y1 - node.y0) / HEIGHT].map(percent),
    }));
}

/** A folder that holds nothing but one folder leaves the label to that one. */
function isLabelled({ depth, children, x0, x1, y0, y1 }: Node): boolean {
  if (depth === 0 || !children || (children.length === 1 && children[0].children)) return false;
  return x1 - x0 > 3 * LABEL_HEIGHT && y1 - y0 > 3 * LABEL_HEIGHT;
}

function pathOf(node: Node): string {
  return node.data?.path ?? pathOf((node.children as Node[])[0]).replace(/\/[^/]*$/, "");
}
