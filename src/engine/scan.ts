// Finds every duplicate in a project.

import type { OnProgress } from "../base/progress.ts";
import type { Findings } from "../code/findings.ts";
import { type Codebase, detect } from "../detector/detect.ts";
import { findingsOf, textReader } from "./findings.ts";
import type { View, Workspace } from "./workspace.ts";

/** A scan's groups depend on every file, so the last answer is cached for as long as none changes. */
export async function scan(
  workspace: Workspace,
  view: View,
  { minScore, everyCopy }: { minScore: number; everyCopy: boolean },
  onProgress?: OnProgress,
): Promise<Findings> {
  const { project, tree } = workspace;
  const { fileIds } = view.snapshot;
  const options = { minScore, everyCopy, tests: view.settings.tests };
  const key = `scan ${everyCopy} ${project.root}`;
  const inputs = Bun.hash.xxHash64(JSON.stringify([options, [...fileIds]])).toString();
  const cached = workspace.kept<Pick<Findings, "groups" | "files"> & { inputs: string }>(key);
  if (cached?.inputs === inputs) {
    const textOf = textReader((path) => tree.contents(path, fileIds.get(path) as string));
    return { root: project.root, groups: cached.groups, files: cached.files, textOf };
  }
  const codebases: Codebase[] = [];
  for (const language of workspace.languagesOf(view.snapshot))
    codebases.push(await workspace.codebaseOf(view.snapshot, language, onProgress));
  const files = codebases.flatMap((codebase) => codebase.files);
  const findings = findingsOf(project.root, detect(codebases, options), files);
  workspace.keep(key, { inputs, groups: findings.groups, files: findings.files });
  return findings;
}
