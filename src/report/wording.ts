// The phrases that every report uses for a place and for a group.

import { counted, printable } from "../base/text.ts";
import { type Findings, type Group, type Place, TYPE_NAMES } from "../code/findings.ts";
import { linesSaved, type Mergeable } from "./savings.ts";

/** Enough to tell apart far more groups than any project has. `show` takes any prefix. */
const SHORT_ID_LENGTH = 8;

export function shortId(group: Pick<Group, "id">): string {
  return group.id.slice(0, SHORT_ID_LENGTH);
}

/** `src/a.rs:3-9`, which terminals and editors turn into a link. */
export function locationOf(place: Place): string {
  return `${printable(place.path)}:${place.startLine}-${place.endLine}`;
}

/** Its name, with whatever else sets it apart. */
export function titleOf(place: Place): string {
  const tags = [place.isNew && "new", place.isTest && "test"].filter(Boolean).join(", ");
  return `${place.kind === "block" ? "block in " : ""}${printable(place.name)}${tags && ` (${tags})`}`;
}

export function likenessOf(group: Pick<Group, "type" | "overlap" | "tokens">): string {
  return `${TYPE_NAMES[group.type]}, ${Math.round(group.overlap * 100)}% of ${group.tokens} tokens`;
}

/** Why the group was reported and what to do about it, as labels with their text. */
export function factsOf(group: Group): [label: string, text: string][] {
  const facts: [string, string | undefined][] = [
    ["Why", [`score ${group.score.toFixed(2)}`, ...group.reasons].join("; ")],
    ["Differs", group.difference],
    [
      "File",
      group.partOfCopiedFile ? `most of ${group.places[0].path} is a copy of ${group.places[1].path}` : undefined,
    ],
    ["Advice", group.advice],
  ];
  return facts.flatMap(([label, text]) => (text ? [[label, printable(text)]] : []));
}

/** The totals of a scan. */
export function headlineOf(groups: Mergeable[], files: Findings["files"]): string {
  if (files.length === 0) return "No source files to search. `precedent status` lists those that are left out.";
  const lines = files.reduce((sum, file) => sum + file.lines, 0);
  const searched = `${amount(files.length, "file")} (${amount(lines, "line")})`;
  if (groups.length === 0) return `No duplicates in ${searched}.`;
  const saving = amount(linesSaved(groups), "line");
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
