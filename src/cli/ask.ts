// Gets a request answered: by the watcher if there is one, else here.

import type { Project } from "../project/project.ts";
import type { Answer, Request } from "../requests/request.ts";
import { askWatcher } from "../watcher/client.ts";
import type { Option } from "./command.ts";
import { complain } from "./output.ts";

export const DEFAULT_SESSION = "default";
export const SESSION_OPTION: Option = { value: "ID", help: `The session (default: ${DEFAULT_SESSION})` };

const LABELS: Partial<Record<Request["kind"], string>> = { find: "reading", scan: "Scanning", show: "Scanning" };

export async function ask(project: Project, request: Request): Promise<Answer> {
  // Only this process knows which index git means.
  const isStaged = "against" in request && request.against !== undefined && "staged" in request.against;
  const quick = isStaged ? undefined : await askWatcher(project, request);
  const answer = quick && !quick.isUnfinished ? { ...quick, wantsWatcher: false } : await answerHere(project, request);
  answer.notices?.forEach(complain);
  if (answer.complaint) complain(answer.complaint);
  return answer;
}

export async function answerHere(project: Project, request: Request): Promise<Answer> {
  const [{ answer }, { withSessions }, { withProgress }] = await Promise.all([
    import("../requests/answer.ts"),
    import("../requests/queries.ts"),
    import("./terminal.ts"),
  ]);
  return withProgress(LABELS[request.kind] ?? "scoring", (update) =>
    withSessions(project, (sessions) => answer(sessions, request, "wait", update)),
  );
}
