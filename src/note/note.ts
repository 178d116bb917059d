// The note: what an agent reads. Its format is a contract, and it stays short whatever was found.

import { LIMITS } from "../../config/limits.ts";
import { counted, printable } from "../base/text.ts";
import { type Group, type Place, TYPE_NAMES } from "../code/findings.ts";

export interface NoteOptions {
  /** Completes "N duplicates introduced …". */
  since: string;
  /** The command that lists everything. Left out, the note itself does. */
  listCommand?: string;
  closingLine?: string;
}

/** Whatever else is cut, one item always fits. */
const LONGEST_LINE = 260;

/** Empty when there is nothing to say. */
export function renderNote(groups: Group[], { since, listCommand, closingLine }: NoteOptions): string {
  if (groups.length === 0) return "";
  const items = listCommand === undefined ? groups.map((group) => [group]) : itemsOf(groups);
  const heading = `precedent: ${counted(items.length, "duplicate")} introduced ${printable(since)}\n`;
  const closing = closingLine ? `${closingLine}\n` : "";
  if (listCommand === undefined) {
    return (
      heading +
      groups.map((group, index) => block(index, [...groupLines(group, Infinity), `id ${group.id}`], Infinity)).join("")
    );
  }
  const rest = (shown: number): string =>
    shown < items.length ? `… and ${items.length - shown} more: \`${printable(listCommand)}\` lists them all\n` : "";
  let body = "";
  let shown = 0;
  for (const item of items) {
    const lines = item.length > 1 ? fileLines(item, listCommand) : groupLines(item[0], LIMITS.placesPerItem);
    const fits = (text: string): boolean =>
      (heading + body + text + rest(shown + 1) + closing).length < LIMITS.noteCharacters;
    let text = block(shown, lines, Infinity);
    for (let width = LONGEST_LINE; shown === 0 && !fits(text) && width > 0; width -= 40)
      text = block(shown, lines, width);
    if (!fits(text)) break;
    body += text;
    shown++;
  }
  return heading + body + rest(shown) + closing;
}

/** One item for each group, but only one for all the groups of a copied file. */
function itemsOf(groups: Group[]): Group[][] {
  const keyOf = (group: Group): unknown =>
    group.partOfCopiedFile ? `${group.places[0].path}\0${group.places[1].path}` : group;
  return [...Map.groupBy(groups, keyOf).values()];
}

function block(index: number, lines: string[], width: number): string {
  const fitted = lines
    .map(printable)
    .map((line) => (line.length > width ? `${line.slice(0, width).toWellFormed()}…` : line));
  return `${index + 1}. ${fitted.join("\n   ")}\n`;
}

function groupLines(group: Group, mostPlaces: number): string[] {
  const [copy, ...others] = group.places;
  const lines = [
    placeText(copy),
    ...others.slice(0, mostPlaces).map((place) => `≈ ${placeText(place)} (${traitsOf(place)})`),
  ];
  if (others.length > mostPlaces) lines.push(`… and ${counted(others.length - mostPlaces, "more place")}`);
  lines.push(
    `overlap ${Math.round(100 * group.overlap)}% of ${group.tokens} tokens · type-${group.type} (${TYPE_NAMES[group.type]})`,
  );
  if (group.difference) lines.push(`differs: ${group.difference}`);
  return [...lines, `→ ${group.advice}`];
}

function fileLines(groups: Group[], listCommand: string): string[] {
  const [copy, original] = groups[0].places;
  return [
    `${copy.path} (the whole file)`,
    `≈ ${original.path}`,
    `${groups.length} of its items stand there too: \`${listCommand}\` lists them`,
    "→ use the existing file, or move what both need into one shared module",
  ];
}

function placeText({ path, startLine, endLine, name }: Place): string {
  return `${path}:${startLine}-${endLine} \`${name}\``;
}

function traitsOf(place: Place): string {
  const traits = [
    place.kind === "block" ? "block" : place.visibility,
    place.package,
    place.isTest && "test",
    place.isNew && "also new",
  ];
  return traits.filter(Boolean).join(", ");
}
