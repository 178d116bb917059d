// The engine's front door: questions about one project, answered as data. It knows no agents, and renders nothing.

import type { OnProgress } from "../base/progress.ts";
import type { Findings } from "../code/findings.ts";
import type { Found } from "../code/found.ts";
import type { FindOptions } from "../detector/find.ts";
import type { FileIds } from "../project/contents.ts";
import { historyStamp } from "../project/history.ts";
import { listFiles } from "../project/listing.ts";
import type { Project } from "../project/project.ts";
import { fileIdsAt, mergeBaseWith } from "../project/revisions.ts";
import type { Baseline } from "../store/sessions.ts";
import { foreignBaselines, withChanges } from "./baselines.ts";
import { checkAgainst } from "./check.ts";
import { findIn } from "./find.ts";
import { scan } from "./scan.ts";
import { type ListFiles, type View, Workspace } from "./workspace.ts";

/** What was worked out for one baseline, and the state of git's history that it holds for. */
interface Kept {
  historyStamp: string;
  baselines: FileIds[];
  answer?: { view: View; findings: Findings };
}

export interface ScanOptions {
  minScore?: number;
  /** Whether every place of a group is compared with the one to keep. A check always does so. */
  everyCopy?: boolean;
  onProgress?: OnProgress;
}

export class Engine {
  readonly workspace: Workspace;
  private kept = new WeakMap<Baseline, Kept>();

  constructor(
    readonly project: Project,
    list: ListFiles = (scope) => listFiles(project, scope),
  ) {
    this.workspace = new Workspace(project, list);
  }

  /** The same object for as long as all that it depends on stays the same. */
  async check(baseline: Baseline, view: View): Promise<Findings> {
    const { files, suspendedFiles } = baseline;
    const kept = await this.keptFor(baseline);
    if (kept.answer?.view === view) return kept.answer.findings;
    const resumed =
      suspendedFiles &&
      (await withChanges(this.workspace, new Map(files), new Map(suspendedFiles), view.snapshot.fileIds));
    const baselines = resumed ? kept.baselines.with(-1, resumed) : kept.baselines;
    const findings = await checkAgainst(this.workspace, view, baselines, baseline);
    this.kept.set(baseline, { ...kept, answer: { view, findings } });
    return findings;
  }

  /** Against the point where the work tree's history parted from `revision`. */
  async checkRevision(revision: string): Promise<Findings> {
    const { project, workspace } = this;
    const baseline = await fileIdsAt(project.root, await mergeBaseWith(project, revision));
    return workspace.withView((view) => checkAgainst(workspace, view, [baseline], view.settings));
  }

  scan({ minScore, everyCopy = false, onProgress }: ScanOptions = {}): Promise<Findings> {
    return this.workspace.withView((view) =>
      scan(this.workspace, view, { minScore: minScore ?? view.settings.min_score, everyCopy }, onProgress),
    );
  }

  find(words: string, options: FindOptions, onProgress?: OnProgress): Promise<Found[]> {
    return this.workspace.withView((view) => findIn(this.workspace, view, words, options, onProgress));
  }

  /** Does all the work of a check, as if that one file were new, and keeps nothing. */
  async rehearse(path: string): Promise<void> {
    await this.workspace.withView((view) => {
      const baseline = new Map(view.snapshot.fileIds);
      baseline.delete(path);
      return checkAgainst(this.workspace, view, [baseline], view.settings);
    });
  }

  /** Earlier versions of files have no one owner, so all go, and some are read again. */
  forgetBaselines(): void {
    this.kept = new WeakMap();
    this.workspace.earlier.clear();
  }

  private async keptFor(baseline: Baseline): Promise<Kept> {
    const { files, mark } = baseline;
    const stamp = mark && this.project.kind === "git" ? historyStamp(this.project.root) : "";
    const known = this.kept.get(baseline);
    if (known?.historyStamp === stamp) return known;
    const start = new Map(files);
    const hasMoved = mark && stamp !== "" && stamp !== mark.stamp;
    const foreign = hasMoved ? await foreignBaselines(this.workspace, start, mark) : [];
    return { historyStamp: stamp, baselines: [...foreign, start] };
  }
}
