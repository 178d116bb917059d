// The watcher's socket. Requests and background work take turns, so each sees a workspace at rest.

import { renameSync } from "node:fs";
import type { Socket } from "bun";
import { LIMITS } from "../../config/limits.ts";
import { BUILD } from "../base/build.ts";
import { messageOf, UserError } from "../base/errors.ts";
import type { Project } from "../project/project.ts";
import { answer } from "../requests/answer.ts";
import { remembered } from "../requests/remember.ts";
import type { Answer } from "../requests/request.ts";
import { logError } from "../store/error-log.ts";
import { projectFolder } from "../store/home.ts";
import { Background } from "./background.ts";
import { askWatcher, type Envelope, SOCKET_FILE } from "./client.ts";
import { Lifetime } from "./lifetime.ts";

const SENDING_MS = 700;

interface Connection {
  received: Buffer[];
  unsent?: Buffer;
}

/** Never returns, unless the project has a watcher already. */
export async function serve(project: Project): Promise<void> {
  if (await askWatcher(project, { kind: "ping" })) return;
  process.umask(0o077);
  // From here the socket has a short address, however long the path to it.
  process.chdir(projectFolder(project.root));
  // Bound under a name of its own and then renamed, so that of two watchers that start at once, just one stays.
  const draft = `${SOCKET_FILE}.${process.pid}`;
  const background = new Background(project);
  const handle = async (
    socket: Socket<Connection>,
    { build, project: theirs, request, expires }: Envelope,
  ): Promise<void> => {
    if (build !== BUILD || theirs.kind !== project.kind) lifetime.leave();
    if (request.kind !== "ping") idle.refresh();
    const reply = await background
      .inTurn(async () => {
        const reply = await answer(background.sessions, request, "ready");
        // A note for an asker that has given up must not count as told.
        return Date.now() < expires - SENDING_MS ? remembered(project.root, reply) : reply;
      })
      .catch(complaintFor);
    const mayBeLast = request.kind === "end" || (request.kind === "hook" && request.event === "end");
    const isLast = mayBeLast && lifetime.isOver();
    // Before the answer, so that a `start` straight after it does not find a watcher that is about to leave.
    if (isLast) lifetime.stopListening();
    socket.data.unsent = Buffer.from(JSON.stringify(reply));
    send(socket);
    if (isLast) await background.inTurn(async () => lifetime.leave());
    background.afterRequest(request);
  };
  Bun.listen<Connection>({
    unix: draft,
    socket: {
      open(socket) {
        socket.data = { received: [] };
      },
      data(socket, chunk) {
        socket.data.received.push(Buffer.from(chunk));
        if (chunk.at(-1) !== 10) return;
        Promise.try(() => handle(socket, JSON.parse(Buffer.concat(socket.data.received).toString()))).catch(() =>
          socket.end(),
        );
      },
      drain: send,
    },
  });
  const lifetime = new Lifetime(project, draft);
  renameSync(draft, SOCKET_FILE);
  const idle = setTimeout(() => lifetime.leave(), LIMITS.watcherIdleMs);
  background.start();
  await new Promise(() => {});
}

function send(socket: Socket<Connection>): void {
  const { unsent } = socket.data;
  if (!unsent) return;
  socket.data.unsent = unsent.subarray(Math.max(0, socket.write(unsent)));
  if (socket.data.unsent.length === 0) socket.end();
}

function complaintFor(error: unknown): Answer {
  if (error instanceof UserError) return { code: 2, complaint: messageOf(error) };
  // The watcher is never the source of truth: whatever went wrong here, the command can try for itself.
  logError("watcher", error);
  return { isUnfinished: true };
}
