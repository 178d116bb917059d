// The filter at work, once there is a model with a cut-off.

import type { OnProgress } from "../base/progress.ts";
import { printable } from "../base/text.ts";
import type { Findings } from "../code/findings.ts";
import type { Filtered, FilterMode } from "./filtered.ts";
import { calibrationOf, installedModel } from "./installed.ts";
import { groupText, keyOf } from "./prompt.ts";
import { cachedScores, scorerFolder } from "./scores.ts";

export async function dropLowGroups(findings: Findings, mode: FilterMode, onProgress?: OnProgress): Promise<Filtered> {
  const model = installedModel();
  const { cutoff, languages } = calibrationOf(model);
  const folder = scorerFolder(model);
  const judged = findings.groups.filter(({ places }) => languages.includes(places[0].language));
  const texts = judged.map((group) => groupText(findings, group));
  const keys = texts.map(keyOf);
  let scores = cachedScores(folder);
  let problem: string | undefined;

  const missing = texts.filter((_, index) => !scores.has(keys[index]));
  if (missing.length > 0) {
    const { scoreLater, scoreNow } = await import("./client.ts");
    if (mode === "ready") scoreLater(folder, missing);
    else ({ scores, problem } = await scoreNow(folder, texts, onProgress));
  }

  const low = new Set(judged.filter((_, index) => (scores.get(keys[index]) ?? cutoff) < cutoff));
  return {
    findings: { ...findings, groups: findings.groups.filter((group) => !low.has(group)) },
    dropped: low.size,
    unscored: keys.filter((key) => !scores.has(key)).length,
    problem,
  };
}

export function describeCutoff(): string {
  const model = installedModel();
  const { cutoff, languages, dropped, groups } = calibrationOf(model);
  const effect = `dropped ${Math.round(100 * dropped)}% of ${groups} labelled groups, in ${languages.join(" and ")} only`;
  return printable(`${model.name}, cut-off ${cutoff.toPrecision(3)}, which ${effect}`);
}
