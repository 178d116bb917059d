// Finds, for the sites of a corpus, those of an earlier one that no search could tell from them.

import { hashWide } from "../../base/hash.ts";
import { keysOf } from "../../code/bags.ts";
import { COLUMNS, Column } from "../../code/statements.ts";
import type { Site } from "../../code/unit.ts";

export const NO_TWIN = -1;

/**
 * For each of `sites`, an index into `earlier`. Twins have the same path and keep their order, since that breaks ties.
 * An unchanged file is the same object in both.
 */
export function twinsOf(sites: Site[], earlier: Site[]): Int32Array {
  const twins = new Int32Array(sites.length).fill(NO_TWIN);
  const oldRanges = rangesByPath(earlier);
  for (const [path, { from, to }] of rangesByPath(sites)) {
    const old = oldRanges.get(path);
    if (!old) continue;
    if (sites[from].file === earlier[old.from].file) {
      for (let index = from; index < to; index++) twins[index] = old.from + index - from;
      continue;
    }
    const indexes = Array.from({ length: old.to - old.from }, (_, at) => old.from + at);
    const byStamp = Map.groupBy(indexes, (index) => stampOf(earlier[index]));
    for (let index = from, last = NO_TWIN; index < to; index++) {
      twins[index] = byStamp.get(stampOf(sites[index]))?.find((each) => each > last) ?? NO_TWIN;
      last = Math.max(last, twins[index]);
    }
  }
  return twins;
}

function rangesByPath(sites: Site[]): Map<string, { from: number; to: number }> {
  const ranges = new Map<string, { from: number; to: number }>();
  for (let from = 0, to = 1; from < sites.length; to++) {
    if (to < sites.length && sites[to].file === sites[from].file) continue;
    ranges.set(sites[from].file.path, { from, to });
    from = to;
  }
  return ranges;
}

/** Stands for all that the parser made of the unit, wherever in its file it is. */
function stampOf({ file: { syntax }, unit }: Site): number {
  const { from, to, startByte, startLine } = unit;
  const rows = syntax.statements.slice(unit.firstStatement * COLUMNS, unit.endStatement * COLUMNS);
  for (let at = 0; at < rows.length; at += COLUMNS) {
    rows[at + Column.From] -= from;
    rows[at + Column.To] -= from;
    rows[at + Column.StartByte] -= startByte;
    rows[at + Column.EndByte] -= startByte;
    rows[at + Column.StartLine] -= startLine;
    rows[at + Column.EndLine] -= startLine;
  }
  const facts = [unit.kind, unit.name, unit.owner, unit.contract, unit.within, unit.isMethod, unit.isTestCase];
  const text = Buffer.from(JSON.stringify([facts, unit.word, unit.hash, unit.body - from, syntax.allows.length > 0]));
  const terms = [syntax.words, syntax.kinds, syntax.details].map((each) => each.subarray(from, to));
  const source = syntax.source.subarray(startByte, unit.endByte);
  const keys = keysOf(syntax, syntax.units.indexOf(unit));
  return hashWide(Bun.concatArrayBuffers([text, rows, source, keys, ...terms], Infinity, true));
}
