// Finds every duplicate in a project. Each scan is cached, and the next one redoes only what has changed since.

import { LIMITS } from "../../config/limits.ts";
import { hashWide } from "../base/hash.ts";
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
import { isSource } from "../languages/list.ts";
import { type FileIds, UNREAD } from "../project/contents.ts";
import type { CompareThreads } from "./compare-threads.ts";
import { findingsOf, textReader } from "./findings.ts";
import { helpersFor } from "./threads.ts";
import type { LaidOut, View, Workspace } from "./workspace.ts";

export interface ScanOptions {
  minScore?: number;
  /** Whether every place of a group is compared with the one to keep. A check always does so. */
  everyCopy?: boolean;
  /** Throw `NotQuick` in place of a long search. For a process that others are waiting on. */
  onlyIfQuick?: boolean;
  onProgress?: OnProgress;
}

/** Roughly, for the groups in that much source. */
const COMPARED_BYTES_PER_MS = 15_000;
/** Comparing takes little longer than the search that feeds it, so more would only wait. */
const COMPARING_THREADS = 3;

export class NotQuick extends Error {}

/** What a scan was of. */
interface Subject {
  minScore: number;
  tests: boolean;
  fileIds: FileIds;
}

/** It is kept apart from the work, since a later scan reads only one of the two. */
interface Result extends Pick<Findings, "groups" | "files"> {
  /** One for each group. */
  origins: Origin[];
}

interface Work extends Subject {
  lines: number;
  memo: Memo["before"];
}

export async function scan(workspace: Workspace, view: View, options: ScanOptions): Promise<Findings> {
  const { project, tree, kept } = workspace;
  const { fileIds } = view.snapshot;
  const { minScore = view.settings.min_score, everyCopy, onlyIfQuick, onProgress } = options;
  const now: Subject = { minScore, tests: view.settings.tests, fileIds };
  const [resultKey, workKey] = [`scan ${project.root}`, `work ${project.root}`];
  const stamp = `${hashWide(JSON.stringify([minScore, now.tests, [...fileIds]]))}`;
  const known = kept.get<Result>(resultKey, stamp);
  if (known && !everyCopy) {
    const textOf = textReader((path) => tree.contents(path, fileIds.get(path) as string));
    return { root: project.root, groups: known.groups, files: known.files, textOf };
  }
  const last = known ? undefined : kept.latest<Work>(workKey);
  if (onlyIfQuick && !known && !(last && isSmallStep(last, now))) throw new NotQuick();
  const codebases: LaidOut[] = [];
  for (const language of workspace.languagesOf(view.snapshot))
    codebases.push(await workspace.codebaseOf(view.snapshot, language, onProgress));
  const files = codebases.flatMap((codebase) => codebase.files);
  if (known) return findingsOf(project.root, comparedInFull(known.groups, known.origins, codebases), files);

  const earlier = last && filesOf(workspace, last.fileIds, fileIds, files);
  const newBytes = bytesAdded(earlier ?? [], files);
  const isQuick = earlier !== undefined && newBytes <= LIMITS.watchedScanBytes;
  if (onlyIfQuick && !isQuick) throw new NotQuick();
  const memo: Memo = {
    files: earlier ?? [],
    hasSameManifests: last !== undefined && manifestsOf(last.fileIds) === manifestsOf(fileIds),
    before: (earlier && last?.memo) ?? new Map(),
    after: new Map(),
  };
  using helpers = isQuick ? undefined : await threadsFor(workspace, fileIds, codebases, newBytes);
  const { groups, origins } = await detectForKeeping(codebases, { minScore, tests: now.tests, memo }, helpers);
  const findings = findingsOf(project.root, groups, files);
  const lines = findings.files.reduce((sum, file) => sum + file.lines, 0);
  kept.set(resultKey, stamp, { groups, files: findings.files, origins } satisfies Result);
  kept.set(workKey, stamp, { ...now, lines, memo: memo.after } satisfies Work, fileIds);
  return everyCopy ? { ...findings, groups: comparedInFull(groups, origins, codebases) } : findings;
}

async function threadsFor(
  { syntax }: Workspace,
  fileIds: FileIds,
  codebases: LaidOut[],
  newBytes: number,
): Promise<CompareThreads | undefined> {
  const count = helpersFor(newBytes / COMPARED_BYTES_PER_MS, COMPARING_THREADS);
  if (count === 0) return undefined;
  return new (await import("./compare-threads.ts")).CompareThreads(count, () =>
    codebases.map(({ files, layout, manifests }) => ({
      language: layout.language,
      files: files.map(({ path }) => [path, syntax.encodingOf([path, fileIds.get(path) as string])]),
      manifests,
    })),
  );
}

function isSmallStep(last: Work, { minScore, tests, fileIds }: Subject): boolean {
  const changed = [...fileIds].filter(([path, id]) => last.fileIds.get(path) !== id).length;
  const isSmall = last.lines <= LIMITS.watchedScanLines && changed <= LIMITS.watchedScanFiles;
  return isSmall && last.minScore === minScore && last.tests === tests && isQuickToRepeat(last.memo);
}

/** The sources among `earlier`, unless the cache has lost one. Those that have not changed are taken from `present`. */
function filesOf(
  { syntax }: Workspace,
  earlier: FileIds,
  now: FileIds,
  present: SourceFile[],
): SourceFile[] | undefined {
  const versions = [...earlier].filter(([path, id]) => id !== UNREAD && isSource(path));
  const byPath = new Map(present.map((file) => [file.path, file]));
  const files = versions.flatMap(([path, id]) => {
    const same = now.get(path) === id ? byPath.get(path) : undefined;
    const old = same ? undefined : syntax.ifParsed([path, id]);
    return same ?? (old ? { path, syntax: old } : []);
  });
  return files.length === versions.length ? files : undefined;
}

function manifestsOf(fileIds: FileIds): string {
  return JSON.stringify([...fileIds].filter(([path]) => !isSource(path)));
}

function bytesAdded(earlier: SourceFile[], files: SourceFile[]): number {
  return [...new Set(files).difference(new Set(earlier))].reduce((sum, { syntax }) => sum + syntax.source.length, 0);
}

function comparedInFull(groups: Group[], origins: Origin[], codebases: Codebase[]): Group[] {
  const files = new Map(codebases.flatMap((codebase) => codebase.files).map((file) => [file.path, file]));
  return groups.map((group, index) => {
    const { layout } = codebases.find((each) => each.layout.language === group.places[0].language) as Codebase;
    return withEveryCopy(group, origins[index], layout, files);
  });
}
