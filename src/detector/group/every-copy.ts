// Compares a group's further places with the one to keep, when a report reads that. A scan's groups can get this later.

import type { Comparison, Group, Place } from "../../code/findings.ts";
import { sitesOf } from "../../code/sites.ts";
import type { SourceFile, Span } from "../../code/unit.ts";
import type { Layout } from "../../languages/language.ts";
import { type Fragment, isWhole, wholeOf } from "../match/corpus.ts";
import { comparePair } from "./pair.ts";

/** What was compared for a group's places, as plain data. A place alone does not say where in its lines a block lies. */
export interface Origin {
  isRewrite: boolean;
  /** One for each place. */
  fragments: FragmentName[];
}

/** Within its file: its unit's index, and its span unless that is the unit. */
export type FragmentName = [number, Span | undefined];

export function nameOfFragment(fragment: Fragment): FragmentName {
  const { site, span } = fragment;
  return [site.file.syntax.units.indexOf(site.unit), isWhole(fragment) ? undefined : span];
}

export function fragmentNamed(file: SourceFile, [unit, span]: FragmentName): Fragment {
  const site = sitesOf(file)[unit];
  return span ? { site, span } : wholeOf(site);
}

export function originOf(fragments: Fragment[], isRewrite: boolean): Origin {
  return { isRewrite, fragments: fragments.map(nameOfFragment) };
}

/** `files` has the group's files, as they were when it was found. */
export function withEveryCopy(group: Group, origin: Origin, layout: Layout, files: Map<string, SourceFile>): Group {
  const fragments = origin.fragments.map((name, index) =>
    fragmentNamed(files.get(group.places[index].path) as SourceFile, name),
  );
  const places = group.places.map((place, index) =>
    index < 2 ? place : compared(place, () => comparePair(layout, fragments[index], fragments[1], origin.isRewrite)),
  );
  return { ...group, places };
}

/** Only some reports read it, and a note should not wait for a hundred comparisons. */
export function compared(place: Place, compare: () => Comparison): Place {
  let comparison: Comparison | undefined;
  return {
    ...place,
    get comparison(): Comparison {
      comparison ??= compare();
      return comparison;
    },
  };
}
