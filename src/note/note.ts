// The note: what an agent reads. Its format is a contract, and it stays short whatever was found.

import { LIMITS } from "../../config/limits.ts";
import { codeSpan, counted, printable, shortened } from "../base/text.ts";
import { type Group, type Place, TYPE_NAMES } from "../code/findings.ts";

export interface NoteOptions {
  /** Completes "N duplicates introduced …". */
  since: string;
  /** The command that lists everything. Left out, the note itself does. */
  listCommand?: string;
  closingLine?: string;
}

/** With lines cut at this length, one item always fits. */
const LONGEST_LINE = 200;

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
  const command = codeSpan(printable(listCommand));
  const noteOf = (blocks: string[], isAllFull: boolean): string => {
    const left = items.length - blocks.length;
    const last = left > 0 ? `… and ${left} more: ${command} lists them all\n` : `${command} gives each in full\n`;
    return heading + blocks.join("") + (left > 0 || !isAllFull ? last : "") + closing;
  };
  const fits = (blocks: string[], isAllFull: boolean): boolean =>
    noteOf(blocks, isAllFull).length < LIMITS.noteCharacters;

  // What the note leaves out is never told, so each item gets one line before any gets its full form.
  let blocks: string[] = [];
  for (const [index, item] of items.entries()) {
    const line = block(index, [shortLine(item)], LONGEST_LINE);
    if (!fits([...blocks, line], false)) break;
    blocks.push(line);
  }
  if (blocks.length < items.length) return noteOf(blocks, false);
  let fullCount = 0;
  for (const [index, item] of items.entries()) {
    const forms =
      item.length > 1 ? [fileLines(item, command)] : [LIMITS.placesPerItem, 1].map((most) => groupLines(item[0], most));
    const texts = forms.map((lines) => block(index, lines, Infinity));
    // A lone item is better cut at the ends of its lines than left at one line.
    if (items.length === 1) texts.push(block(index, forms[forms.length - 1], LONGEST_LINE));
    const text = texts.find((each) => fits(blocks.with(index, each), fullCount + 1 === items.length));
    if (text === undefined) continue;
    blocks = blocks.with(index, text);
    fullCount++;
  }
  return noteOf(blocks, fullCount === items.length);
}

/** One item for each group, but only one for all the groups of a copied file. */
function itemsOf(groups: Group[]): Group[][] {
  const keyOf = (group: Group): unknown =>
    group.partOfCopiedFile ? `${group.places[0].path}\0${group.places[1].path}` : group;
  return [...Map.groupBy(groups, keyOf).values()];
}

function block(index: number, lines: string[], width: number): string {
  const fitted = lines.map(printable).map((line) => shortened(line, width));
  return `${index + 1}. ${fitted.join("\n   ")}\n`;
}

function shortLine(item: Group[]): string {
  const [{ places, action }] = item;
  const [copy, original] = places;
  if (item.length > 1) return `${copy.path} (the whole file) ≈ ${original.path}`;
  const [mine, theirs] = [copy, original].map((place) => ({ ...place, name: place.name.split(/::|\./).at(-1) ?? "" }));
  const other = mine.name === theirs.name ? linesText(theirs) : placeText(theirs);
  return `${placeText(mine)} ≈ ${other} → ${action}`;
}

function groupLines(group: Group, mostPlaces: number): string[] {
  const [copy, ...others] = group.places;
  const [kept, ...further] = others.slice(0, mostPlaces).map((place) => `≈ ${placeText(place)} (${traitsOf(place)})`);
  const { signature, doc } = others[0];
  // The reader has just written the same signature, unless the two differ or the copy is a block.
  const isKnown = copy.kind !== "block" && (group.action === "replace" || (group.type < 3 && !group.difference));
  const heading =
    signature === undefined || isKnown ? [] : [`  ${codeSpan(signature)}`, ...(doc ? [`  doc: ${doc}`] : [])];
  const lines = [placeText(copy), kept, ...heading, ...further];
  if (others.length > mostPlaces) lines.push(`… and ${counted(others.length - mostPlaces, "more place")}`);
  lines.push(
    `overlap ${Math.round(100 * group.overlap)}% of ${group.tokens} tokens · type-${group.type} (${TYPE_NAMES[group.type]})`,
  );
  if (group.difference) lines.push(`differs: ${group.difference}`);
  return [...lines, `→ ${group.advice}`];
}

function fileLines(groups: Group[], command: string): string[] {
  const [copy, original] = groups[0].places;
  const edited = groups.filter(({ type }) => type > 2).length;
  const advice = "use the existing file, or move what both need into one shared module";
  return [
    `${copy.path} (the whole file)`,
    `≈ ${original.path}`,
    `${groups.length} of its items stand there too${edited > 0 ? `, ${edited} of them with edits` : ""}: ${command} lists them`,
    `→ ${groups.every(({ action }) => action === "replace") ? advice : "move what both need into one shared module, and keep what differs"}`,
  ];
}

function linesText({ path, startLine, endLine }: Place): string {
  return `${path}:${startLine}-${endLine}`;
}

export function placeText(place: Place): string {
  return `${linesText(place)} \`${place.name}\``;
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
