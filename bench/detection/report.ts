// The detection benchmark's tables, and its per-case details.

import { figure, table } from "../markdown.ts";
import { type Case, isMerge, type MergedCase, SPLITS } from "./cases.ts";
import { isFound, isNamed } from "./judge.ts";
import { BENCH_LANGUAGES } from "./languages.ts";
import type { Outcome } from "./replay.ts";
import { type Labelled, worthShowing } from "./sample.ts";
import type { Tool } from "./tools.ts";

const NOT_MEASURED = "not measured";

const SLICES: Record<string, (one: MergedCase) => boolean> = {
  Functions: (one) => one.unit === "function",
  Blocks: (one) => one.unit === "block",
  "Consts and types": (one) => one.unit === "item",
  Exact: (one) => one.kind === "exact",
  Renamed: (one) => one.kind === "renamed",
  Edited: (one) => one.kind === "near",
  Rewritten: (one) => one.kind === "rewritten",
  "In tests": (one) => one.in_tests,
};

/** The columns of recall. One that has no cases is left out. */
const RECALLS: Record<string, (one: Case) => boolean> = {
  "Merged duplicates found": isMerge,
  "of the first list": (one) => one.list === "merged",
  "of the harder list": (one) => one.list === "harder",
  "Re-inventions named, written from the need": (one) => one.list === "reinvented" && one.from === "need",
  "from the query": (one) => one.list === "reinvented" && one.from === "query",
};

export function renderReport(cases: Case[], outcomes: Outcome[], tools: Tool[], labelled: Labelled): string {
  const parts = [...Map.groupBy(cases, (one) => one.language)].flatMap(([language, own]) => {
    const splits = SPLITS.filter((split) => own.some((one) => one.split === split));
    const scopes = splits.map((split) => ({ title: `the ${split} projects`, splits: [split] }));
    if (splits.length > 1) scopes.push({ title: "all projects", splits });
    const able = tools.filter((tool) => tool.languages.includes(language));
    return scopes.flatMap((scope) => {
      const isWithin = (one: Case): boolean => one.language === language && scope.splits.includes(one.split);
      const within = outcomes.filter((outcome) => isWithin(outcome.case));
      const title = `#### ${BENCH_LANGUAGES[language].title}: ${scope.title}`;
      return [title, ...renderScope(within, own.filter(isWithin), able, labelled)];
    });
  });
  return parts.join("\n\n");
}

/** The cases on which a tool failed, missed a duplicate, or raised alarms on a commit. */
export function detailsOf(outcomes: Outcome[]): object[] {
  return outcomes.flatMap((outcome) => {
    const { tool, case: one, alarms, failure } = outcome;
    const hasDuplicate = isMerge(one) || one.list === "reinvented";
    const isPlain = hasDuplicate ? found(outcome) : alarms.length === 0;
    if (isPlain && !failure) return [];
    const result = failure ? "failure" : hasDuplicate ? "miss" : "alarms";
    return [{ tool: tool.name, result, ...one, alarms, failure }];
  });
}

function renderScope(outcomes: Outcome[], cases: Case[], tools: Tool[], labelled: Labelled): string[] {
  const rows = tools.map((tool) => ({ title: tool.title, own: outcomes.filter((outcome) => outcome.tool === tool) }));
  const peers = outcomes.filter(({ tool }) => tool.rule === "lenient");
  const anyPeer = { title: "Any of the peers", own: peers };
  const hasSeveralPeers = new Set(peers.map(({ tool }) => tool)).size > 1;

  const hasTwoLists = cases.some((one) => one.list === "harder") && cases.some((one) => one.list === "merged");
  const columns = Object.entries(RECALLS).filter(
    ([title, isIn]) => cases.some(isIn) && (hasTwoLists || !title.endsWith("list")),
  );
  const recalls = (own: Outcome[]): string[] => columns.map(([, isIn]) => recall(own, isIn));

  const summary = rows.map(({ title, own }) => {
    const { worth, of } = worthShowing(own, labelled);
    return [title, ...recalls(own), spokenOn(own), itemRate(own), share(worth, of)];
  });
  if (hasSeveralPeers) summary.push([anyPeer.title, ...recalls(peers), "", "", ""]);
  const header = [
    "Tool",
    ...columns.map(([title]) => title),
    "Refactoring commits it speaks on",
    "Items per 1,000 added lines",
    "Items worth showing",
  ];
  const parts = [table(header, summary)];

  if (cases.some(isMerge)) {
    const byKind = (hasSeveralPeers ? [...rows, anyPeer] : rows).map(({ title, own }) => [
      title,
      ...Object.values(SLICES).map((slice) => recall(own, (one) => isMerge(one) && slice(one))),
    ]);
    parts.push(table(["Found, by unit and kind", ...Object.keys(SLICES)], byKind));
  }
  for (const { title, own } of rows) {
    const failed = own.filter((outcome) => outcome.failure).length;
    if (failed > 0) parts.push(`${title} failed on ${failed} cases: each is a miss, or a commit left out.`);
    if (own.length < cases.length) parts.push(`${title} was run on only ${own.length} of the ${cases.length} cases.`);
  }
  return parts;
}

function found({ tool, case: one, alarms }: Outcome): boolean {
  if (one.list === "reinvented") return isNamed(one, alarms, tool.rule);
  return isMerge(one) && isFound(one, alarms, tool.rule);
}

/** A case that has several tools' outcomes counts once, and is found if any of them found it. */
function recall(outcomes: Outcome[], isIn: (one: Case) => boolean): string {
  const own = outcomes.filter((outcome) => isIn(outcome.case));
  const cases = (some: Outcome[]): number => new Set(some.map((outcome) => outcome.case.id)).size;
  return share(cases(own.filter(found)), cases(own));
}

function spokenOn(outcomes: Outcome[]): string {
  const quiet = outcomes.filter((outcome) => outcome.case.list === "quiet" && !outcome.failure);
  return quiet.length ? `${quiet.filter(({ alarms }) => alarms.length > 0).length} of ${quiet.length}` : NOT_MEASURED;
}

function itemRate(outcomes: Outcome[]): string {
  let items = 0;
  let lines = 0;
  for (const { case: one, alarms, failure } of outcomes) {
    if (one.list !== "ordinary" || failure) continue;
    items += alarms.length;
    lines += one.added_lines;
  }
  return lines ? figure((1000 * items) / lines, 1) : NOT_MEASURED;
}

function share(part: number, whole: number): string {
  return whole ? `${Math.round((100 * part) / whole)}% (${part}/${whole})` : NOT_MEASURED;
}
