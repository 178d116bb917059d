// Starts the threads that help this one. They are only ever a help: what one leaves undone is done here.

import { LIMITS } from "../../config/limits.ts";
import { threadEntry } from "../base/build.ts";
import { logError } from "../store/error-log.ts";

/** The work that each thread must get, since it has to start. */
const LEAST_SHARE_MS = 20;

/** How many are worth starting beside this one, for work that would take it about so long. */
export function helpersFor(ms: number, most: number = LIMITS.threads): number {
  const asked = Number.parseInt(process.env.PRECEDENT_THREADS ?? "", 10);
  const useful = Math.min(navigator.hardwareConcurrency, Math.floor(ms / LEAST_SHARE_MS), LIMITS.threads);
  return Math.max(0, Math.min(asked >= 1 ? asked : useful, most) - 1);
}

/** `name` is that of a file in this folder. */
export function startThread<T>(name: string, onMessage: (data: T) => void, onLost: () => void): Worker {
  const worker = new Worker(threadEntry(`engine/${name}`));
  worker.onmessage = ({ data }: MessageEvent<T>): void => onMessage(data);
  worker.onerror = ({ message }: ErrorEvent): void => {
    logError(name, new Error(message));
    onLost();
  };
  worker.addEventListener("close", onLost);
  return worker;
}
