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
  /** Only a new place has it: one of its lines that the change added. */
  newLine?: number;
  isTest: boolean;
  /** As the note shows it, in its language's words. */
  visibility: string;
  /** The same for the package that it is in, with the language's word for a package. */
  package: string | undefined;
  language: string;
  /** On one line. Only the place to keep has it, and only if it is no block. */
  signature?: string;
  /** The first line of its doc comment, if it has one. Only the place to keep has it. */
  doc?: string;
  /** How it compares with the place to keep. Only from the third place on: read it through `comparisonOf`. */
  comparison?: Comparison;
}

/** 1 exact copy, 2 renamed copy, 3 edited copy, 4 same job written differently. */
export type CopyType = 1 | 2 | 3 | 4;

export const TYPE_NAMES: Record<CopyType, string> = {
  1: "exact copy",
  2: "renamed copy",
  3: "edited copy",
  4: "same job, other code",
};

/**
 * `replace`: provably the same, so the copy can go. `extract`: both need a helper that does not exist yet, or not
 * within reach. `compare`: the place to keep probably does the job, and the reader must judge.
 */
export type Action = "replace" | "extract" | "compare";

/** One copy against the place to keep. */
export interface Comparison {
  type: CopyType;
  overlap: number;
  /** Of the copy. */
  tokens: number;
  /** One line that quotes what differs, with what changes behaviour first. */
  difference: string | undefined;
  action: Action;
  advice: string;
}

/** As a comparison, and in its reasons, a group describes its first place against its second. */
export interface Group extends Comparison {
  /** Unique among the groups of one answer. Print all of it. */
  id: string;
  /** From 0 to 1. It ranks groups by how much a merge is called for, and is no probability. */
  score: number;
  /** The evidence behind the score, as short phrases, strongest first. */
  reasons: string[];
  /** Complete. The first is the copy, and the second is the place to keep: the easiest to reuse. */
  places: Place[];
  /** Set when most of the first place's file was copied from the second's. */
  partOfCopiedFile: boolean;
  /** The same group as seen from another of its places, with figures and advice for that one. Only in a check. */
  ledBy?(place: Place): Group;
}

/** Undefined for the place to keep, and for a further place unless the detector was asked for `everyCopy`. */
export function comparisonOf(group: Group, place: Place): Comparison | undefined {
  return place === group.places[0] ? group : place.comparison;
}

/** A copy that was introduced, and that a `precedent: allow` comment keeps out of the groups. */
export interface AllowedCopy {
  place: Place;
  /** What it repeats. */
  original: Place;
  /** Where the comment stands: on the copy, on its module, or on the original. */
  comment: { path: string; line: number };
  /** The writer's own text; empty for a bare comment. */
  reason: string;
}

/** What a change has put out of a check's sight. */
export interface BlindSpots {
  /** Those that differ from the base's. */
  settings: { key: string; base: unknown; now: unknown }[];
  /** New and changed files that were not read, and folders, which end in a slash. */
  files: { path: string; reason: string }[];
}

export interface Findings {
  root: string;
  /** Best first. */
  groups: Group[];
  /** Only a check has them. In the order of their paths and lines. */
  allowed?: AllowedCopy[];
  /** Only a check against a commit has them. */
  blindSpots?: BlindSpots;
  /** The files that were searched, with their number of lines. */
  files: { path: string; lines: number }[];
  /** The lines of a place as they were when it was found, with `\n` line ends. */
  textOf(place: Place): string;
}
