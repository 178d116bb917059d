// Finds others' code that came into the work tree while HEAD stayed clear of it, and adds it to a baseline.
// Code counts only where it stands as its author left it: at the same path, under the same name, token for token.
// So similar code on another branch excuses nothing.

import { HISTORY } from "../../config/history.ts";
import type { SourceFile, Unit } from "../code/unit.ts";
import type { Difference } from "../detector/detect.ts";
import type { FileIds } from "../project/contents.ts";
import type { Change, FileVersions } from "../project/file-versions.ts";
import { isFromBefore, type Mark } from "../project/history.ts";
import { stagedTree } from "../project/revisions.ts";
import type { Version } from "./syntax-store.ts";
import type { Workspace } from "./workspace.ts";

export interface Past {
  mark: Mark;
  /** The files that the session started with. */
  start: FileIds;
  versions: Map<string, FileVersions>;
}

/** For `files`, which are on the disk with the ids of `now`: versions of them, each cut down to the units that were brought. */
export async function broughtInto(
  workspace: Workspace,
  files: SourceFile[],
  now: FileIds,
  past: Past,
): Promise<SourceFile[]> {
  const { root } = workspace.project;
  const hasChanges = files.some(({ path }) => past.versions.get(path)?.changes.length);
  const staged = hasChanges ? (await stagedTree(root)).fileIds : undefined;
  const plans = files.map((file) => planFor(root, file, now.get(file.path) as string, staged?.get(file.path), past));
  const wanted = plans.flatMap(({ file, ids }) => ids.map((id): Version => [file.path, id]));
  const unitsAt = await workspace.earlier.filesAmong(wanted.filter(([path, id]) => id !== now.get(path)));
  const present = new Set(files.flatMap(({ syntax }) => syntax.units.map(nameOf)));
  return plans.flatMap((plan) => {
    const { file } = plan;
    return carryOut(plan, (id) => (id === now.get(file.path) ? file : unitsAt([file.path, id])), present);
  });
}

interface Plan {
  file: SourceFile;
  /** Versions that are others' as a whole. */
  wholes: string[];
  changes: Change[];
  /** Versions that the file has had in this session. They show what was brought and has been edited since. */
  witnesses: string[];
  /** All the versions that must be read. */
  ids: string[];
}

function planFor(root: string, file: SourceFile, id: string, staged: string | undefined, past: Past): Plan {
  const { start, old = [], changes: all = [], own = [] } = past.versions.get(file.path) ?? {};
  const witnesses = [...new Set([id, ...(staged && staged !== start ? [staged] : []), ...own])];
  const wholes = witnesses.filter((each) => each === start || old.includes(each));
  if (!past.start.has(file.path)) {
    // A sparse checkout kept it off the disk; or it was there all along, and git ignored it.
    if (start) wholes.push(start);
    else if (isFromBefore(`${root}/${file.path}`, past.mark)) wholes.push(id);
  }
  const changes = all.filter(
    (change, at) => at < HISTORY.versionsPerFile || change.isPicked || witnesses.includes(change.id),
  );
  const read = changes.length > 0 ? [...witnesses, ...changes.flatMap((change) => [change.id, ...change.from])] : [];
  return { file, wholes, changes, witnesses, ids: [...new Set([...wholes, ...read])] };
}

/** `present` has the names of the units in all changed files. */
function carryOut(plan: Plan, versionOf: (id: string) => SourceFile | undefined, present: Set<string>): SourceFile[] {
  const keysIn = (ids: string[]): Set<string> =>
    new Set(ids.flatMap((id) => versionOf(id)?.syntax.units.map(keyOf) ?? []));
  const [onDisk, witnessed] = [new Set(plan.file.syntax.units.map(keyOf)), keysIn(plan.witnesses)];
  const candidates = plan.wholes.map((id) => ({ file: versionOf(id), counts: (_: Unit): boolean => true }));
  for (const { id, from, isPicked } of plan.changes) {
    const inherited = keysIn(from);
    // What a pick brings may have been merged with other changes, or have followed its file to another path.
    const isHere = (unit: Unit): boolean => witnessed.has(keyOf(unit)) || (isPicked && present.has(nameOf(unit)));
    candidates.push({ file: versionOf(id), counts: (unit) => !inherited.has(keyOf(unit)) && isHere(unit) });
  }
  // One version of each unit, or the others would excuse copies of it. The one on the disk has the first claim.
  const taken = new Set<string>();
  return [true, false].flatMap((isOnDisk) =>
    candidates.flatMap(({ file, counts }) => {
      const fits = (unit: Unit): boolean =>
        onDisk.has(keyOf(unit)) === isOnDisk && !taken.has(nameOf(unit)) && counts(unit);
      const units = file?.syntax.units.filter(fits) ?? [];
      for (const unit of units) taken.add(nameOf(unit));
      return file && units.length > 0 ? [withUnits(file, units)] : [];
    }),
  );
}

/** A brought unit takes the place of the baseline's version of it, also where the others have moved it from. */
export function withBrought({ before, after }: Difference, brought: SourceFile[]): Difference {
  const keysIn = (files: SourceFile[], key: (unit: Unit) => string): Set<string> =>
    new Set(files.flatMap(({ path, syntax }) => syntax.units.map((unit) => `${path} ${key(unit)}`)));
  const [had, has] = [keysIn(before, keyOf), keysIn(after, keyOf)];
  const paths = new Set(after.map(({ path }) => path));
  const added = brought
    .filter(({ path }) => paths.has(path))
    .map((file) =>
      withUnits(
        file,
        file.syntax.units.filter((unit) => !had.has(`${file.path} ${keyOf(unit)}`)),
      ),
    );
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
