// Draws alarms for blind labelling, and turns their labels into the worth-showing share.

import { join } from "node:path";
import { toLines } from "../../src/labels/records.ts";
import { readLines } from "../lines.ts";
import { type Case, type Change, GROUND_TRUTH, type Span } from "./cases.ts";
import type { Outcome } from "./replay.ts";

const POINTERS = join(GROUND_TRUTH, "alarms.jsonl");
const LABELS = join(GROUND_TRUTH, "alarm-labels.jsonl");
const MOST_PER_COMMIT = 2;

export interface Pointer {
  /** Depends on the commit and the two places alone, so a label serves every tool that raises the same pair. */
  id: string;
  tool: string;
  repo: string;
  commit: string;
  places: { path: string; start_line: number; end_line: number }[];
}

export interface Label {
  pair: string;
  label: string;
}

export interface Labelled {
  pointers: Pointer[];
  labels: Label[];
}

export function loadLabelled(): Labelled {
  return { pointers: readLines(POINTERS), labels: readLines(LABELS) };
}

/** Ordered by a seeded hash of each alarm, so a small change to the tool changes little of the sample. */
export function drawAlarms(outcomes: Outcome[], count: number, seed: number): Pointer[] {
  const rank = ({ id }: Pointer): string => Bun.SHA256.hash(`${seed}:${id}`, "hex");
  const shuffled = (pointers: Pointer[]): Pointer[] => pointers.toSorted((a, b) => (rank(a) < rank(b) ? -1 : 1));
  return shuffled(outcomes.flatMap((outcome) => shuffled(pointersOf(outcome)).slice(0, MOST_PER_COMMIT))).slice(
    0,
    count,
  );
}

/** Replaces the tool's earlier draw, and writes the code, without anything that names the tool, to `file`. */
export async function saveDraw(
  tool: string,
  drawn: Pointer[],
  file: string,
  cases: Case[],
  read: (one: Case) => Change,
): Promise<void> {
  const pairs = drawn.map(({ id, repo, commit, places }) => {
    const { after } = read(cases.find((one) => one.list === "ordinary" && one.commit === commit) as Case);
    const withText = places.map((place) => {
      const lines = (after.get(place.path) ?? "").split(/\r?\n/);
      return { ...place, text: lines.slice(place.start_line - 1, place.end_line).join("\n") };
    });
    return { id, group: id, repo, commit, places: withText };
  });
  await Bun.write(file, toLines(pairs));
  await Bun.write(POINTERS, toLines([...loadLabelled().pointers.filter((old) => old.tool !== tool), ...drawn]));
}

/** Of one tool's drawn and labelled alarms, counts only those that it still raises in `outcomes`. */
export function worthShowing(outcomes: Outcome[], { pointers, labels }: Labelled): { worth: number; of: number } {
  const raised = new Set(outcomes.flatMap(pointersOf).map(({ tool, id }) => `${tool}:${id}`));
  const byPair = Map.groupBy(labels, (label) => label.pair);
  const verdicts = pointers
    .filter(({ tool, id }) => raised.has(`${tool}:${id}`) && byPair.has(id))
    .map(({ id }) => byPair.get(id)?.some(({ label }) => label === "actionable"));
  return { worth: verdicts.filter(Boolean).length, of: verdicts.length };
}

function pointersOf({ tool, case: { list, repo, commit }, alarms }: Outcome): Pointer[] {
  if (list !== "ordinary") return [];
  const pointers = alarms.map((alarm) => {
    const places = alarm.places
      .slice(0, 2)
      .map(({ path, start, end }: Span) => ({ path, start_line: start, end_line: end }));
    const key = [commit, ...places.map((place) => JSON.stringify(place)).sort()].join();
    return { id: Bun.SHA256.hash(key, "hex").slice(0, 12), tool: tool.name, repo, commit, places };
  });
  return [...new Map(pointers.map((pointer) => [pointer.id, pointer])).values()];
}
