// The scorer process. It keeps the model loaded for all of a user's work trees, and leaves when it has been idle.
// It is a process of its own so that a crash in native code costs only scores.

import { existsSync } from "node:fs";
import { FILTER } from "../../config/filter.ts";
import { messageOf } from "../base/errors.ts";
import { logError } from "../store/error-log.ts";
import { startScorer } from "./client.ts";
import { installedModel, type Model } from "./installed.ts";
import { type LoadedModel, loadModel } from "./model.ts";
import { keyOf } from "./prompt.ts";
import { isWanted, type Request, requestFiles, saveScorerState, takeRequests, takeScorerLock } from "./queue.ts";
import { cachedScores, forgetOldScores, saveScore, scorerFolder } from "./scores.ts";

/** Long enough to outlast a command that only looks whether a scorer is running. */
const LOCK_PATIENCE_MS = 500;

export async function serveScores(): Promise<void> {
  const model = installedModel();
  const folder = scorerFolder(model);
  const lock = takeScorerLock(folder, LOCK_PATIENCE_MS);
  if (!lock) return;
  saveScorerState(folder, { pid: process.pid });
  try {
    forgetOldScores(folder);
    await workUntilIdle(model, folder);
  } catch (error) {
    if (!isCurrent(folder)) return;
    saveScorerState(folder, { pid: process.pid, failure: messageOf(error) });
    logError("scorer", error);
    // Or they would pile up for as long as the model stays broken.
    takeRequests(folder);
    return;
  }
  lock.close();
  // A request may have come between the last look and now, from a command that saw the lock held.
  if (isCurrent(folder) && requestFiles(folder).length > 0) startScorer();
}

async function workUntilIdle(model: Model, folder: string): Promise<void> {
  let loaded: LoadedModel | undefined;
  let requests: Request[] = [];
  let busyMs = performance.now();
  while (isCurrent(folder) && performance.now() - busyMs < FILTER.idleMs) {
    // Newest first: an agent's few fresh pairs go before the rest of a long scan or calibration.
    requests = [...requests, ...takeRequests(folder)]
      .filter((request) => request.texts.length > 0 && isWanted(request))
      .sort((a, b) => b.madeMs - a.madeMs);
    const text = requests[0]?.texts.shift();
    if (text === undefined) await Bun.sleep(2 * FILTER.pollMs);
    else if (!cachedScores(folder).has(keyOf(text))) {
      if (!loaded) {
        loaded = await inTime(loadModel(model));
        saveScorerState(folder, { pid: process.pid, backend: loaded.backend });
      }
      saveScore(folder, keyOf(text), await inTime(loaded.score(text)));
      busyMs = performance.now();
    }
  }
}

/** False once the model is removed, replaced or changed. */
function isCurrent(folder: string): boolean {
  try {
    return existsSync(folder) && scorerFolder(installedModel()) === folder;
  } catch {
    return false;
  }
}

function inTime<T>(step: Promise<T>): Promise<T> {
  const { promise: late, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(() => reject(new Error("the model is too slow on this machine")), FILTER.stepMs);
  return Promise.race([step, late]).finally(() => clearTimeout(timer));
}
