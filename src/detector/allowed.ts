// Finds the copies that `precedent: allow` comments hide, by searching once more as if the comments were not there.

import { byText } from "../base/arrays.ts";
import { allowOver, type Lines } from "../code/allows.ts";
import type { AllowedCopy, Group, Place } from "../code/findings.ts";
import { sitesOf } from "../code/sites.ts";
import { COLUMNS, Column, Flag } from "../code/statements.ts";
import type { Site, SourceFile } from "../code/unit.ts";
import type { InheritedAllow } from "../languages/language.ts";
import { type Codebase, type DetectOptions, detect } from "./detect.ts";
import type { Novelty } from "./lineage/novelty.ts";
import { sharesRunsWith } from "./match/shared-runs.ts";

export type CheckedCodebase = Codebase & { novelty: Novelty };
type Keeper = Pick<AllowedCopy, "comment" | "reason">;

/** `groups` are what `detect` reports, and `edited` the paths of the files that differ from a baseline. */
export function allowedCopies(
  codebases: CheckedCodebase[],
  groups: Group[],
  edited: Set<string>,
  options: DetectOptions,
): AllowedCopy[] {
  const copies = codebases.flatMap((codebase) => {
    const inherited = codebase.layout.inheritedAllows?.() ?? new Map<string, InheritedAllow>();
    const keeping = codebase.files.filter(
      ({ path, syntax }) => inherited.has(path) || syntax.allows.some(({ covers }) => covers),
    );
    const keeperOf = keeperFinder(keeping, inherited);
    const isEdited = ({ path }: SourceFile): boolean => edited.has(path) || edited.has(inherited.get(path)?.path ?? "");
    if (keeping.length === 0 || !(keeping.some(isEdited) || mayHide(codebase, keeping, keeperOf))) return [];
    const isReported = reportedIn(groups);
    return detect([withoutAllows(codebase, keeping)], { ...options, everyCopy: false }).flatMap(({ places }) =>
      hiddenAmong(places, keeperOf).filter(({ place }) => !isReported(place)),
    );
  });
  return copies.sort(({ place: a }, { place: b }) => byText(a.path, b.path) || a.startLine - b.startLine);
}

type KeeperOf = (place: Lines & { path: string }) => Keeper | undefined;

function keeperFinder(keeping: SourceFile[], inherited: Map<string, InheritedAllow>): KeeperOf {
  const allowsOf = new Map(keeping.map(({ path, syntax }) => [path, syntax.allows]));
  return (place) => {
    const own = allowOver(allowsOf.get(place.path) ?? [], place);
    const found = own ? { path: place.path, allow: own } : inherited.get(place.path);
    return found && { comment: { path: found.path, line: found.allow.line }, reason: found.allow.reason };
  };
}

/** Spares the second search where old comments keep code that has nothing to do with the new. */
function mayHide({ novelty }: CheckedCodebase, keeping: SourceFile[], keeperOf: KeeperOf): boolean {
  const fresh = [...novelty].filter(([, descent]) => descent.fresh.includes(1)).map(([site]) => site);
  const isKept = ({ file, unit }: Site): boolean =>
    unit.kind !== "stray" && (unit.isAllowed || keeperOf({ ...unit, path: file.path }) !== undefined);
  return keeping.flatMap(sitesOf).filter(isKept).some(sharesRunsWith(fresh));
}

function reportedIn(groups: Group[]): (place: Place) => boolean {
  const reported = Map.groupBy(
    groups.flatMap(({ places }) => places.filter((place) => place.isNew)),
    ({ path, name }) => `${path} ${name}`,
  );
  return ({ path, name, startLine, endLine }) =>
    reported.get(`${path} ${name}`)?.some((other) => other.startLine <= endLine && startLine <= other.endLine) ?? false;
}

/** A new place is hidden by its own comment; or by the original's, if no other place is left to report it with. */
function hiddenAmong(places: Place[], keeperOf: KeeperOf): AllowedCopy[] {
  const keepers = places.map(keeperOf);
  const open = places.filter((_, at) => !keepers[at]);
  const keptOriginal = places.findIndex((place, at) => !place.isNew && keepers[at]);
  return places.flatMap((place, at) => {
    if (!place.isNew) return [];
    const keeper = keepers[at];
    if (keeper) return [{ place, original: open[0] ?? places[at === 1 ? 0 : 1], ...keeper }];
    return keptOriginal < 0 ? [] : [{ place, original: places[keptOriginal], ...(keepers[keptOriginal] as Keeper) }];
  });
}

function withoutAllows(codebase: CheckedCodebase, keeping: SourceFile[]): CheckedCodebase {
  const plain = new Map(keeping.map((file) => [file, plainFile(file)]));
  const novelty = new Map(codebase.novelty);
  for (const [file, twin] of plain) {
    sitesOf(file).forEach((site, at) => {
      const descent = novelty.get(site);
      novelty.delete(site);
      if (descent) novelty.set(sitesOf(twin)[at], descent);
    });
  }
  const files = codebase.files.map((file) => plain.get(file) ?? file);
  return { ...codebase, files, novelty, layout: { ...codebase.layout, inheritedAllows: undefined } };
}

function plainFile({ path, syntax }: SourceFile): SourceFile {
  const units = syntax.units.map((unit) => ({ ...unit, isAllowed: false }));
  const statements = syntax.statements.map((value, at) =>
    at % COLUMNS === Column.Flags ? value & ~Flag.Allowed : value,
  );
  return { path, syntax: { ...syntax, units, statements, allows: [] } };
}
