// The text form of a scan: a ranked list for a person.

import { printable } from "../base/text.ts";
import type { Findings, Group } from "../code/findings.ts";
import { linesSaved } from "./savings.ts";
import { isWithin } from "./scope.ts";
import { padded, type Style, styleFor } from "./style.ts";
import { amount, headlineOf, likenessOf, locationOf, titleOf, withCommas } from "./wording.ts";

export interface SummaryOptions {
  colour: boolean;
  /** List every group and every place. */
  all: boolean;
  /** How many groups to list, whatever `all` says. */
  limit?: number;
  /** What the scan was narrowed to. Places there are listed before others. */
  paths: string[];
  /** How many groups the filter model left out. */
  dropped: number;
  /** The words that follow `precedent show ID` to reach the same project. */
  showSuffix: string;
}

const LISTED_GROUPS = 20;
const LISTED_PLACES = 4;

export function renderSummary(findings: Findings, options: SummaryOptions): string {
  const style = styleFor(options.colour);
  const { groups } = findings;
  const listed = groups.slice(0, options.limit ?? (options.all ? undefined : LISTED_GROUPS));
  const rankWidth = String(listed.length).length;
  const items = listed.map((group, index) => itemOf(group, `${index + 1}.`.padStart(rankWidth + 1), options, style));

  // The totals come last, where a terminal leaves them in view.
  const forTheRest = options.limit === undefined ? "add --all" : "raise --limit";
  const hints = [
    listed.length < groups.length && `These are the first ${listed.length}; ${forTheRest} for the rest.`,
    options.dropped > 0 && `The filter model left out ${amount(options.dropped, "group")}; add --no-filter for all.`,
    groups.length > 0 && `To compare a group's places: precedent show ${groups[0].id}${options.showSuffix}`,
  ].filter((hint) => hint !== false);
  const footer = [style.strong(headlineOf(groups, findings.files, options.paths)), ...hints.map(style.faint)];
  return `${[...items, footer.join("\n")].join("\n\n")}\n`;
}

function itemOf(group: Group, rank: string, options: SummaryOptions, style: Style): string {
  const [copy, original, ...rest] = group.places;
  const asked = rest.filter((place) => isWithin(place.path, options.paths));
  const ordered = [...new Set([copy, original, ...asked, ...rest])];
  const places = options.all ? ordered : ordered.slice(0, LISTED_PLACES);
  const width = Math.max(...places.map((place) => Bun.stringWidth(locationOf(place))));
  const saving = `saves ${amount(linesSaved([group]), "line")}`;
  const about = ordered.length > 2 ? "first two: " : "";
  const lines = [
    `${rank} ${style.id(group.id)}  ${style.gain(saving)} · ${amount(ordered.length, "place")} · ${about}${likenessOf(group)}`,
    ...places.map((place) => `${padded(style.path(locationOf(place)), width)}  ${titleOf(place)}`),
    places.length < ordered.length && style.faint(`and ${withCommas(ordered.length - places.length)} more`),
    group.difference && style.faint(printable(group.difference)),
    `→ ${printable(group.advice)}`,
  ];
  return lines.filter(Boolean).join(`\n${" ".repeat(rank.length + 1)}`);
}
