// Finds others' code that came into the work tree while HEAD stayed clear of it, and adds it to a baseline.
// Code counts only where it stands as its author left it: at the same path, under the same name, token for token.
// So similar code on another branch excuses nothing.

import { HISTORY } from "../../config/history.ts";
import type { SourceFile, Unit } from "../code/unit.ts";
import type { Difference } from "../detector/detect.ts";
import { type FileIds, UNREAD } from "../project/contents.ts";
import type { Change, FileVersions } from "../project/file-versions.ts";
import { isFromBefore, type Mark } from "../project/history.ts";
import type { Version } from "./syntax-store.ts";
import type { Workspace } from "./workspace.ts";

export interface Past {
  mark: Mark;
  /** The files that the session started with. */
  start: FileIds;
  versions: Map<string, FileVersions>;
  staged: FileIds;
}

/** A version of a file, cut down to units that were brought. */
export interface Brought {
  file: SourceFile;
  /** The file no longer has units of these names. They may have been moved since. */
  isGone: boolean;
}

/** `changed` are the files that differ from the start, and `now` has the ids of all that are on the disk. */
export async function broughtInto(
  workspace: Workspace,
  changed: SourceFile[],
  now: FileIds,
  past: Past,
): Promise<Brought[]> {
  const paths = new Set(changed.map(({ path }) => path));
  for (const [path, { start, changes, own }] of past.versions)
    if (changes.length > 0 && (own.length > 0 || (past.staged.get(path) ?? start) !== start)) paths.add(path);
  const onDisk = await workspace.filesOf(Array.from(paths, (path): Version => [path, now.get(path) ?? UNREAD]));
  const files = new Map(onDisk.map((file) => [file.path, file]));
  const plans = Array.from(paths, (path) => planFor(workspace.project.root, path, now.get(path), past));
  const wanted = plans.flatMap(({ path, ids }) => ids.map((id): Version => [path, id]));
  const earlier = await workspace.earlier.filesAmong(wanted.filter(([path, id]) => id !== now.get(path)));
  const present = new Set(changed.flatMap(({ syntax }) => syntax.units.map(nameOf)));
  return plans.flatMap((plan) => {
    const { path } = plan;
    const versionOf = (id: string): SourceFile | undefined =>
      id === now.get(path) ? files.get(path) : earlier([path, id]);
    return carryOut(plan, files.get(path)?.syntax.units ?? [], versionOf, present);
  });
}

interface Plan {
  path: string;
  /** Versions that are others' as a whole. */
  wholes: string[];
  changes: Change[];
  /** Versions that the file has had in this session. They show what was brought and has been edited since. */
  witnesses: string[];
  /** All the versions that must be read. */
  ids: string[];
}

function planFor(root: string, path: string, id: string | undefined, past: Past): Plan {
  const { start, earlier = [], old = [], changes: all = [], own = [] } = past.versions.get(path) ?? {};
  const staged = past.staged.get(path);
  const witnesses = [...new Set([id, staged === start ? undefined : staged, ...own])].filter((each): each is string =>
    Boolean(each),
  );
  // Writing a removed copy again restores an earlier version to the byte, so the disk alone does not show that git did it.
  const wentThroughGit = (each: string): boolean => own.includes(each) || (each === staged && staged !== start);
  const wholes = witnesses.filter(
    (each) => old.includes(each) || ((each === start || earlier.includes(each)) && wentThroughGit(each)),
  );
  if (id && !past.start.has(path)) {
    // A sparse checkout kept it off the disk; or it was there all along, and git ignored it.
    if (start) wholes.push(start);
    else if (isFromBefore(`${root}/${path}`, past.mark)) wholes.push(id);
  }
  const changes = all.filter(
    (change, at) => at < HISTORY.versionsPerFile || change.isPicked || witnesses.includes(change.id),
  );
  const read = changes.length > 0 ? [...witnesses, ...changes.flatMap((change) => [change.id, ...change.from])] : [];
  return { path, wholes, changes, witnesses, ids: [...new Set([...wholes, ...read])] };
}

/** `units` are the file's on the disk, and `present` has the names of the units in all changed files. */
function carryOut(
  plan: Plan,
  units: Unit[],
  versionOf: (id: string) => SourceFile | undefined,
  present: Set<string>,
): Brought[] {
  const keysIn = (ids: string[]): Set<string> =>
    new Set(ids.flatMap((id) => versionOf(id)?.syntax.units.map(keyOf) ?? []));
  const [onDisk, witnessed] = [new Set(units.map(keyOf)), keysIn(plan.witnesses)];
  const candidates = plan.wholes.map((id) => ({ file: versionOf(id), counts: (_: Unit): boolean => true }));
  for (const { id, from, isPicked } of plan.changes) {
    const inherited = keysIn(from);
    // What a pick brings may have been merged with other changes, or have followed its file to another path.
    const isHere = (unit: Unit): boolean => witnessed.has(keyOf(unit)) || (isPicked && present.has(nameOf(unit)));
    candidates.push({ file: versionOf(id), counts: (unit) => !inherited.has(keyOf(unit)) && isHere(unit) });
  }
  // One version of each unit, or the others would excuse copies of it. The one on the disk has the first claim.
  const taken = new Set<string>();
  const names = new Set(units.map(nameOf));
  return [true, false].flatMap((isOnDisk) =>
    candidates.flatMap(({ file, counts }) => {
      if (!file) return [];
      const fitting = file.syntax.units.filter(
        (unit) => onDisk.has(keyOf(unit)) === isOnDisk && !taken.has(nameOf(unit)) && counts(unit),
      );
      for (const unit of fitting) taken.add(nameOf(unit));
      const byFate = Map.groupBy(fitting, (unit) => !names.has(nameOf(unit)));
      return Array.from(byFate, ([isGone, some]) => ({ file: withUnits(file, some), isGone }));
    }),
  );
}

/**
 * A brought unit takes the place of the baseline's version of it, also where the others have moved it from.
 * Gives the same object if this baseline, or the one of the session's `start`, had them all.
 */
export function withBrought(difference: Difference, brought: Brought[], start: Difference): Difference {
  const { before, after } = difference;
  const keysIn = (files: SourceFile[], key: (unit: Unit) => string): Set<string> =>
    new Set(files.flatMap(({ path, syntax }) => syntax.units.map((unit) => `${path} ${key(unit)}`)));
  const [had, has] = [keysIn([...before, ...start.before], keyOf), keysIn(after, keyOf)];
  const paths = new Set(after.map(({ path }) => path));
  const added = brought.flatMap(({ file, isGone }) => {
    const units = file.syntax.units.filter((unit) => !had.has(`${file.path} ${keyOf(unit)}`));
    return units.length > 0 && (isGone || paths.has(file.path)) ? [withUnits(file, units)] : [];
  });
  if (added.length === 0) return difference;
  const replaced = keysIn(added, nameOf);
  const moved = new Set(added.flatMap(({ syntax }) => syntax.units.map(keyOf)));
  const stays = (path: string, unit: Unit): boolean =>
    has.has(`${path} ${keyOf(unit)}`) || !(replaced.has(`${path} ${nameOf(unit)}`) || moved.delete(keyOf(unit)));
  const kept = before.map((file) =>
    withUnits(
      file,
      file.syntax.units.filter((unit) => stays(file.path, unit)),
    ),
  );
  return { before: [...kept, ...added], after };
}

function withUnits({ path, syntax }: SourceFile, units: Unit[]): SourceFile {
  return { path, syntax: { ...syntax, units } };
}

function nameOf({ kind, scopes, within, owner, contract, name }: Unit): string {
  return `${kind} ${scopes} ${within} ${owner} ${contract} ${name}`;
}

function keyOf(unit: Unit): string {
  return `${nameOf(unit)} ${unit.hash}`;
}
