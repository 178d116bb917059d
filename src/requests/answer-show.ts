// Answers a request for one group.

import type { OnProgress } from "../base/progress.ts";
import { NotQuick } from "../engine/scan.ts";
import type { FilterMode } from "../filter/filtered.ts";
import { renderDetail } from "../report/detail.ts";
import { renderJson } from "../report/json.ts";
import { renderPrompt } from "../report/prompt.ts";
import type { Sessions } from "../session/sessions.ts";
import { findGroup } from "./find-group.ts";
import { type Answer, flagFor, type GroupQuery, type ShowRequest } from "./request.ts";

/** The watcher, whose mode is "ready", leaves a long scan to the asking process. */
export async function answerShow(
  sessions: Sessions,
  request: ShowRequest,
  mode: FilterMode,
  onProgress?: OnProgress,
): Promise<Answer> {
  try {
    const { findings, group } = await findGroup(sessions, request, { onlyIfQuick: mode === "ready", onProgress });
    if (request.format === "json") return { output: renderJson({ groups: [group] }) };
    if (request.format === "prompt") return { output: renderPrompt(group, findings.textOf, suffixOf(request)) };
    return { output: renderDetail(findings, group, request.screen) };
  } catch (error) {
    if (error instanceof NotQuick) return { isUnfinished: true };
    throw error;
  }
}

/** The options that it takes to find the group again. */
function suffixOf({ against, minScore }: GroupQuery): string {
  return (against ? ` ${flagFor(against)}` : "") + (minScore === undefined ? "" : ` --min-score ${minScore}`);
}
