// Finds a file that repeats another although no item of it is enough for a finding.

import { DETECTION } from "../../../config/detection.ts";
import { sitesOf } from "../../code/sites.ts";
import type { Site, SourceFile } from "../../code/unit.ts";
import { wholeOf } from "./corpus.ts";
import { measure } from "./likeness.ts";
import type { Match } from "./match.ts";
import { areMigrations } from "./rules.ts";
import { lifted, scorePair } from "./score.ts";
import type { Search } from "./search.ts";

/** Longer files have items that are found by themselves. */
const LONGEST_FILE = 600;
/** An item with fewer of its terms in common does work of its own. */
const LEAST_OVERLAP = 0.45;

/** A match for each of the file's `items`, which are subjects, if the file is `other` with a few words changed. */
export function copiedItems(search: Search, items: Site[], other: SourceFile): Match[] {
  const { syntax } = items[0].file;
  const originals = itemsOf(other);
  const terms = (length: number): { from: number; to: number } => ({ from: 0, to: length });
  if (originals.length !== items.length || syntax.words.length > LONGEST_FILE) return [];
  if (items.some((item, at) => item.unit.kind !== originals[at].unit.kind)) return [];
  const { words, overlap } = measure(
    search.corpus.weights,
    syntax,
    terms(syntax.words.length),
    other.syntax,
    terms(other.syntax.words.length),
  );
  const isCopy =
    overlap >= DETECTION.copiedFileShare &&
    words.shared >= DETECTION.copiedFileWords &&
    words.swapped <= DETECTION.copiedFileSwaps * words.shared;
  if (!isCopy) return [];
  const { layout } = search.corpus;
  const isMeant = (item: Site, at: number): boolean =>
    item.unit.isTestCase ||
    layout.standsAlone(item) ||
    areMigrations(item, originals[at]) ||
    layout.areAlternatives(item, originals[at]);
  if (items.some(isMeant)) return [];
  const matches = items.map((item, at) => scorePair(search, wholeOf(item), wholeOf(originals[at])));
  if (matches.some(({ likeness }) => likeness.overlap < LEAST_OVERLAP)) return [];
  return matches.map((match) => lifted(match, "the whole file repeats another"));
}

export function itemsOf(file: SourceFile): Site[] {
  return sitesOf(file).filter(({ unit }) => unit.kind !== "stray" && !unit.isAllowed);
}
