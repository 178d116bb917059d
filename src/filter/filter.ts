// The optional last stage: leaves out the groups that the model scores under its cut-off.
// Most users have no model, so this module costs them one stat and loads nothing more.

import { existsSync } from "node:fs";
import { messageOf, UserError } from "../base/errors.ts";
import type { OnProgress } from "../base/progress.ts";
import { printable } from "../base/text.ts";
import type { Findings } from "../code/findings.ts";
import { logError } from "../store/error-log.ts";
import type { Filtered, FilterMode } from "./filtered.ts";
import { calibrationFile } from "./paths.ts";

/** Never throws, and never hides a group that has no score. */
export async function applyFilter(findings: Findings, mode: FilterMode, onProgress?: OnProgress): Promise<Filtered> {
  const untouched = { findings, dropped: 0, unscored: 0 };
  if (findings.groups.length === 0 || !existsSync(calibrationFile())) return untouched;
  try {
    return await active().dropLowGroups(findings, mode, onProgress);
  } catch (error) {
    if (!(error instanceof UserError)) logError("filter", error);
    return { ...untouched, problem: printable(messageOf(error)) };
  }
}

/** One line for `status`. */
export function describeFilter(): string {
  try {
    return `on: ${active().describeCutoff()}`;
  } catch (error) {
    return `off: ${printable(messageOf(error))}`;
  }
}

function active(): typeof import("./active.ts") {
  return require("./active.ts");
}
