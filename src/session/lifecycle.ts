// Starts, suspends and resumes sessions.

import { NoBaseline } from "../base/errors.ts";
import { isRust, type Manifest, UNREAD } from "../files/contents.ts";
import { markHistory } from "../files/history.ts";
import { damagedBaseline, removeSession, type Session, saveBaseline } from "../store/sessions.ts";
import type { Sources } from "../store/sources.ts";
import { withChanges } from "./baselines.ts";
import type { Checker } from "./checker.ts";
import { MissingContents, type View, type Workspace } from "./workspace.ts";

/** Keeps a baseline that the session has, and resumes it if need be. Says whether the project has any Rust. */
export async function startSession(checker: Checker, name: string): Promise<boolean> {
  const { workspace } = checker;
  try {
    const session = checker.session(name);
    if (session) {
      return await workspace.withView(async (view) => {
        if (session.isSuspended) await resume(workspace, session, view);
        return hasRust(view);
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
  const marking = kind === "git" ? markHistory(root) : undefined;
  const saving = workspace.withView(async (view) => {
    const files = rustFilesOf(view.snapshot.manifest);
    const baseline = { files, exclude: view.settings.exclude, mark: await marking };
    saveBaseline(root, name, baseline, sourcesOf(workspace, files), undefined);
    return hasRust(view);
  });
  return (await Promise.all([saving, marking]))[0];
}

export function suspend(workspace: Workspace, session: Session, view: View): void {
  const suspendedFiles = rustFilesOf(view.snapshot.manifest);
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
  const now = view.snapshot.manifest;
  try {
    const files = rustFilesOf(await withChanges(workspace, new Map(baseline.files), new Map(suspendedFiles), now));
    const present = files.filter(([path, id]) => workspace.combined.has(id) || now.get(path) === id);
    const resumed = { ...session, memory: { ...session.memory, untold: [] } };
    saveBaseline(workspace.project.root, session.name, { ...baseline, files }, sourcesOf(workspace, present), resumed);
  } catch (error) {
    throw error instanceof MissingContents ? damagedBaseline(session.name) : error;
  }
}

export function hasRust({ snapshot }: View): boolean {
  return snapshot.manifest.keys().some(isRust);
}

function rustFilesOf(manifest: Manifest): [string, string][] {
  return [...manifest].filter(([path]) => isRust(path));
}

function sourcesOf({ tree, combined }: Workspace, files: [string, string][]): Sources {
  return new Map(
    files
      .filter(([, id]) => id !== UNREAD)
      .map(([path, id]) => [id, () => combined.get(id) ?? tree.contents(path, id)]),
  );
}
