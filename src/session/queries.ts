// Questions about a project, answered in this process, for the commands that need more than a note.

import type { Findings } from "../code/findings.ts";
import { findProject, type Project } from "../files/project.ts";
import { settingsTextOf } from "../files/settings-text.ts";
import type { OnProgress } from "../filter/filter.ts";
import { readSettings, type Settings } from "../settings/settings.ts";
import { listSessions } from "../store/sessions.ts";
import { findingsAgainst } from "./answer.ts";
import { Checker } from "./checker.ts";
import type { Against } from "./request.ts";
import { Workspace } from "./workspace.ts";

export async function withChecker<T>(project: Project, work: (checker: Checker) => Promise<T>): Promise<T> {
  const workspace = new Workspace(project);
  const result = await work(new Checker(workspace));
  workspace.save();
  return result;
}

export function scanProject(
  folder: string,
  { minScore, onProgress }: { minScore?: number; onProgress?: OnProgress } = {},
): Promise<Findings> {
  return withChecker(findProject(folder), (checker) =>
    checker.workspace.withView((view) => checker.everything(view, minScore ?? view.settings.min_score, onProgress)),
  );
}

export function checkProject(folder: string, against: Against): Promise<Findings> {
  return withChecker(findProject(folder), (checker) => findingsAgainst(checker, against));
}

export async function settingsOf(folder: string): Promise<Settings> {
  return readSettings(settingsTextOf(findProject(folder).root));
}

/** The one used last comes first. */
export function sessionNames(folder: string): string[] {
  return listSessions(findProject(folder).root).map(({ name }) => name);
}
