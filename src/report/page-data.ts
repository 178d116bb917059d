// What the HTML page is given: the findings with their code, and what the scan left out.

import { basename } from "node:path";
import type { Findings, Group, Place } from "../code/findings.ts";
import type { Order } from "./scope.ts";

export interface PagePlace extends Place {
  /** An index into `texts`. */
  text: number;
}

export interface PageGroup extends Group {
  places: PagePlace[];
}

export interface PageOptions {
  /** What the scan was narrowed to. */
  paths: string[];
  /** The order that the groups are in. */
  order?: Order;
  /** Each way in which the report is less than the whole, as a phrase. */
  limits: string[];
  /** What must follow `precedent show ID` to find a group again. */
  showSuffix: string;
}

export interface PageData extends PageOptions {
  /** The folder's name alone: a page gets passed around, and the rest of the path is nobody's business. */
  project: string;
  groups: PageGroup[];
  files: Findings["files"];
  /** The code of the places, each text once. */
  texts: string[];
}

export function pageDataOf(findings: Findings, { paths, order, limits, showSuffix }: PageOptions): PageData {
  const indexes = new Map<string, number>();
  const withText = (place: Place): PagePlace => {
    const text = findings.textOf(place);
    if (!indexes.has(text)) indexes.set(text, indexes.size);
    return { ...place, text: indexes.get(text) as number };
  };
  const groups = findings.groups.map((group) => ({ ...group, places: group.places.map(withText) }));
  const { root, files } = findings;
  return { project: basename(root), paths, order, limits, showSuffix, groups, files, texts: [...indexes.keys()] };
}
