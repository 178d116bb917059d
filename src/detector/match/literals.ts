// Finds large struct literals that a helper builds already. Filled with other values, the two share no run of terms,
// so they are looked up by their fields.

import { DETECTION } from "../../../config/detection.ts";
import { addTo } from "../../base/arrays.ts";
import { COLUMNS, Column, Flag } from "../../code/statements.ts";
import type { Site } from "../../code/unit.ts";
import type { Corpus, Fragment } from "./corpus.ts";
import { restatesHelper } from "./features.ts";
import type { Match } from "./match.ts";
import { scorePair } from "./score.ts";
import { noteRead, Read, type Search } from "./search.ts";
import { blockOfRows } from "./statement-runs.ts";

const MOST_HELPERS = 4;
const known = new WeakMap<Corpus, Map<number, Fragment[]>>();

/** For each large literal in the function, its match with the helper that fits best, if that is worth reporting. */
export function literalsWithHelpers(search: Search, site: Site): Match[] {
  const { corpus, minScore } = search;
  return largeLiterals(site).flatMap(({ row, fields }) => {
    if (!search.budget.lasts(site)) return [];
    noteRead(search, Read.Places, site, fields);
    const helpers = helpersOf(corpus, fields)
      .filter((helper) => helper.site !== site)
      .slice(0, MOST_HELPERS);
    const span = helpers.length > 0 ? blockOfRows(site, row, row) : undefined;
    if (!span || span.flags & Flag.Allowed) return [];
    const matches = helpers.map((helper) => scorePair(search, { site, span }, helper));
    return matches
      .filter(({ score }) => score >= minScore)
      .sort((a, b) => b.score - a.score)
      .slice(0, 1);
  });
}

function helpersOf(corpus: Corpus, fields: number): Fragment[] {
  return (
    helpersIn(corpus)
      .get(fields)
      ?.slice(0, 2 * MOST_HELPERS) ?? []
  );
}

function helpersIn(corpus: Corpus): Map<number, Fragment[]> {
  let helpers = known.get(corpus);
  if (helpers) return helpers;
  helpers = new Map();
  for (const site of corpus.sites) {
    for (const { row, fields } of largeLiterals(site)) {
      const helper = { site, span: blockOfRows(site, row, row) };
      if (restatesHelper(helper) && !(helper.span.flags & Flag.Allowed)) addTo(helpers, fields, helper);
    }
  }
  known.set(corpus, helpers);
  return helpers;
}

/** `fields` is a key for the names of the fields, in any order. */
export function largeLiterals({ file, unit }: Site): { row: number; fields: number }[] {
  const { statements: table, words } = file.syntax;
  const literals = [];
  for (let row = unit.firstStatement; row < unit.endStatement; row++) {
    if (!(table[row * COLUMNS + Column.Flags] & Flag.Literal)) continue;
    let fields = 0;
    let next = row + 1;
    do fields = (fields + words[table[next++ * COLUMNS + Column.From]]) | 0;
    while (next < unit.endStatement && !(table[next * COLUMNS + Column.Flags] & Flag.First));
    if (next - row > DETECTION.literalFields) literals.push({ row, fields });
  }
  return literals;
}
