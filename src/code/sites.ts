// One Site object for each unit of a file, so that sites can be compared and used as keys.
// Units cannot: two files with the same contents share theirs.

import type { Site, SourceFile } from "./unit.ts";

const known = new WeakMap<SourceFile, Site[]>();

export function sitesOf(file: SourceFile): Site[] {
  let sites = known.get(file);
  if (!sites) {
    sites = file.syntax.units.map((unit) => ({ file, unit }));
    known.set(file, sites);
  }
  return sites;
}
