// Asking the scorer for scores, and starting it when none is running.

import { existsSync, rmSync, writeFileSync } from "node:fs";
import { getPriority, setPriority } from "node:os";
import type { Subprocess } from "bun";
import { FILTER } from "../../config/filter.ts";
import { SELF } from "../base/build.ts";
import { messageOf } from "../base/errors.ts";
import type { OnProgress } from "../base/progress.ts";
import { printable } from "../base/text.ts";
import { logError } from "../store/error-log.ts";
import { homeFolder } from "../store/home.ts";
import { NO_OFFLOAD } from "./backends.ts";
import { installedModel } from "./installed.ts";
import { keyOf } from "./prompt.ts";
import { isScorerRunning, putRequest, scorerState } from "./queue.ts";
import { cachedScores, type Scores } from "./scores.ts";

/** When this process last asked for each pair in the background. */
const asked = new Map<string, number>();

/** Returns at once, and never throws: the groups are shown whatever happens here. */
export function scoreLater(folder: string, texts: string[]): void {
  const madeMs = Date.now();
  for (const [key, time] of asked) if (madeMs - time > FILTER.askAgainMs) asked.delete(key);
  const fresh = texts.slice(0, FILTER.backgroundPairs).filter((text) => !asked.has(folder + keyOf(text)));
  if (fresh.length === 0) return;
  for (const text of fresh) asked.set(folder + keyOf(text), madeMs);
  try {
    putRequest(folder, { texts: fresh, madeMs });
    if (!isScorerRunning(folder)) startScorer();
  } catch (error) {
    logError("filter", error);
  }
}

/** Returns all the scores that there are, and the reason if some of those asked for are not among them. */
export async function scoreNow(
  folder: string,
  texts: string[],
  onProgress?: OnProgress,
): Promise<{ scores: Scores; problem?: string }> {
  const scores = new Map(cachedScores(folder));
  const missing = new Map(texts.map((text) => [keyOf(text), text]));
  for (const key of missing.keys()) if (scores.has(key)) missing.delete(key);
  const total = missing.size;
  if (total === 0) return { scores };

  let request: string | undefined;
  try {
    request = putRequest(folder, { texts: [...missing.values()], madeMs: Date.now(), waiter: process.pid });
    onProgress?.(0, total);
    let started: Subprocess | undefined;
    let seen = { count: scores.size, atMs: performance.now() };
    for (;;) {
      // Looked at before the scores, so that a scorer's last score is never missed.
      const isAtWork = (started?.exitCode === null && started.signalCode === null) || isScorerRunning(folder);
      const cached = cachedScores(folder);
      if (cached.size !== seen.count) {
        seen = { count: cached.size, atMs: performance.now() };
        for (const [key, score] of cached) if (missing.delete(key)) scores.set(key, score);
        onProgress?.(total - missing.size, total);
      }
      if (missing.size === 0) return { scores };
      if (!isAtWork) {
        if (started || !existsSync(request)) throw new Error(scorerState(folder)?.failure ?? "the scorer died");
        started = startScorer();
      }
      if (performance.now() - seen.atMs > 2 * FILTER.stepMs) throw new Error("the scorer does not answer");
      await Bun.sleep(FILTER.pollMs);
    }
  } catch (error) {
    logError("filter", error);
    return { scores, problem: printable(messageOf(error)) };
  } finally {
    if (request) rmSync(request, { force: true });
  }
}

export function startScorer(): Subprocess {
  // A wrong value in one of the library's own variables stops it from loading.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("NODE_LLAMA_CPP_"));
  const scorer = Bun.spawn([...SELF, "serve-scorer"], {
    cwd: "/",
    env: {
      ...Object.fromEntries(inherited),
      ...(!installedModel().mayUseGpu && NO_OFFLOAD),
      PRECEDENT_HOME: homeFolder(),
    },
    stdio: ["ignore", "ignore", "ignore"],
    detached: true,
  });
  scorer.unref();
  lowerPriority(scorer.pid);
  return scorer;
}

/** For a detached child, and at once, because on Linux only the threads that start afterwards inherit it. */
export function lowerPriority(pid: number): void {
  try {
    setPriority(pid, Math.max(getPriority(pid), FILTER.niceness));
    // Most Linux desktops share the CPU between sessions first, and a detached process is a session of its own.
    writeFileSync(`/proc/${pid}/autogroup`, String(FILTER.niceness));
  } catch {
    // This system has no such groups.
  }
}
