// The text form of one group: why it was reported, and its places compared.

import type { Findings, Group, Place } from "../code/findings.ts";
import { linesOf } from "./listing.ts";
import { linesSaved } from "./savings.ts";
import { type Listing, type Screen, sideBySide } from "./side-by-side.ts";
import { styleFor } from "./style.ts";
import { amount, factsOf, likenessOf, locationOf, shortId, titleOf } from "./wording.ts";

export interface DetailOptions extends Screen {
  /** Compare every place, however many there are. */
  all: boolean;
}

const COMPARED_PLACES = 3;

/** Each copy stands on the left of the place that is easiest to reuse. */
export function renderDetail(findings: Findings, group: Group, options: DetailOptions): string {
  const style = styleFor(options.colour);
  const listingOf = (place: Place): Listing => ({ place, lines: linesOf(findings.textOf(place)) });
  const entryOf = (place: Place): string => `  ${style.path(locationOf(place))}  ${titleOf(place)}`;
  const original = listingOf(group.places[1]);
  const copies = group.places.filter((place) => place !== original.place).map(listingOf);
  // Copies with one text would make the same comparison over and over.
  const variants = [...Map.groupBy(copies, ({ lines }) => lines.join("\n")).values()];
  const compared = options.all ? variants : variants.slice(0, COMPARED_PLACES);
  const left = variants.slice(compared.length).flat();

  const saving = `merging saves about ${amount(linesSaved([group]), "line")}`;
  const sections = [
    [
      `${style.id(shortId(group))}  ${style.strong(likenessOf(group))} · ${amount(group.places.length, "place")} · ${saving}`,
      ...factsOf(group).map(([label, text]) => `${style.faint(label.padEnd(8))} ${text}`),
    ],
    ...compared.map(([first, ...same]) => [
      ...sideBySide(first, original, options),
      ...(same.length > 0 ? ["", `With the same text as ${locationOf(first.place)}:`] : []),
      ...same.map(({ place }) => entryOf(place)),
    ]),
  ];
  if (left.length > 0) {
    sections.push([
      `${amount(left.length, "more place")}; add --all to compare:`,
      ...left.map(({ place }) => entryOf(place)),
    ]);
  }
  return `${sections.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
