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

export async function settingsOf(folder: string): Promise<Settings> {
  return readSettings(settingsTextOf(findProject(folder).root));
}
