// The engine's front door: questions about one project, answered as data. It knows no agents, and renders nothing.

import type { OnProgress } from "../base/progress.ts";
import type { Findings } from "../code/findings.ts";
import type { Found } from "../code/found.ts";
import type { FindOptions } from "../detector/find.ts";
import type { FileIds } from "../project/contents.ts";
import { indexStamp } from "../project/history.ts";
import type { Project } from "../project/project.ts";
import type { Settings } from "../settings/settings.ts";
import type { Baseline } from "../store/sessions.ts";
import { occupiedSince } from "../store/work-trees.ts";
import { withChanges } from "./baselines.ts";
import { checkAgainst } from "./check.ts";
import { findIn } from "./find.ts";
import { checkRevision, checkStaged } from "./revision-check.ts";
import { type ScanOptions, scan } from "./scan.ts";
import { StagedWorkspace } from "./staged-workspace.ts";
import { Timeline } from "./timeline.ts";
import { type ListFiles, type View, Workspace } from "./workspace.ts";

/** What was worked out for one baseline. */
interface Kept {
  start: FileIds;
  timeline?: Timeline;
  answer?: { view: View; index: string; findings: Findings };
}

export class Engine {
  readonly workspace: Workspace;
  private kept = new WeakMap<Baseline, Kept>();

  constructor(
    readonly project: Project,
    list?: ListFiles,
  ) {
    this.workspace = new Workspace(project, list);
  }

  /** The same object for as long as all that it depends on stays the same. `session` is the baseline's name. */
  async check(baseline: Baseline, view: View, session: string = ""): Promise<Findings> {
    const { suspendedFiles } = baseline;
    const { start, timeline, answer } = this.keptFor(baseline, session);
    const index = timeline ? indexStamp(this.project.root) : "";
    if (answer?.view === view && answer.index === index) return answer.findings;
    const last = suspendedFiles
      ? await withChanges(this.workspace, start, new Map(suspendedFiles), view.snapshot.fileIds)
      : start;
    const baselines = [...((await timeline?.arrivals()) ?? []), last];
    const findings = await checkAgainst(this.workspace, view, baselines, baseline, timeline);
    this.kept.set(baseline, { start, timeline, answer: { view, index, findings } });
    return findings;
  }

  /** Asks git now for what the first check that finds something would have to wait for. It follows a `check`. */
  async gatherEvidence(baseline: Baseline): Promise<void> {
    await this.kept.get(baseline)?.timeline?.evidence();
  }

  /** Against the point where the work tree's history parted from `revision`. */
  checkRevision(revision: string): Promise<Findings> {
    return checkRevision(this.workspace, revision);
  }

  /** Git's index against HEAD, with the settings that are staged. Git names the index in this process's environment. */
  async checkStaged(): Promise<{ findings: Findings; settings: Settings }> {
    const workspace = new StagedWorkspace(this.project);
    const findings = await checkStaged(workspace);
    workspace.save();
    return { findings, settings: await workspace.settings() };
  }

  scan(options: ScanOptions = {}): Promise<Findings> {
    return this.workspace.withView((view) => scan(this.workspace, view, options));
  }

  find(words: string, options: FindOptions, onProgress?: OnProgress): Promise<Found[]> {
    return this.workspace.withView((view) => findIn(this.workspace, view, words, options, onProgress));
  }

  /** Does all the work of a check, as if that one file were new, and of a search from it. It keeps no answer. */
  async rehearse(path: string): Promise<void> {
    await this.workspace.withView(async (view) => {
      await findIn(this.workspace, view, path, { limit: 1, from: path });
      const baseline = new Map(view.snapshot.fileIds);
      baseline.delete(path);
      return checkAgainst(this.workspace, view, [baseline], view.settings);
    });
  }

  /** Says whether an answer was kept for it. */
  forget(baseline: Baseline): boolean {
    return this.kept.delete(baseline);
  }

  /** Earlier versions of files have no one owner, so all go, and some are read again. */
  forgetBaselines(): void {
    this.kept = new WeakMap();
    this.workspace.earlier.clear();
  }

  private keptFor(baseline: Baseline, session: string): Kept {
    const { root, kind } = this.project;
    const known = this.kept.get(baseline);
    if (known && (known.timeline?.isCurrent ?? true)) return known;
    const { files, mark } = baseline;
    const start = known?.start ?? new Map(files);
    if (!mark || kind !== "git") return { start };
    return {
      start,
      timeline: new Timeline(this.workspace, start, mark, () => occupiedSince(root, mark.seconds, session)),
    };
  }
}
