// A change that is too large to check within a hook's time is checked in part first: its small files.
// That keeps a flood of code, or one awful file, from holding up the note about a plain copy.

import { LIMITS } from "../../config/limits.ts";
import { folderOf, foldersAround } from "../base/paths.ts";
import type { Findings, Group, Place } from "../code/findings.ts";
import type { View } from "../engine/workspace.ts";
import { isSource } from "../languages/list.ts";
import { type FileIds, UNREAD } from "../project/contents.ts";
import { statsOf } from "../project/stamp.ts";
import type { Baseline } from "../store/sessions.ts";

/** The last check of a session's whole change. */
export interface WholeCheck {
  view: View;
  findings: Findings;
  ms: number;
}

export interface FirstPart {
  /** As if the files that were checked before were old, and those that are put off could not be read. */
  baseline: Baseline;
  view: View;
  /** Both kinds. */
  deferred: Set<string>;
  /** Whether any file is put off. If not, this part and the last whole check cover the change between them. */
  hasRest: boolean;
}

interface ChangedFile {
  path: string;
  /** In bytes of new code, roughly. */
  cost: number;
}

/** Most of an edited file is old code, which costs little. */
const EDITED_SHARE = 0.25;
/** A whole check that took less is simply done again. */
const QUICK_MS = 500;

/** Undefined if the whole change is small enough. */
export function firstPartOf(root: string, baseline: Baseline, view: View, last?: WholeCheck): FirstPart | undefined {
  if (last?.view === view) return undefined;
  const { fileIds } = view.snapshot;
  const before = new Map(baseline.files);
  const changed = changedFiles(root, before, fileIds).sort((a, b) => a.cost - b.cost);
  if (beyondRoom(changed).size === 0) return undefined;
  const checked = new Set(changed.map(({ path }) => path).filter((path) => isAsChecked(path, view, last)));
  const rest = beyondRoom(
    inTurns(
      changed.filter(({ path }) => !checked.has(path)),
      before,
    ),
  );
  if (rest.size === 0 && last && last.ms < QUICK_MS) return undefined;
  const files = [...new Map([...baseline.files, ...[...fileIds].filter(([path]) => checked.has(path))])];
  const known = new Map(Array.from(fileIds, ([path, id]) => [path, rest.has(path) ? UNREAD : id]));
  return {
    baseline: checked.size > 0 ? { ...baseline, files } : baseline,
    view: rest.size > 0 ? { ...view, snapshot: { ...view.snapshot, fileIds: known } } : view,
    deferred: checked.union(rest),
    hasRest: rest.size > 0,
  };
}

/** Adds what the last whole check found in files that are as they were, so that work which came late is not lost. */
export function withLateGroups(part: Findings, view: View, last: WholeCheck | undefined): Findings {
  if (!last) return part;
  const isAsThen = ({ path }: Place): boolean => isAsChecked(path, view, last);
  const keyOf = ({ path, startLine }: Place): string => `${path}:${startLine}`;
  const found = new Set(part.groups.flatMap(({ places }) => places.filter((place) => place.isNew).map(keyOf)));
  const late = last.findings.groups.filter(({ places }) =>
    places.every((place) => isAsThen(place) && !found.has(keyOf(place))),
  );
  const allowed = last.findings.allowed?.filter(({ place, original }) => isAsThen(place) && isAsThen(original));
  const searched = new Set(part.files.map(({ path }) => path));
  return {
    ...part,
    groups: [...part.groups, ...late],
    allowed: [...(part.allowed ?? []), ...(allowed ?? [])],
    textOf: (place) => (searched.has(place.path) ? part : last.findings).textOf(place),
  };
}

/** A note has room for few of a flood's groups. Those that repeat old code come first. */
export function oldCodeFirst(groups: Group[]): Group[] {
  const isAllNew = ({ places }: Group): number => Number(places.every((place) => place.isNew));
  return groups.toSorted((a, b) => isAllNew(a) - isAllNew(b));
}

function changedFiles(root: string, before: FileIds, now: FileIds): ChangedFile[] {
  const changed = [...now].filter(([path, id]) => id !== UNREAD && before.get(path) !== id && isSource(path));
  // A file that only moved must stay in sight, or its code would seem to have vanished.
  const moved = new Set(changed.length > 0 ? [...before].filter(([path]) => !now.has(path)).map(([, id]) => id) : []);
  return changed
    .filter(([, id]) => !moved.delete(id))
    .map(([path]) => ({ path, cost: (statsOf(`${root}/${path}`)?.size ?? 0) * (before.has(path) ? EDITED_SHARE : 1) }));
}

function isAsChecked(path: string, { snapshot, settings }: View, last: WholeCheck | undefined): boolean {
  return last?.view.settings === settings && last.view.snapshot.fileIds.get(path) === snapshot.fileIds.get(path);
}

/**
 * `files` are sorted by cost. Each new folder, and each old one's new and edited files, get an equal share of the room,
 * so that a flood's many small files do not crowd out a larger one elsewhere.
 */
function inTurns(files: ChangedFile[], before: FileIds): ChangedFile[] {
  const old = new Set(before.keys().flatMap(foldersAround));
  const used = new Map<string, number>();
  const turns = files.map((file) => {
    const folder = foldersAround(file.path).findLast((each) => !old.has(each)) ?? folderOf(file.path);
    const share = `${before.has(file.path)} ${folder}`;
    const turn = (used.get(share) ?? 0) + file.cost;
    used.set(share, turn);
    return { file, turn };
  });
  return turns.sort((a, b) => a.turn - b.turn).map(({ file }) => file);
}

/** The room goes to the first of `files`. */
function beyondRoom(files: ChangedFile[]): Set<string> {
  const beyond = new Set<string>();
  let room: number = LIMITS.firstPartBytes;
  for (const { path, cost } of files) {
    if (cost > Math.min(room, LIMITS.firstPartFileBytes)) beyond.add(path);
    else room -= cost;
  }
  return beyond;
}
