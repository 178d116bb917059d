// What a session's baseline records: which languages, and the text of their files.

import type { View, Workspace } from "../engine/workspace.ts";
import { isSource, LANGUAGES, languageOf } from "../languages/list.ts";
import { UNREAD } from "../project/contents.ts";
import { isFromBefore } from "../project/history.ts";
import { type Baseline, type Session, saveBaseline } from "../store/sessions.ts";
import type { Sources } from "../store/sources.ts";

/** The view that each baseline was last completed from, so that a settled check does none of that work. */
const completedFrom = new WeakMap<Baseline, View>();

/**
 * Records old files as they are when first seen, so that later edits to them are judged like any others: those of a
 * language that an upgrade or the settings have added, and those that were there all along and that git ignored.
 */
export function recordOldFiles(workspace: Workspace, session: Session, view: View): void {
  const { baseline } = session;
  if (session.isSuspended || completedFrom.get(baseline) === view) return;
  completedFrom.set(baseline, view);
  const { root } = workspace.project;
  const added = languagesIn(view).filter((name) => !baseline.languages.includes(name));
  const isAdded = ([path]: [string, string]): boolean => added.includes(languageOf(path)?.name ?? "");
  const inAdded = added.length > 0 ? [...view.snapshot.fileIds].filter(isAdded) : [];
  const present = [...new Map([...inAdded, ...overlooked(root, baseline, view)])];
  if (added.length === 0 && present.length === 0) return;
  const files = [...baseline.files.filter((file) => !isAdded(file)), ...present];
  const completed = { ...baseline, files, languages: [...baseline.languages, ...added] };
  saveBaseline(root, session.name, completed, sourcesOf(workspace, present), session);
}

function overlooked(root: string, { files, mark }: Baseline, { snapshot: { fileIds } }: View): [string, string][] {
  if (!mark) return [];
  const recorded = new Map(files);
  const old: [string, string][] = [];
  for (const [path, id] of fileIds)
    if (!recorded.has(path) && isSource(path) && isFromBefore(`${root}/${path}`, mark)) old.push([path, id]);
  // Renaming a folder leaves the times of its files alone.
  const moved = new Set(old.length > 0 ? files.filter(([path]) => !fileIds.has(path)).map(([, id]) => id) : []);
  return old.filter(([, id]) => !moved.has(id));
}

export function languagesIn({ settings }: View): string[] {
  return LANGUAGES.map(({ name }) => name).filter((name) => settings.languages.includes(name));
}

export function sourcesOf({ tree, earlier }: Workspace, files: [string, string][]): Sources {
  return new Map(
    files
      .filter(([, id]) => id !== UNREAD)
      .map(([path, id]) => [id, () => earlier.added(id) ?? tree.contents(path, id)]),
  );
}
