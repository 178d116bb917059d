// Starts, suspends and resumes sessions.

import { NoBaseline } from "../base/errors.ts";
import { withChanges } from "../engine/baselines.ts";
import { MissingContents } from "../engine/earlier-versions.ts";
import type { View, Workspace } from "../engine/workspace.ts";
import { isSource } from "../languages/list.ts";
import type { FileIds } from "../project/contents.ts";
import { markHistory } from "../project/history.ts";
import { damagedBaseline, removeSession, type Session, saveBaseline } from "../store/sessions.ts";
import { recordOccupied } from "../store/work-trees.ts";
import { languagesIn, sourcesOf } from "./recording.ts";
import type { Sessions } from "./sessions.ts";

/** Keeps a baseline that the session has, and resumes it if need be. Says whether the project has any source file. */
export async function startSession(sessions: Sessions, name: string): Promise<boolean> {
  const { workspace } = sessions.engine;
  try {
    const session = sessions.get(name);
    if (session) {
      return await workspace.withView(async (view) => {
        if (session.isSuspended) await resume(workspace, session, view);
        return hasSources(view);
      });
    }
  } catch (error) {
    if (!(error instanceof NoBaseline)) throw error;
    removeSession(workspace.project.root, name);
  }
  return takeBaseline(workspace, name);
}

export async function takeBaseline(workspace: Workspace, name: string): Promise<boolean> {
  const { root, kind } = workspace.project;
  if (kind === "git") await recordOccupied(root);
  const marking = kind === "git" ? markHistory(root) : undefined;
  const saving = workspace.withView(async (view) => {
    const files = sourcesAmong(view.snapshot.fileIds);
    const baseline = { files, exclude: view.settings.exclude, languages: languagesIn(view), mark: await marking };
    saveBaseline(root, name, baseline, sourcesOf(workspace, files), undefined);
    return hasSources(view);
  });
  return (await Promise.all([saving, marking]))[0];
}

export function suspend(workspace: Workspace, session: Session, view: View): void {
  const suspendedFiles = sourcesAmong(view.snapshot.fileIds);
  saveBaseline(
    workspace.project.root,
    session.name,
    { ...session.baseline, suspendedFiles },
    sourcesOf(workspace, suspendedFiles),
    session,
  );
}

/** What changed while the session was suspended becomes part of its baseline. What it wrote before stays new. */
async function resume(workspace: Workspace, session: Session, view: View): Promise<void> {
  const { suspendedFiles, ...baseline } = session.baseline;
  const now = view.snapshot.fileIds;
  // What happened meanwhile in a language that is switched off is not known.
  const languages = baseline.languages.filter((name) => languagesIn(view).includes(name));
  try {
    const files = sourcesAmong(await withChanges(workspace, new Map(baseline.files), new Map(suspendedFiles), now));
    const present = files.filter(([path, id]) => workspace.earlier.added(id) || now.get(path) === id);
    const resumed = { ...session, memory: { ...session.memory, untold: [] } };
    saveBaseline(
      workspace.project.root,
      session.name,
      { ...baseline, files, languages },
      sourcesOf(workspace, present),
      resumed,
    );
  } catch (error) {
    throw error instanceof MissingContents ? damagedBaseline(session.name) : error;
  }
}

export function hasSources({ snapshot }: View): boolean {
  return snapshot.fileIds.keys().some(isSource);
}

function sourcesAmong(fileIds: FileIds): [string, string][] {
  return [...fileIds].filter(([path]) => isSource(path));
}
