// What a session's baseline records: which languages, and the text of their files.

import type { View, Workspace } from "../engine/workspace.ts";
import { LANGUAGES, languageOf } from "../languages/list.ts";
import { UNREAD } from "../project/contents.ts";
import { type Session, saveBaseline } from "../store/sessions.ts";
import type { Sources } from "../store/sources.ts";

/** Records the languages that the baseline does not cover yet, as they are now: after an upgrade, or a change of settings. */
export function coverNewLanguages(workspace: Workspace, session: Session, view: View): void {
  const { baseline } = session;
  const added = languagesIn(view).filter((name) => !baseline.languages.includes(name));
  if (added.length === 0 || session.isSuspended) return;
  const isAdded = ([path]: [string, string]): boolean => added.includes(languageOf(path)?.name ?? "");
  const present = [...view.snapshot.fileIds].filter(isAdded);
  const files = [...baseline.files.filter((file) => !isAdded(file)), ...present];
  const widened = { ...baseline, files, languages: [...baseline.languages, ...added] };
  saveBaseline(workspace.project.root, session.name, widened, sourcesOf(workspace, present), session);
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
