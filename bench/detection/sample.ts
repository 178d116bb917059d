// Draws alarms for blind labelling, and turns their labels into the worth-showing share.

import { join } from "node:path";
import { byText } from "../../src/base/arrays.ts";
import { toLines } from "../../src/labels/records.ts";
import { readLines } from "../lines.ts";
import { type Case, GROUND_TRUTH, type Span } from "./cases.ts";
import type { Change } from "./changes.ts";
import type { Outcome } from "./replay.ts";

const POINTERS = join(GROUND_TRUTH, "alarms.jsonl");
const LABELS = join(GROUND_TRUTH, "alarm-labels.jsonl");
const MOST_PER_COMMIT = 2;
/** Lines shown above and below a place. */
const CONTEXT = 8;

export interface Pointer {
  /** Depends on the commit and the two places alone, so a label serves every tool that raises the same pair. */
  id: string;
  tool: string;
  language: string;
  repo: string;
  commit: string;
  places: { path: string; start_line: number; end_line: number }[];
}

export interface Label {
  pair: string;
  run?: string;
  label: string;
}

export interface Labelled {
  pointers: Pointer[];
  labels: Label[];
}

/** Labellers drift, so tools compare fairly only within the `runs` that saw them mixed. */
export function loadLabelled(runs?: string[]): Labelled {
  const labels = readLines<Label>(LABELS).filter(({ run = "" }) => runs?.includes(run) ?? true);
  return { pointers: readLines(POINTERS), labels };
}

/**
 * Up to `count` for each tool and language. Ordered by a seeded hash of each alarm, so the order tells nothing of the
 * tool, and a small change to a tool changes little of the sample.
 */
export function drawAlarms(outcomes: Outcome[], count: number, seed: number): Pointer[] {
  const rank = ({ id }: Pointer): string => Bun.SHA256.hash(`${seed}:${id}`, "hex");
  const shuffled = (pointers: Pointer[]): Pointer[] => pointers.toSorted((a, b) => byText(rank(a), rank(b)));
  const allowed = outcomes.flatMap((outcome) => shuffled(pointersOf(outcome)).slice(0, MOST_PER_COMMIT));
  return shuffled([...Map.groupBy(allowed, drawOf).values()].flatMap((own) => shuffled(own).slice(0, count)));
}

/** Replaces the earlier draws of these tools in these languages, and writes the sample to `file`. */
export async function saveDraw(
  drawn: Pointer[],
  file: string,
  cases: Case[],
  read: (one: Case) => Change,
): Promise<void> {
  await Bun.write(file, toLines(sampleOf(drawn, cases, read)));
  const replaced = new Set(drawn.map(drawOf));
  await Bun.write(
    POINTERS,
    toLines([...loadLabelled().pointers.filter((old) => !replaced.has(drawOf(old))), ...drawn]),
  );
}

/** Each pair once, with its code and the lines around it, and with nothing that tells who raised it. */
export function sampleOf(drawn: Pointer[], cases: Case[], read: (one: Case) => Change): object[] {
  const pairs = new Map<string, object | undefined>(drawn.map(({ id }) => [id, undefined]));
  for (const one of cases) {
    const own = drawn.filter(({ commit }) => one.list === "ordinary" && one.commit === commit);
    const files = own.length > 0 ? read(one).after : undefined;
    for (const { id, language, repo, commit, places } of own) {
      const withText = places.map((place) => {
        const lines = (files?.get(place.path) ?? "").split(/\r?\n/);
        const part = (from: number, to: number): string => lines.slice(Math.max(0, from), to).join("\n");
        const [from, to] = [place.start_line - 1, place.end_line];
        return { ...place, above: part(from - CONTEXT, from), text: part(from, to), below: part(to, to + CONTEXT) };
      });
      pairs.set(id, { id, group: id, language, repo, commit, places: withText });
    }
  }
  return [...pairs.values()].filter((pair) => pair !== undefined);
}

function drawOf({ tool, language }: Pointer): string {
  return `${tool} ${language}`;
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

function pointersOf({ tool, case: { list, language, repo, commit }, alarms }: Outcome): Pointer[] {
  if (list !== "ordinary") return [];
  const pointers = alarms.map((alarm) => {
    const places = alarm.places
      .slice(0, 2)
      .map(({ path, start, end }: Span) => ({ path, start_line: start, end_line: end }));
    const key = [commit, ...places.map((place) => JSON.stringify(place)).sort()].join();
    return { id: Bun.SHA256.hash(key, "hex").slice(0, 12), tool: tool.name, language, repo, commit, places };
  });
  return [...new Map(pointers.map((pointer) => [pointer.id, pointer])).values()];
}
