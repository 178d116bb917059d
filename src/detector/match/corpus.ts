// The code that a search runs over.

import { remembered } from "../../base/arrays.ts";
import { sitesOf } from "../../code/sites.ts";
import type { Site, SourceFile, Span } from "../../code/unit.ts";
import type { Layout } from "../../languages/language.ts";
import { type SiteTable, sitesIn, tablesOf } from "./site-table.ts";
import { Weights } from "./weights.ts";

export interface Corpus {
  layout: Layout;
  files: SourceFile[];
  /** The paths of those that a comment in another file keeps whole. */
  allowedFiles: string[];
  /** One for each of the other files. */
  tables: SiteTable[];
  /** The units that can be findings, in the order of the tables. */
  sites: Site[];
  weights: Weights;
}

/** A whole unit, or a block inside a function. */
export interface Fragment {
  site: Site;
  /** For a whole unit, the unit itself. */
  span: Span;
}

export function wholeOf(site: Site): Fragment {
  return { site, span: site.unit };
}

export function isWhole({ site, span }: Fragment): boolean {
  return span === site.unit;
}

export function sizeOf(span: Span): number {
  return span.to - span.from;
}

/** The units that stand inside a type, as methods do in a class. */
export function membersOf({ file, unit: type }: Site): Site[] {
  return sitesOf(file).filter(({ unit }) => type.startByte < unit.startByte && unit.endByte <= type.endByte);
}

export function buildCorpus(files: SourceFile[], layout: Layout): Corpus {
  const allowedFiles = [...(layout.inheritedAllows?.().keys() ?? [])];
  const tables = tablesOf(files, allowedFiles);
  const weights = new Weights(files, tables);
  return { layout: remembering(layout), files, allowedFiles, tables, sites: sitesIn(tables), weights };
}

/** A group asks for one route several times. */
export function remembering(layout: Layout): Layout {
  const routesFrom = remembered((user: Site) => remembered((item: Site) => layout.route(user, item)));
  return { ...layout, route: (user, item) => routesFrom(user)(item) };
}
