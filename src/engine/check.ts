// Finds the duplicates among the code that no baseline accounts for.

import type { Findings } from "../code/findings.ts";
import { allowedCopies, type CheckedCodebase } from "../detector/allowed.ts";
import { type Difference, detect, noveltyOf, withPastesAsNew } from "../detector/detect.ts";
import { LANGUAGES, languageOf } from "../languages/list.ts";
import type { FileIds } from "../project/contents.ts";
import type { Scope } from "../project/scope.ts";
import { differenceFrom } from "./baselines.ts";
import { withBrought } from "./brought.ts";
import { findingsOf } from "./findings.ts";
import type { Timeline } from "./timeline.ts";
import type { View, Workspace } from "./workspace.ts";

/** `recorded` is what the baselines cover. `timeline` is asked only once something has been found. */
export async function checkAgainst(
  workspace: Workspace,
  view: View,
  baselines: FileIds[],
  recorded: Scope,
  timeline?: Timeline,
): Promise<Findings> {
  const { snapshot, settings } = view;
  const differences: Difference[] = [];
  for (const baseline of baselines)
    differences.push(await differenceFrom(workspace, baseline, snapshot, [recorded, settings]));
  const findings = await findingsIn(workspace, view, differences);
  if (!timeline || (findings.groups.length === 0 && !findings.allowed?.length)) return findings;
  const start = differences[differences.length - 1];
  const brought = await timeline.brought(start.after, snapshot.fileIds);
  const amended = differences.map((difference) => withBrought(difference, brought, start));
  return amended.every((each, at) => each === differences[at]) ? findings : findingsIn(workspace, view, amended);
}

async function findingsIn(
  workspace: Workspace,
  { snapshot, settings }: View,
  differences: Difference[],
): Promise<Findings> {
  const codebases: CheckedCodebase[] = [];
  for (const language of LANGUAGES) {
    const isOwn = ({ path }: { path: string }): boolean => languageOf(path) === language;
    const own = differences.map(({ before, after }) => ({ before: before.filter(isOwn), after: after.filter(isOwn) }));
    const novelty = noveltyOf(own);
    if (!novelty.values().some(({ fresh }) => fresh.includes(1))) continue;
    const codebase = await workspace.codebaseOf(snapshot, language);
    codebases.push({ ...codebase, novelty: withPastesAsNew(novelty, own, codebase.files) });
  }
  const options = { minScore: settings.min_score, tests: settings.tests, everyCopy: true };
  const groups = detect(codebases, options);
  const edited = new Set(differences.flatMap(({ after }) => after.map(({ path }) => path)));
  const allowed = allowedCopies(codebases, groups, edited, options);
  const files = codebases.flatMap((codebase) => codebase.files);
  return { ...findingsOf(workspace.project.root, groups, files), allowed };
}
