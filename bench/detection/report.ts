// The detection benchmark's tables, and its per-case details.

import { figure, table } from "../markdown.ts";
import { type Case, type MergedCase, SPLITS } from "./cases.ts";
import { isFound } from "./judge.ts";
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

export function renderReport(cases: Case[], outcomes: Outcome[], tools: Tool[], labelled: Labelled): string {
  const splits = SPLITS.filter((split) => cases.some((one) => one.split === split));
  const scopes = splits.map((split) => ({ title: `The ${split} projects`, splits: [split] }));
  if (splits.length > 1) scopes.push({ title: "All projects", splits });
  return scopes
    .map((scope) => {
      const within = outcomes.filter((outcome) => scope.splits.includes(outcome.case.split));
      const count = cases.filter((one) => scope.splits.includes(one.split)).length;
      return [`#### ${scope.title}`, ...renderScope(within, count, tools, labelled)].join("\n\n");
    })
    .join("\n\n");
}

/** The cases on which a tool failed, missed a merged duplicate, or raised alarms on a commit. */
export function detailsOf(outcomes: Outcome[]): object[] {
  return outcomes.flatMap((outcome) => {
    const { tool, case: one, alarms, failure } = outcome;
    const isPlain = one.list === "merged" ? found(outcome) : alarms.length === 0;
    if (isPlain && !failure) return [];
    const result = failure ? "failure" : one.list === "merged" ? "miss" : "alarms";
    return [{ tool: tool.name, result, ...one, alarms, failure }];
  });
}

function renderScope(outcomes: Outcome[], cases: number, tools: Tool[], labelled: Labelled): string[] {
  const rows = tools.map((tool) => ({ title: tool.title, own: outcomes.filter((outcome) => outcome.tool === tool) }));
  const peers = outcomes.filter(({ tool }) => tool.rule === "lenient");
  const anyPeer = { title: "Any of the peers", own: peers };
  const hasSeveralPeers = new Set(peers.map(({ tool }) => tool)).size > 1;

  const summary = rows.map(({ title, own }) => {
    const { worth, of } = worthShowing(own, labelled);
    return [title, recall(own), spokenOn(own), itemRate(own), share(worth, of)];
  });
  if (hasSeveralPeers) summary.push([anyPeer.title, recall(peers), "", "", ""]);
  const header = [
    "Tool",
    "Merged duplicates found",
    "Refactoring commits it speaks on",
    "Items per 1,000 added lines",
    "Items worth showing",
  ];
  const parts = [table(header, summary)];

  if (outcomes.some((outcome) => outcome.case.list === "merged")) {
    const byKind = (hasSeveralPeers ? [...rows, anyPeer] : rows).map(({ title, own }) => [
      title,
      ...Object.values(SLICES).map((slice) => recall(own, slice)),
    ]);
    parts.push(table(["Found, by unit and kind", ...Object.keys(SLICES)], byKind));
  }
  for (const { title, own } of rows) {
    const failed = own.filter((outcome) => outcome.failure).length;
    if (failed > 0) parts.push(`${title} failed on ${failed} cases: each is a miss, or a commit left out.`);
    if (own.length < cases) parts.push(`${title} was run on only ${own.length} of the ${cases} cases.`);
  }
  return parts;
}

function found({ tool, case: one, alarms }: Outcome): boolean {
  return one.list === "merged" && isFound(one, alarms, tool.rule);
}

/** A case that has several tools' outcomes counts once, and is found if any of them found it. */
function recall(outcomes: Outcome[], slice: (one: MergedCase) => boolean = () => true): string {
  const merged = outcomes.filter(({ case: one }) => one.list === "merged" && slice(one));
  const cases = (some: Outcome[]): number => new Set(some.map((outcome) => outcome.case.id)).size;
  return share(cases(merged.filter(found)), cases(merged));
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
