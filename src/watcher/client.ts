// Asks a project's watcher, and starts one. This is all that a warm check loads, so it imports next to nothing.

import { LIMITS } from "../../config/limits.ts";
import { BUILD, SELF } from "../base/build.ts";
import { gitEnvironment, type Project } from "../project/project.ts";
import type { Answer, Request } from "../requests/request.ts";
import { homeFolder, projectFolder } from "../store/home.ts";
import { answerReader } from "./answers.ts";

export const SOCKET_FILE = "watcher.sock";

/** One line of JSON. The watcher sends an empty line when it has read it, then each answer as answers.ts writes it. */
export interface Envelope {
  build: string;
  project: Project;
  environment: string;
  request: Request;
  /** If the watcher is silent until then, the asker turns elsewhere. In milliseconds since 1970. */
  startBy: number;
}

export interface Listener {
  /** An answer that a better one may follow. */
  onEarly?(answer: Answer): void;
  /** Left out, a silent watcher's answer is `isUnfinished`. Given, the wait goes on. */
  onSilence?(): void;
}

/** The address of a socket holds about 100 bytes. */
const LONGEST_ADDRESS = 100;

/** Undefined when there is no watcher, or it leaves without an answer. One that is at work on it is waited for. */
export async function askWatcher(
  project: Project,
  request: Request,
  listener: Listener = {},
): Promise<Answer | undefined> {
  const folder = projectFolder(project.root);
  const { promise, resolve } = Promise.withResolvers<Answer | undefined>();
  const giveUp = (): void => resolve({ isUnfinished: true });
  const startBy = Date.now() + LIMITS.watcherAnswerMs;
  let timer = setTimeout(listener.onSilence ?? giveUp, LIMITS.watcherAnswerMs);
  const read = answerReader((answer) => (answer.isEarly ? listener.onEarly?.(answer) : resolve(answer)));
  const connect = (unix: string): Promise<unknown> =>
    Bun.connect({
      unix,
      socket: {
        open: (socket) =>
          void socket.write(
            `${JSON.stringify({ build: BUILD, project, environment: gitEnvironment(), request, startBy } satisfies Envelope)}\n`,
          ),
        data(_, chunk) {
          clearTimeout(timer);
          timer = setTimeout(giveUp, LIMITS.watcherWorkMs);
          read(chunk);
        },
        close: () => resolve(undefined),
      },
    });
  try {
    const path = `${folder}/${SOCKET_FILE}`;
    await (Buffer.byteLength(path) <= LONGEST_ADDRESS ? connect(path) : inFolder(folder, () => connect(SOCKET_FILE)));
    return await promise;
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

export function startWatcher(project: Project): void {
  spawnServer(["serve-watcher"], project).unref();
}

/** It answers `request`, if given, on its stdout. It has no streams of ours, so that a harness does not wait for it. */
export function spawnServer(command: string[], { root }: Project, request?: Request): Bun.Subprocess {
  // Bun's collector would otherwise wake the idle watcher every second; it collects after its work instead.
  // Told that the machine is small, it also lets less garbage pile up during one long check.
  const env = {
    ...process.env,
    PRECEDENT_HOME: homeFolder(),
    BUN_GC_TIMER_DISABLE: "1",
    BUN_JSC_forceRAMSize: "200000000",
  };
  return Bun.spawn([...SELF, ...command, "-C", root, ...(request ? [JSON.stringify(request)] : [])], {
    cwd: "/",
    env,
    stdio: ["ignore", request ? "pipe" : "ignore", "ignore"],
    detached: true,
  });
}

function inFolder<T>(folder: string, work: () => T): T {
  const before = process.cwd();
  process.chdir(folder);
  try {
    return work();
  } finally {
    process.chdir(before);
  }
}
