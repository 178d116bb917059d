// Finds every duplicate in a project. Each scan is cached, and the next one redoes only what has changed since.

import { LIMITS } from "../../config/limits.ts";
import type { OnProgress } from "../base/progress.ts";
import type { Findings, Group } from "../code/findings.ts";
import type { SourceFile } from "../code/unit.ts";
import {
  type Codebase,
  detectForKeeping,
  isQuickToRepeat,
  type Memo,
  type Origin,
  withEveryCopy,
} from "../detector/detect.ts";
import type { FileIds } from "../project/contents.ts";
import { findingsOf, textReader } from "./findings.ts";
import type { View, Workspace } from "./workspace.ts";

export interface ScanOptions {
  minScore?: number;
  /** Whether every place of a group is compared with the one to keep. A check always does so. */
  everyCopy?: boolean;
  /** Throw `NotQuick` in place of a long search. For a process that others are waiting on. */
  onlyIfQuick?: boolean;
  onProgress?: OnProgress;
}

export class NotQuick extends Error {}

interface Scan extends Pick<Findings, "groups" | "files"> {
  minScore: number;
  tests: boolean;
  fileIds: FileIds;
  /** One for each group. */
  origins: Origin[];
  memo: Memo["before"];
}

export async function scan(workspace: Workspace, view: View, options: ScanOptions): Promise<Findings> {
  const { project, tree } = workspace;
  const { fileIds } = view.snapshot;
  const { minScore = view.settings.min_score, everyCopy, onlyIfQuick, onProgress } = options;
  const { tests } = view.settings;
  const key = `scan ${project.root}`;
  const kept = workspace.kept<Scan>(key);
  const last = kept?.minScore === minScore && kept.tests === tests ? kept : undefined;
  const isCurrent =
    last?.fileIds.size === fileIds.size && [...fileIds].every(([path, id]) => last.fileIds.get(path) === id);
  if (last && isCurrent && !everyCopy) {
    const textOf = textReader((path) => tree.contents(path, fileIds.get(path) as string));
    return { root: project.root, groups: last.groups, files: last.files, textOf };
  }
  if (onlyIfQuick && !(last && (isCurrent || isSmallStep(last, fileIds)))) throw new NotQuick();
  const codebases: Codebase[] = [];
  for (const language of workspace.languagesOf(view.snapshot))
    codebases.push(await workspace.codebaseOf(view.snapshot, language, onProgress));
  const files = codebases.flatMap((codebase) => codebase.files);
  if (onlyIfQuick && last && changedBytes(files, last, fileIds) > LIMITS.watchedScanBytes) throw new NotQuick();
  const memo: Memo = { before: kept?.memo ?? new Map(), after: new Map() };
  const { groups, origins } = last && isCurrent ? last : detectForKeeping(codebases, { minScore, tests, memo });
  const findings = findingsOf(project.root, groups, files);
  if (!isCurrent) {
    const next: Scan = { minScore, tests, fileIds, groups, files: findings.files, origins, memo: memo.after };
    workspace.keep(key, next);
  }
  return everyCopy ? { ...findings, groups: comparedInFull(groups, origins, codebases) } : findings;
}

function isSmallStep(last: Scan, fileIds: FileIds): boolean {
  const lines = last.files.reduce((sum, file) => sum + file.lines, 0);
  const changed = [...fileIds].filter(([path, id]) => last.fileIds.get(path) !== id).length;
  return lines <= LIMITS.watchedScanLines && changed <= LIMITS.watchedScanFiles && isQuickToRepeat(last.memo);
}

function changedBytes(files: SourceFile[], last: Scan, fileIds: FileIds): number {
  const changed = files.filter(({ path }) => last.fileIds.get(path) !== fileIds.get(path));
  return changed.reduce((sum, { syntax }) => sum + syntax.source.length, 0);
}

function comparedInFull(groups: Group[], origins: Origin[], codebases: Codebase[]): Group[] {
  const files = new Map(codebases.flatMap((codebase) => codebase.files).map((file) => [file.path, file]));
  return groups.map((group, index) => {
    const { layout } = codebases.find((each) => each.layout.language === group.places[0].language) as Codebase;
    return withEveryCopy(group, origins[index], layout, files);
  });
}
