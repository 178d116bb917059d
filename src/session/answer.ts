// Answers requests. This is the one core behind the command line, the hooks and the watcher.

import { NoBaseline, UserError } from "../base/errors.ts";
import { shellWord } from "../base/text.ts";
import type { Findings } from "../code/findings.ts";
import { applyFilter, type FilterMode, type OnProgress } from "../filter/filter.ts";
import { renderNote } from "../note/note.ts";
import { renderJson } from "../report/json.ts";
import { removeSession } from "../store/sessions.ts";
import type { Checker } from "./checker.ts";
import { answerHook } from "./hooks.ts";
import { startSession } from "./lifecycle.ts";
import { type Against, type Answer, type CheckRequest, listCommandFor, type Request } from "./request.ts";

export async function answer(
  checker: Checker,
  request: Request,
  mode: FilterMode,
  onProgress?: OnProgress,
): Promise<Answer> {
  const { root } = checker.workspace.project;
  switch (request.kind) {
    case "ping":
      return { output: String(process.pid) };
    case "start":
      await startSession(checker, request.session);
      return { wantsWatcher: true };
    case "end":
      if (!removeSession(root, request.session))
        throw new UserError(`there is no session \`${request.session}\` here; \`precedent status\` lists them`);
      return {};
    case "check":
      return answerCheck(checker, request, mode, onProgress);
    case "hook":
      return answerHook(checker, request);
  }
}

export async function findingsAgainst(checker: Checker, against: Against): Promise<Findings> {
  if ("base" in against) return checker.sinceRevision(against.base);
  const session = checker.session(against.session);
  if (session) return checker.workspace.withView((view) => checker.sinceStart(session, view));
  const flag = against.session === "default" ? "" : ` --session ${shellWord(against.session)}`;
  throw new NoBaseline(
    `session \`${against.session}\` was never started here; run \`precedent start${flag}\`, or use \`check --base REF\``,
  );
}

async function answerCheck(
  checker: Checker,
  request: CheckRequest,
  mode: FilterMode,
  onProgress?: OnProgress,
): Promise<Answer> {
  const { against, format } = request;
  let findings = await findingsAgainst(checker, against);
  let complaint: string | undefined;
  if (request.filter && findings.groups.length > 0 && (await checker.workspace.settings()).filter) {
    const filtered = await applyFilter(findings, mode, onProgress);
    if (mode === "ready" && filtered.unscored > 0) return { isUnfinished: true };
    findings = filtered.findings;
    complaint = filtered.problem;
  }
  const code = findings.groups.length > 0 ? 1 : 0;
  if (format === "json") return { output: renderJson(findings), code, complaint };
  if (format === "sarif")
    return { output: (await import("../report/sarif.ts")).renderSarif(findings), code, complaint };
  const since = "base" in against ? `since ${against.base}` : "this session";
  const listCommand = request.all ? undefined : listCommandFor(against) + (request.filter ? "" : " --no-filter");
  return { output: renderNote(findings.groups, { since, listCommand }), code, complaint };
}
