// What the hooks add to start, check and end: each copy is told once, and a session outlives its harness.

import { NoBaseline } from "../base/errors.ts";
import type { Findings, Group } from "../code/findings.ts";
import type { View } from "../engine/workspace.ts";
import { takeEntryBaseline } from "../session/entering.ts";
import { type FirstPart, oldCodeFirst } from "../session/first-part.ts";
import { hiddenAmong } from "../session/hidden.ts";
import { hasSources, startSession, suspend, takeBaseline } from "../session/lifecycle.ts";
import { changeAfter } from "../session/outcomes.ts";
import type { Sessions } from "../session/sessions.ts";
import { groupsWithNews, type News, newsIn, toldPaths } from "../session/told.ts";
import { logError } from "../store/error-log.ts";
import { readMemory, type ToldCopy } from "../store/memory.ts";
import { removeSession, type Session } from "../store/sessions.ts";
import { hookNote } from "./hook-note.ts";
import { store } from "./remember.ts";
import { type Answer, type HookRequest, listCommandFor } from "./request.ts";
import { shown } from "./shown.ts";

/** Sends a stop's answer for the first part of a large change. Left out, nobody goes on to the rest. */
export type SendEarly = (answer: Answer) => Promise<void>;

/** A session's time of last use decides when it is collected; once an hour is exact enough, and saves a write. */
const TOUCH_MS = 60 * 60 * 1000;

export async function answerHook(sessions: Sessions, request: HookRequest, sendEarly?: SendEarly): Promise<Answer> {
  const { workspace } = sessions.engine;
  const { event, session: name, enteredSince, isElsewhere } = request;
  try {
    let session = sessions.get(name);
    const isLive = session !== undefined && !session.isSuspended;
    if (!isLive && (event === "end" || (isElsewhere && (event === "stop" || !session)))) return {};
    if (!session && enteredSince !== undefined) {
      await takeEntryBaseline(workspace, name, enteredSince);
      session = sessions.get(name);
    }
    if (event === "start" || !session || session.isSuspended)
      return { wantsWatcher: await startSession(sessions, name) };
    const live = session;
    return await workspace.withView(async (view) =>
      event === "end"
        ? end(sessions, live, view, request)
        : { ...(await stop(sessions, live, view, request, sendEarly)), wantsWatcher: hasSources(view) },
    );
  } catch (error) {
    if (!(error instanceof NoBaseline)) throw error;
    logError(`hook in ${workspace.project.root}`, error);
    removeSession(workspace.project.root, name);
    return event === "end" ? {} : { wantsWatcher: await takeBaseline(workspace, name) };
  }
}

async function stop(
  sessions: Sessions,
  session: Session,
  view: View,
  request: HookRequest,
  sendEarly?: SendEarly,
): Promise<Answer> {
  // Harnesses set their flag after any hook's turn.
  const followsNote = request.continued || (request.isExtraTurn && session.memory.lastNote !== undefined);
  const answerWith = async (findings: Findings, checked?: FirstPart): Promise<Answer> => {
    const news = await newsFor(sessions, view, findings, session, request, checked);
    const untold = followsNote ? [] : await untoldGroups(findings, news, view);
    const groups = part ? oldCodeFirst(untold) : untold;
    const change = changeAfter(session.name, session, news, groups);
    const isChanged = !Bun.deepEquals(change.to, session.memory) || Date.now() - session.used > TOUCH_MS;
    const remember = isChanged ? change : undefined;
    if (request.others.length > 0) return { groups, followsNote, remember };
    return { output: hookNote(groups, listCommandFor({ session: session.name }), request.print), remember };
  };
  const part = sessions.firstPart(session, view);
  if (part) {
    const early = await answerWith(await sessions.checkPart(session, view, part), part);
    if (!part.hasRest || !sendEarly || followsNote) return { ...early, hasWorkLeft: part.hasRest };
    await sendEarly(early);
  }
  return answerWith(await sessions.check(session, view));
}

async function end(sessions: Sessions, session: Session, view: View, request: HookRequest): Promise<Answer> {
  suspend(sessions.engine.workspace, session, view);
  const part = sessions.firstPart(session, view);
  const findings = await (part ? sessions.checkPart(session, view, part) : sessions.check(session, view));
  const news = await newsFor(sessions, view, findings, session, request, part);
  const change = changeAfter(session.name, session, news, []);
  const to = { ...change.to, untold: (await untoldGroups(findings, news, view)).map(untoldLine) };
  if (!Bun.deepEquals(to, session.memory)) store(sessions.engine.project, { ...change, to });
  return {};
}

async function newsFor(
  { engine }: Sessions,
  view: View,
  findings: Findings,
  session: Session,
  { others }: HookRequest,
  checked?: FirstPart,
): Promise<News> {
  const toldElsewhere = (): ToldCopy[] =>
    others.flatMap((root) => {
      try {
        return readMemory(root, session.name)?.memory.told ?? [];
      } catch {
        // That work tree's own stop deals with it.
        return [];
      }
    });
  const paths = toldPaths(session.memory).filter((path) => !checked?.deferred.has(path));
  const hidden = await hiddenAmong(engine.workspace, view, paths);
  return newsIn(findings, session.memory, { part: checked, hidden, toldElsewhere });
}

/** Hooks never wait for the model: a group without a score is shown. */
async function untoldGroups(findings: Findings, news: News, { settings }: View): Promise<Group[]> {
  if (news.untold.size === 0) return [];
  return groupsWithNews((await shown(findings, settings, "ready")).findings.groups, news);
}

export function untoldLine({ places }: Group): string {
  return places
    .slice(0, 2)
    .map(({ path, startLine, name }) => `${path}:${startLine} \`${name}\``)
    .join(" ≈ ");
}
