// What the hooks add to start, check and end: each copy is told once, and a session outlives its harness.

import { NoBaseline } from "../base/errors.ts";
import type { Group } from "../code/findings.ts";
import type { View } from "../engine/workspace.ts";
import { renderNote } from "../note/note.ts";
import { hasSources, startSession, suspend, takeBaseline } from "../session/lifecycle.ts";
import type { Sessions } from "../session/sessions.ts";
import { type News, newsIn } from "../session/told.ts";
import { logError } from "../store/error-log.ts";
import { removeSession, replaceMemory, type Session } from "../store/sessions.ts";
import { type Answer, type HookRequest, listCommandFor } from "./request.ts";
import { shownToAgent } from "./shown.ts";

const CLOSING_LINE = "You may reuse the existing code, merge the copies, or leave them as they are.";
const PRINT_CLOSING_LINE = `${CLOSING_LINE} Then close with your full answer to the task: only your last message is printed.`;
/** A session's time of last use decides when it is collected; once an hour is exact enough, and saves a write. */
const TOUCH_MS = 60 * 60 * 1000;

export async function answerHook(sessions: Sessions, request: HookRequest): Promise<Answer> {
  const { workspace } = sessions.engine;
  if (request.event === "start") return { wantsWatcher: await startSession(sessions, request.session) };
  try {
    const session = sessions.get(request.session);
    if (request.event === "end")
      return session && !session.isSuspended ? await workspace.withView((view) => end(sessions, session, view)) : {};
    if (!session || session.isSuspended) return { wantsWatcher: await startSession(sessions, request.session) };
    return await workspace.withView(async (view) => ({
      ...(await stop(sessions, session, view, request)),
      wantsWatcher: hasSources(view),
    }));
  } catch (error) {
    if (!(error instanceof NoBaseline)) throw error;
    logError(`hook in ${workspace.project.root}`, error);
    removeSession(workspace.project.root, request.session);
    return request.event === "stop" ? { wantsWatcher: await takeBaseline(workspace, request.session) } : {};
  }
}

async function newsFor(sessions: Sessions, session: Session, view: View): Promise<News> {
  return newsIn((await shownToAgent(sessions, session, view)).findings, session.memory);
}

async function stop(sessions: Sessions, session: Session, view: View, request: HookRequest): Promise<Answer> {
  const { name, memory } = session;
  const news = await newsFor(sessions, session, view);
  const { groups } = news;
  if (groups.length > 0 && !request.continued) {
    const closingLine = request.print ? PRINT_CLOSING_LINE : CLOSING_LINE;
    const output = renderNote(groups, {
      since: "this session",
      listCommand: listCommandFor({ session: name }),
      closingLine,
    });
    return { output, remember: { session: name, from: memory, to: news.memoryAfterwards } };
  }
  if (!Bun.deepEquals(news.memory, memory) || Date.now() - session.used > TOUCH_MS) {
    replaceMemory(sessions.engine.project.root, name, memory, news.memory);
  }
  return {};
}

async function end(sessions: Sessions, session: Session, view: View): Promise<Answer> {
  suspend(sessions.engine.workspace, session, view);
  const untold = (await newsFor(sessions, session, view)).groups.map(untoldLine);
  if (untold.length > 0)
    replaceMemory(sessions.engine.project.root, session.name, session.memory, { ...session.memory, untold });
  return {};
}

export function untoldLine({ places }: Group): string {
  return places
    .slice(0, 2)
    .map(({ path, startLine, name }) => `${path}:${startLine} \`${name}\``)
    .join(" ≈ ");
}
