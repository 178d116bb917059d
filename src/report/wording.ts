// The phrases that every report uses for a place and for a group.

import { counted, printable } from "../base/text.ts";
import {
  type Action,
  type Comparison,
  comparisonOf,
  type Findings,
  type Group,
  type Place,
  TYPE_NAMES,
} from "../code/findings.ts";
import { linesSaved, type Mergeable } from "./savings.ts";
import { isWithin } from "./scope.ts";

/** A label and its text. */
export type Fact = [label: string, text: string];

export const ACTION_NAMES: Record<Action, string> = {
  replace: "replace",
  extract: "extract a helper",
  compare: "compare first",
};

/** `src/a.rs:3-9`, which terminals and editors turn into a link. */
export function locationOf(place: Place): string {
  return `${printable(place.path)}:${place.startLine}-${place.endLine}`;
}

/** Its name, with whatever else sets it apart. */
export function titleOf(place: Place): string {
  const tags = [place.isNew && "new", place.isTest && "test"].filter(Boolean).join(", ");
  return `${place.kind === "block" ? "block in " : ""}${printable(place.name)}${tags && ` (${tags})`}`;
}

export function likenessOf({ type, overlap, tokens }: Pick<Comparison, "type" | "overlap" | "tokens">): string {
  return `${TYPE_NAMES[type]}, ${Math.round(overlap * 100)}% of ${tokens} tokens`;
}

/** All places but the one to keep. */
export function copiesOf<P extends Place>(group: { places: P[] }): P[] {
  return group.places.toSpliced(1, 1);
}

export function sizeOf(group: Group): string {
  return `${amount(group.places.length, "place")} · merging saves about ${amount(linesSaved([group]), "line")}`;
}

/** Why the group was reported. Its reasons are those of its first copy. */
export function groupFactsOf(group: Group): Fact[] {
  const [copy, kept] = group.places;
  const reasons = group.reasons.join("; ");
  const about = reasons && group.places.length > 2 ? `for the first copy, ${reasons}` : reasons;
  return known([
    ["Why", [`score ${group.score.toFixed(2)}`, about].filter(Boolean).join("; ")],
    ["File", group.partOfCopiedFile ? `most of ${copy.path} is a copy of ${kept.path}` : undefined],
  ]);
}

/** How one copy compares with the place to keep, and what to do about it. */
export function copyFactsOf(group: Group, copy: Place): Fact[] {
  const comparison = comparisonOf(group, copy);
  if (!comparison) return [];
  return known([
    ["Match", likenessOf(comparison)],
    ["Differs", comparison.difference],
    ["Action", ACTION_NAMES[comparison.action]],
    ["Advice", comparison.advice],
  ]);
}

function known(facts: [string, string | undefined][]): Fact[] {
  return facts.flatMap(([label, text]): Fact[] => (text ? [[label, printable(text)]] : []));
}

/** The totals of a scan. `files` are those in `paths`, and so is the saving that is named first. */
export function headlineOf(groups: Mergeable[], files: Findings["files"], paths: string[]): string {
  if (files.length === 0) return "No source files to search. `precedent status` lists those that are left out.";
  const lines = files.reduce((sum, file) => sum + file.lines, 0);
  const searched = `${amount(files.length, "file")} (${amount(lines, "line")})`;
  if (groups.length === 0) return `No duplicates in ${searched}.`;
  const here = linesSaved(groups, (path) => isWithin(path, paths));
  const elsewhere = isWithin("", paths) ? 0 : linesSaved(groups, (path) => !isWithin(path, paths));
  const saving = amount(here, "line") + (elsewhere > 0 ? ` there, and ${withCommas(elsewhere)} elsewhere` : "");
  return `${amount(groups.length, "group")} of duplicates in ${searched}. Merging would save about ${saving}.`;
}

/** 12,345. Intl would cost milliseconds to start. */
export function withCommas(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 line", "12,345 lines". */
export function amount(count: number, noun: string): string {
  return counted(count, noun).replace(/^\d+/, withCommas(count));
}
