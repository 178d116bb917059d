// Questions about a project, answered in this process, for the commands that need more than a note.

import type { OnProgress } from "../base/progress.ts";
import type { Findings } from "../code/findings.ts";
import { Engine } from "../engine/engine.ts";
import { findProject, type Project } from "../project/project.ts";
import { settingsTextOf } from "../project/settings-text.ts";
import { Sessions } from "../session/sessions.ts";
import { readSettings } from "../settings/read.ts";
import type { Settings } from "../settings/settings.ts";
import { collectCaches } from "../store/collect.ts";
import { listSessions } from "../store/sessions.ts";
import type { Against } from "./request.ts";
import { findingsAgainst } from "./shown.ts";

export async function withSessions<T>(project: Project, work: (sessions: Sessions) => Promise<T>): Promise<T> {
  const engine = new Engine(project);
  const result = await work(new Sessions(engine));
  engine.workspace.save();
  collectCaches();
  return result;
}

export function scanProject(
  folder: string,
  options: { minScore?: number; onProgress?: OnProgress } = {},
): Promise<Findings> {
  return withSessions(findProject(folder), ({ engine }) => engine.scan(options));
}

export function checkProject(folder: string, against: Against): Promise<Findings> {
  return withSessions(findProject(folder), (sessions) => findingsAgainst(sessions, against));
}

export async function settingsOf(folder: string): Promise<Settings> {
  return readSettings(settingsTextOf(findProject(folder).root));
}

/** The one used last comes first. */
export function sessionNames(folder: string): string[] {
  return listSessions(findProject(folder).root).map(({ name }) => name);
}
