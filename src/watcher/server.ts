// The watcher: one process for a work tree, held to that by a lock. Requests and background work take turns, so each
// sees a workspace at rest.

import { renameSync } from "node:fs";
import { LIMITS } from "../../config/limits.ts";
import { BUILD } from "../base/build.ts";
import { messageOf, UserError } from "../base/errors.ts";
import { gitEnvironment, type Project } from "../project/project.ts";
import { answer } from "../requests/answer.ts";
import { answerHook } from "../requests/hooks.ts";
import { remembered } from "../requests/remember.ts";
import { type Answer, eventOf, type Request } from "../requests/request.ts";
import { logError } from "../store/error-log.ts";
import { projectFolder } from "../store/home.ts";
import { lockWorkTree } from "../store/state.ts";
import { textOfAnswer } from "./answers.ts";
import { Background } from "./background.ts";
import { type Envelope, SOCKET_FILE } from "./client.ts";
import { Lifetime } from "./lifetime.ts";
import { type Asker, listen } from "./socket.ts";

/** A note for an asker that is about to give up must not count as told. */
const SENDING_MS = 700;
/** Two that ask for the lock at the same moment would otherwise both be refused. */
const LOCK_PATIENCE_MS = 20;

/** `first` is the request that the watcher was started for. Never returns, unless the project has a watcher already. */
export async function serve(project: Project, first?: { request: Request; asker: Asker }): Promise<void> {
  process.umask(0o077);
  const lock = lockWorkTree(project.root, "watcher", LOCK_PATIENCE_MS);
  if (!lock) return;
  // From here the socket has a short address, however long the path to it.
  process.chdir(projectFolder(project.root));
  const background = new Background(project);
  let pending = 0;

  const handle = async (request: Request, asker: Asker, startBy: number): Promise<void> => {
    idle.refresh();
    pending++;
    await asker.send("\n");
    const isOnlyOneAsked = Date.now() < startBy - SENDING_MS;
    const reply = await background
      .inTurn(() => replyTo(background, request, asker, isOnlyOneAsked))
      .catch(complaintFor);
    pending--;
    const isEnd = eventOf(request) === "end";
    const isUnwanted = asker === first?.asker && !(hasSocket && reply.wantsWatcher);
    const isLast = pending === 0 && (isUnwanted || (isEnd && lifetime.isOver()));
    // Before the answer, so that a `start` straight after it does not find a watcher that is about to leave.
    if (isLast) lifetime.resign();
    await asker.send(textOfAnswer(isLast ? { ...reply, wantsWatcher: false } : reply));
    if (isLast) await background.finish().finally(() => lifetime.leave());
    background.afterRequest(request, reply);
  };
  const hasSocket = tryToListen(async ({ build, project: theirs, environment, request, startBy }, asker) => {
    if (build !== BUILD || theirs.kind !== project.kind) lifetime.leave();
    if (request.kind === "ping") await asker.send(textOfAnswer(await answer(background.sessions, request, "ready")));
    else if (environment !== gitEnvironment() && request.kind !== "end")
      await asker.send(textOfAnswer({ isUnfinished: true }));
    else await handle(request, asker, startBy);
  });
  const lifetime = new Lifetime(project, lock, () => pending > 0);
  const idle = setTimeout(() => lifetime.leave(), LIMITS.watcherIdleMs);
  // The hook that started it does the remembering: only that knows whether it is still there.
  if (first) await handle(first.request, first.asker, 0);
  if (!hasSocket) lifetime.leave();
  background.start();
  await new Promise(() => {});
}

async function replyTo(
  background: Background,
  request: Request,
  asker: Asker,
  isOnlyOneAsked: boolean,
): Promise<Answer> {
  const { sessions } = background;
  // Stops pile up behind a long check. Starts and ends change a session, so they count however late.
  if (asker.isGone() && !["start", "end"].includes(eventOf(request))) return { hasWorkLeft: true };
  if (request.kind !== "hook") return answer(sessions, request, "ready");
  const reply = await answerHook(sessions, request, async (early) => {
    await asker.send(textOfAnswer({ ...early, isEarly: true }));
    background.makeRoom();
  });
  // Remembering here saves the hook from loading the store, but is only right if this note is sure to be the one told.
  const willArrive = !asker.isGone() && Date.now() < request.expires - SENDING_MS;
  return willArrive && isOnlyOneAsked && request.others.length === 0
    ? remembered(sessions.engine.project, reply)
    : reply;
}

/** Some file systems and sandboxes have no sockets. There each hook's request gets a process of its own. */
function tryToListen(handle: (envelope: Envelope, asker: Asker) => Promise<void>): boolean {
  // Bound under a name of its own and then renamed, which replaces a dead watcher's socket in one step.
  const draft = `${SOCKET_FILE}.${process.pid}`;
  try {
    listen(draft, handle);
    renameSync(draft, SOCKET_FILE);
    return true;
  } catch (error) {
    logError("watcher", error);
    return false;
  }
}

function complaintFor(error: unknown): Answer {
  if (error instanceof UserError) return { code: 2, complaint: messageOf(error) };
  // The watcher is never the source of truth: whatever went wrong here, the command can try for itself.
  logError("watcher", error);
  return { isUnfinished: true };
}
