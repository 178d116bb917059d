// What the detector answers: groups of places.

import type { UnitKind } from "./unit.ts";

export interface Place {
  /** Relative to the project root, with `/`. */
  path: string;
  /** 1-based and inclusive, without attributes and doc comments. */
  startLine: number;
  endLine: number;
  /** Ends in the item's own name; for a block, in the enclosing function's. */
  name: string;
  kind: UnitKind | "block";
  isNew: boolean;
  isTest: boolean;
  /** As the note shows it, in its language's words. */
  visibility: string;
  /** The same for the package that it is in, with the language's word for a package. */
  package: string | undefined;
  language: string;
}

/** 1 exact copy, 2 renamed copy, 3 edited copy, 4 same job written differently. */
export type CopyType = 1 | 2 | 3 | 4;

export const TYPE_NAMES: Record<CopyType, string> = {
  1: "exact copy",
  2: "renamed copy",
  3: "edited copy",
  4: "same job, other code",
};

export interface Group {
  id: string;
  /** Type, overlap, tokens, score, reasons and difference describe the first two places. */
  type: CopyType;
  overlap: number;
  tokens: number;
  /** From 0 to 1. It ranks groups by how much a merge is called for, and is no probability. */
  score: number;
  /** The evidence behind the score, as short phrases, strongest first. */
  reasons: string[];
  /** One short line, for types 2 and 3. */
  difference: string | undefined;
  advice: string;
  /** Complete. The first is the copy, and the second is the place that is easiest to reuse. */
  places: Place[];
  /** Set when most of the first place's file was copied from the second's. */
  partOfCopiedFile: boolean;
  /** The same group as seen from another of its places, with figures and advice for that one. */
  ledBy?(place: Place): Group;
}

export interface Findings {
  root: string;
  /** Best first. */
  groups: Group[];
  /** The files that were searched, with their number of lines. */
  files: { path: string; lines: number }[];
  /** The lines of a place as they were when it was found, with `\n` line ends. */
  textOf(place: Place): string;
}
