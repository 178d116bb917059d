// Answers a request with text and an exit code. The command line, the hooks and the watcher all come through here.

import { UserError } from "../base/errors.ts";
import type { OnProgress } from "../base/progress.ts";
import type { Findings } from "../code/findings.ts";
import type { FilterMode } from "../filter/filtered.ts";
import { renderNote } from "../note/note.ts";
import { renderAllowed, renderAllowedJson } from "../report/allowed.ts";
import { blindSpotLines } from "../report/blind-spots.ts";
import { renderFound, renderFoundJson } from "../report/found.ts";
import { renderJson } from "../report/json.ts";
import { startSession } from "../session/lifecycle.ts";
import type { Sessions } from "../session/sessions.ts";
import type { Settings } from "../settings/settings.ts";
import { removeSession } from "../store/sessions.ts";
import { answerHook } from "./hooks.ts";
import { type Answer, type CheckRequest, flagFor, listCommandFor, type Request } from "./request.ts";
import { findingsAgainst, shown } from "./shown.ts";

export async function answer(
  sessions: Sessions,
  request: Request,
  mode: FilterMode,
  onProgress?: OnProgress,
): Promise<Answer> {
  const { root } = sessions.engine.project;
  switch (request.kind) {
    case "ping":
      return { output: String(process.pid) };
    case "start":
      await startSession(sessions, request.session);
      return { wantsWatcher: true };
    case "end":
      if (!removeSession(root, request.session))
        throw new UserError(`there is no session \`${request.session}\` here; \`precedent status\` lists them`);
      return {};
    case "check":
      return answerCheck(sessions, request, mode, onProgress);
    case "find": {
      const results = await sessions.engine.find(request.query, request, onProgress);
      const output = request.format === "json" ? renderFoundJson(results) : renderFound(results, request.from);
      return { output, code: results.length > 0 ? 0 : 1 };
    }
    case "scan":
      return (await import("./answer-scan.ts")).answerScan(sessions.engine, request, mode, onProgress);
    case "show":
      return (await import("./answer-show.ts")).answerShow(sessions, request, mode, onProgress);
    case "hook":
      return answerHook(sessions, request);
  }
}

async function answerCheck(
  sessions: Sessions,
  request: CheckRequest,
  mode: FilterMode,
  onProgress?: OnProgress,
): Promise<Answer> {
  const { against, format } = request;
  const { findings: found, settings } = await checked(sessions, against);
  const since = sinceWhen(against);
  const { allowed = [], blindSpots } = found;
  const notices = format === "text" ? blindSpotLines(blindSpots, request.all || Boolean(request.allowed)) : [];
  if (request.allowed)
    return {
      output: format === "json" ? renderAllowedJson(allowed, blindSpots) : renderAllowed(allowed, since),
      notices,
    };
  const {
    findings,
    unscored,
    problem: complaint,
  } = await shown(found, settings, request.filter ? mode : "off", onProgress);
  if (mode === "ready" && unscored > 0) return { isUnfinished: true };
  const code = findings.groups.length > 0 ? 1 : 0;
  if (format === "json") return { output: renderJson(findings), code, complaint };
  if (format === "sarif")
    return {
      output: (await import("../report/sarif.ts")).renderSarif(findings, ` ${flagFor(against)}`),
      code,
      complaint,
    };
  const listCommand = request.all ? undefined : listCommandFor(against) + (request.filter ? "" : " --no-filter");
  return { output: renderNote(findings.groups, { since, listCommand }), code, complaint, notices };
}

async function checked(
  sessions: Sessions,
  against: CheckRequest["against"],
): Promise<{ findings: Findings; settings: Settings }> {
  if ("staged" in against) return sessions.engine.checkStaged();
  return { findings: await findingsAgainst(sessions, against), settings: await sessions.engine.workspace.settings() };
}

/** Completes "introduced …". */
function sinceWhen(against: CheckRequest["against"]): string {
  if ("staged" in against) return "by the staged changes";
  return "base" in against ? `since ${against.base}` : "this session";
}
