// Reads the pairs that the score is fitted to, and works out their features with today's detector.

import { join } from "node:path";
import { UserError } from "../../src/base/errors.ts";
import { COLUMNS, Column } from "../../src/code/statements.ts";
import { buildCorpus, type Corpus, type Fragment, wholeOf } from "../../src/detector/match/corpus.ts";
import { FEATURE_NAMES, scorePair } from "../../src/detector/match/score.ts";
import { prepareSearch } from "../../src/detector/match/search.ts";
import { blockOfRows } from "../../src/detector/match/statement-runs.ts";
import { CodebaseReader, type Folders } from "../detection/codebases.ts";
import { readLines } from "../lines.ts";

export interface Pair {
  repo: string;
  commit: string;
  /** The copy and the original, each as `PATH@FROM-TO` in bytes: one line can hold several blocks. */
  places: string[];
  /** A label, or `merged` for a duplicate that its project later merged. */
  label: string;
  /** The labeller's guess at how many of nine reviewers would ask for the merge. */
  votes?: number;
}

export interface Measured extends Pair {
  /** In the order of FEATURE_NAMES. */
  features: number[];
}

export async function measurePairs(folders: Folders): Promise<Measured[]> {
  const pairs = readLines<Pair>(join(import.meta.dir, "pairs.jsonl"));
  const measured: Measured[] = [];
  for (const [repo, ofRepo] of Map.groupBy(pairs, ({ repo }) => repo)) {
    using reader = new CodebaseReader(repo, "rust", folders);
    for (const [commit, ofCommit] of Map.groupBy(ofRepo, ({ commit }) => commit)) {
      const { files, layout } = await reader.at(commit);
      const corpus = buildCorpus(files, layout);
      const fragments = ofCommit.map(({ places }) => places.map((place) => fragmentAt(corpus, place)));
      const search = prepareSearch(corpus, [...new Set(fragments.map(([copy]) => copy.site))], 0, 0);
      for (const [at, pair] of ofCommit.entries()) {
        const { features } = scorePair(search, fragments[at][0], fragments[at][1]);
        measured.push({ ...pair, features: FEATURE_NAMES.map((name) => features[name]) });
      }
    }
  }
  return measured;
}

function fragmentAt({ sites }: Corpus, place: string): Fragment {
  const cut = place.lastIndexOf("@");
  const [from, to] = place
    .slice(cut + 1)
    .split("-")
    .map(Number);
  const path = place.slice(0, cut);
  const site = sites.findLast(({ file, unit }) => file.path === path && unit.startByte <= from && to <= unit.endByte);
  if (!site) throw new UserError(`no unit holds ${place}`);
  const { unit, file } = site;
  if (unit.startByte === from && unit.endByte === to) return wholeOf(site);
  const rowWith = (column: number, byte: number): number => {
    for (let row = unit.firstStatement; row < unit.endStatement; row++)
      if (file.syntax.statements[row * COLUMNS + column] === byte) return row;
    throw new UserError(`${place} is no run of statements`);
  };
  return { site, span: blockOfRows(site, rowWith(Column.StartByte, from), rowWith(Column.EndByte, to)) };
}
