// The text form of one group: why it was reported, and each copy compared with the place to keep.

import type { Findings, Group, Place } from "../code/findings.ts";
import { linesOf } from "./listing.ts";
import { type Listing, type Screen, sideBySide } from "./side-by-side.ts";
import { styleFor } from "./style.ts";
import { amount, copiesOf, copyFactsOf, type Fact, groupFactsOf, locationOf, sizeOf, titleOf } from "./wording.ts";

export interface DetailOptions extends Screen {
  /** Compare every place, however many there are. */
  all: boolean;
}

const COMPARED_PLACES = 3;

/** Each copy stands on the left of the place to keep. */
export function renderDetail(findings: Findings, group: Group, options: DetailOptions): string {
  const style = styleFor(options.colour);
  const listingOf = (place: Place): Listing => ({ place, lines: linesOf(findings.textOf(place)) });
  const entryOf = ({ place }: Listing): string => `  ${style.path(locationOf(place))}  ${titleOf(place)}`;
  const lineOf = ([label, text]: Fact): string => `${style.faint(label.padEnd(8))} ${text}`;
  const factsOf = ({ place }: Listing): string[] => copyFactsOf(group, place).map(lineOf);
  const kept = listingOf(group.places[1]);
  // Copies with one text would make the same comparison over and over.
  const variants = [...Map.groupBy(copiesOf(group).map(listingOf), ({ lines }) => lines.join("\n")).values()];
  const compared = options.all ? variants : variants.slice(0, COMPARED_PLACES);
  const left = variants.slice(compared.length).flat();

  const sections = [[`${style.id(group.id)}  ${style.strong(sizeOf(group))}`, ...groupFactsOf(group).map(lineOf)]];
  for (const [first, ...same] of compared) {
    sections.push(factsOf(first), sideBySide(first, kept, options));
    // The same text may need other advice where it stands.
    for (const alike of Map.groupBy(same, (copy) => factsOf(copy).join("\n")).values()) {
      const heading = `With the same text as ${locationOf(first.place)}`;
      const isAsFirst = factsOf(alike[0]).join("\n") === factsOf(first).join("\n");
      const entries = alike.map(entryOf);
      sections.push(
        isAsFirst
          ? [`${heading}, and the same advice:`, ...entries]
          : [`${heading}:`, ...entries, ...factsOf(alike[0])],
      );
    }
  }
  if (left.length > 0)
    sections.push([`${amount(left.length, "more place")}; add --all to compare:`, ...left.map(entryOf)]);
  return `${sections.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n")}\n`;
}
