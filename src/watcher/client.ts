// Asks a project's watcher, and starts one. This is all that a warm check loads, so it imports next to nothing.

import { LIMITS } from "../../config/limits.ts";
import { BUILD, SELF } from "../base/build.ts";
import { parseJson } from "../base/json.ts";
import type { Project } from "../project/project.ts";
import type { Answer, Request } from "../requests/request.ts";
import { homeFolder, projectFolder } from "../store/home.ts";

export const SOCKET_FILE = "watcher.sock";

/** One line of JSON. The answer is JSON too, and ends with the connection. */
export interface Envelope {
  build: string;
  project: Project;
  request: Request;
  /** When the asker stops waiting, in milliseconds since 1970. */
  expires: number;
}

/** The address of a socket holds about 100 bytes. */
const LONGEST_ADDRESS = 100;

/** Undefined when there is no watcher, or it does not answer in time. */
export async function askWatcher(project: Project, request: Request): Promise<Answer | undefined> {
  const folder = projectFolder(project.root);
  const { promise, resolve } = Promise.withResolvers<Answer | undefined>();
  const timer = setTimeout(resolve, LIMITS.watcherAnswerMs);
  const expires = Date.now() + LIMITS.watcherAnswerMs;
  const chunks: Buffer[] = [];
  const connect = (unix: string): Promise<unknown> =>
    Bun.connect({
      unix,
      socket: {
        open: (socket) =>
          void socket.write(`${JSON.stringify({ build: BUILD, project, request, expires } satisfies Envelope)}\n`),
        data: (_, chunk) => void chunks.push(Buffer.from(chunk)),
        close: () => resolve(parseJson(Buffer.concat(chunks).toString()) as Answer | undefined),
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

/** The watcher has no streams of ours, so that a harness does not wait for it. */
export function startWatcher({ root }: Project): void {
  // Bun's collector would otherwise wake the idle watcher every second; it collects after its work instead.
  const env = { ...process.env, PRECEDENT_HOME: homeFolder(), BUN_GC_TIMER_DISABLE: "1" };
  Bun.spawn([...SELF, "serve-watcher", "-C", root], {
    cwd: "/",
    env,
    stdio: ["ignore", "ignore", "ignore"],
    detached: true,
  }).unref();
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
