// A change that is too large to check within a hook's time is checked in part first: its small files.
// That keeps a flood of code, or one awful file, from holding up the note about a plain copy.

import { LIMITS } from "../../config/limits.ts";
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
  /** The project as if the deferred files could not be read, so that they are neither new nor old. */
  view: View;
  deferred: Set<string>;
}

/** Most of an edited file is old code, which costs little. */
const EDITED_SHARE = 0.25;
/** A whole check that took less is simply done again. */
const QUICK_MS = 500;

/** Undefined if the whole change is small enough. */
export function firstPartOf(root: string, baseline: Baseline, view: View, last?: WholeCheck): FirstPart | undefined {
  if (last?.view === view) return undefined;
  const { fileIds } = view.snapshot;
  const changed = changedFiles(root, new Map(baseline.files), fileIds);
  const isChecked = (path: string): boolean => last?.view.snapshot.fileIds.get(path) === fileIds.get(path);
  changed.sort((a, b) => Number(isChecked(a.path)) - Number(isChecked(b.path)) || a.cost - b.cost);
  const deferred = new Set<string>();
  let room: number = LIMITS.firstPartBytes;
  for (const { path, cost } of changed) {
    if (cost > Math.min(room, LIMITS.firstPartFileBytes)) deferred.add(path);
    else room -= cost;
  }
  if (deferred.size === 0 || (last && last.ms < QUICK_MS && deferred.values().every(isChecked))) return undefined;
  const known = new Map(Array.from(fileIds, ([path, id]) => [path, deferred.has(path) ? UNREAD : id]));
  return { view: { ...view, snapshot: { ...view.snapshot, fileIds: known } }, deferred };
}

/** Adds the groups of the last whole check whose files are as they were, so that work which came late is not lost. */
export function withLateGroups(part: Findings, view: View, last: WholeCheck | undefined): Findings {
  if (last?.view.settings !== view.settings) return part;
  const isAsThen = (path: string): boolean => last.view.snapshot.fileIds.get(path) === view.snapshot.fileIds.get(path);
  const keyOf = ({ path, startLine }: Place): string => `${path}:${startLine}`;
  const found = new Set(part.groups.flatMap(({ places }) => places.filter((place) => place.isNew).map(keyOf)));
  const late = last.findings.groups.filter(({ places }) =>
    places.every((place) => isAsThen(place.path) && !found.has(keyOf(place))),
  );
  const searched = new Set(part.files.map(({ path }) => path));
  const textOf = (place: Place): string => (searched.has(place.path) ? part : last.findings).textOf(place);
  return { ...part, groups: [...part.groups, ...late], textOf };
}

/** A note has room for few of a flood's groups. Those that repeat old code come first. */
export function oldCodeFirst(groups: Group[]): Group[] {
  const isAllNew = ({ places }: Group): number => Number(places.every((place) => place.isNew));
  return groups.toSorted((a, b) => isAllNew(a) - isAllNew(b));
}

function changedFiles(root: string, before: FileIds, now: FileIds): { path: string; cost: number }[] {
  const changed = [...now].filter(([path, id]) => id !== UNREAD && before.get(path) !== id && isSource(path));
  // A file that only moved must stay in sight, or its code would seem to have vanished.
  const moved = new Set(changed.length > 0 ? [...before].filter(([path]) => !now.has(path)).map(([, id]) => id) : []);
  return changed
    .filter(([, id]) => !moved.delete(id))
    .map(([path]) => ({ path, cost: (statsOf(`${root}/${path}`)?.size ?? 0) * (before.has(path) ? EDITED_SHARE : 1) }));
}
