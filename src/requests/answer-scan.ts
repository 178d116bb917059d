// Answers a request for a scan's report.

import type { OnProgress } from "../base/progress.ts";
import type { Engine } from "../engine/engine.ts";
import { NotQuick } from "../engine/scan.ts";
import type { FilterMode } from "../filter/filtered.ts";
import { renderScan, showsEveryCopy } from "../report/scan.ts";
import { narrow } from "../report/scope.ts";
import type { Answer, ScanRequest } from "./request.ts";
import { shown } from "./shown.ts";

/** The watcher, whose mode is "ready", leaves all long work to the asking process. */
export async function answerScan(
  engine: Engine,
  { report, filter }: ScanRequest,
  mode: FilterMode,
  onProgress?: OnProgress,
): Promise<Answer> {
  const onlyIfQuick = mode === "ready";
  const everyCopy = showsEveryCopy(report.format);
  if (onlyIfQuick && everyCopy) return { isUnfinished: true };
  const settings = await engine.workspace.settings();
  // A higher score only narrows the usual scan, so that its groups and their ids stay as they are.
  const minScore = Math.min(settings.min_score, report.minScore ?? 1);
  try {
    const scanned = await engine.scan({ minScore, everyCopy, onlyIfQuick, onProgress });
    const onScoring: OnProgress = (done, total) => onProgress?.(done, total, "Scoring");
    const filtered = await shown(narrow(scanned, report), settings, filter ? mode : "off", onScoring);
    const { findings, dropped, unscored, problem } = filtered;
    if (onlyIfQuick && unscored > 0) return { isUnfinished: true };
    const output = await renderScan(findings, { ...report, dropped, isBelowSettings: minScore < settings.min_score });
    return { output, complaint: problem };
  } catch (error) {
    if (error instanceof NotQuick) return { isUnfinished: true };
    throw error;
  }
}
