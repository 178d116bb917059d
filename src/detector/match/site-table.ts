// A file's sites, with all that a pass over the whole corpus reads of them in one array. The units themselves lie
// scattered in memory, and visiting each would be a third of a check's time.

import { sitesOf } from "../../code/sites.ts";
import type { Site, SourceFile, Unit } from "../../code/unit.ts";

/** A row's numbers. `Keys` is where the site's whole keys start, and the next row's is where they end. */
export const Cell = { Keys: 0, From: 1, Body: 2, To: 3, Word: 4, IsTestCase: 5 } as const;
export const ROW = 6;

export interface SiteTable {
  file: SourceFile;
  /** Those that can be findings. */
  sites: Site[];
  /** A row for each, the end of the last one's keys, and then the keys. */
  numbers: Int32Array;
}

const tables = new WeakMap<SourceFile, SiteTable>();

/** But for the files that are `allowed`. */
export function tablesOf(files: SourceFile[], allowed: string[]): SiteTable[] {
  const paths = new Set(allowed);
  return files.filter(({ path }) => !paths.has(path)).map((file) => tables.getOrInsertComputed(file, tableOf));
}

export function sitesIn(all: SiteTable[]): Site[] {
  return ([] as Site[]).concat(...all.map(({ sites }) => sites));
}

/** In this order: the words of its name; its name, whatever their order; its terms, whatever the locals are called. */
export function wholeKeysOf({ nameWords, shape }: Unit): number[] {
  const keys: number[] = [];
  let name = 1;
  for (const word of nameWords) {
    keys.push(word);
    name = (name + word) | 0;
  }
  keys.push(name, shape);
  return keys;
}

function tableOf(file: SourceFile): SiteTable {
  const sites = sitesOf(file).filter(({ unit }) => unit.kind !== "stray" && !unit.isAllowed);
  const numbers = new Int32Array(sites.reduce((sum, { unit }) => sum + ROW + unit.nameWords.length + 2, 1));
  let end = ROW * sites.length + 1;
  let row = 0;
  for (const { unit } of sites) {
    numbers[row + Cell.Keys] = end;
    numbers[row + Cell.From] = unit.from;
    numbers[row + Cell.Body] = unit.body;
    numbers[row + Cell.To] = unit.to;
    numbers[row + Cell.Word] = unit.word;
    numbers[row + Cell.IsTestCase] = Number(unit.isTestCase);
    for (const key of wholeKeysOf(unit)) numbers[end++] = key;
    row += ROW;
  }
  numbers[row + Cell.Keys] = end;
  return { file, sites, numbers };
}
