// Runs the detector on a workspace, and keeps each answer for as long as all that it depends on stays the same.

import type { Findings } from "../code/findings.ts";
import type { SourceFile } from "../code/unit.ts";
import type { Manifest } from "../files/contents.ts";
import { historyStamp } from "../files/history.ts";
import { manifestAt, mergeBaseWith } from "../files/revisions.ts";
import type { OnProgress } from "../filter/filter.ts";
import type { ClusterOptions } from "../group/cluster.ts";
import { detect } from "../group/detect.ts";
import { type Difference, noveltyOf } from "../lineage/novelty.ts";
import { damagedBaseline, readSession, type Session } from "../store/sessions.ts";
import { differenceFrom, foreignBaselines, withChanges } from "./baselines.ts";
import { MissingContents, type View, type Workspace } from "./workspace.ts";

interface Kept {
  session: Session;
  history?: { stamp: string; baselines: Manifest[] };
  answer?: { view: View; findings: Findings };
}

export class Checker {
  private readonly kept = new Map<string, Kept>();

  constructor(readonly workspace: Workspace) {}

  /** As it is stored now. */
  session(name: string): Session | undefined {
    const kept = this.kept.get(name);
    const session = readSession(this.workspace.project.root, name, kept?.session);
    if (session) this.kept.set(name, kept?.session.sum === session.sum ? { ...kept, session } : { session });
    return session;
  }

  /** Frees what other sessions needed. Earlier versions of files have no one owner, so all go and some are read again. */
  keepOnly(names: string[]): void {
    if (this.kept.keys().every((name) => names.includes(name))) return;
    this.kept.clear();
    this.workspace.earlier.clear();
    this.workspace.combined.clear();
  }

  async sinceStart(session: Session, view: View): Promise<Findings> {
    const { workspace } = this;
    const { files, suspendedFiles, exclude, mark } = session.baseline;
    const kept = this.kept.get(session.name) ?? { session };
    const stamp = mark && workspace.project.kind === "git" ? historyStamp(workspace.project.root) : "";
    if (kept.history?.stamp !== stamp) {
      const start = new Map(files);
      const hasMoved = mark && stamp !== "" && stamp !== mark.stamp;
      kept.history = { stamp, baselines: [...(hasMoved ? await foreignBaselines(workspace, start, mark) : []), start] };
      kept.answer = undefined;
    }
    if (kept.answer?.view === view) return kept.answer.findings;
    try {
      let { baselines } = kept.history;
      if (suspendedFiles)
        baselines = [
          ...baselines.slice(0, -1),
          await withChanges(workspace, new Map(files), new Map(suspendedFiles), view.snapshot.manifest),
        ];
      kept.answer = { view, findings: await this.against(baselines, exclude, view) };
      return kept.answer.findings;
    } catch (error) {
      throw error instanceof MissingContents ? damagedBaseline(session.name) : error;
    }
  }

  async sinceRevision(revision: string): Promise<Findings> {
    const { project } = this.workspace;
    const baseline = await manifestAt(project.root, await mergeBaseWith(project, revision));
    return this.workspace.withView((view) => this.against([baseline], [], view));
  }

  /** A scan's groups depend on every file, so the last answer is cached for as long as none changes. */
  async everything(view: View, minScore: number, onProgress?: OnProgress): Promise<Findings> {
    const { cache, project, tree } = this.workspace;
    const { manifest } = view.snapshot;
    const options = { minScore, tests: view.settings.tests };
    const key = `scan ${project.root}`;
    const inputs = Bun.hash.xxHash64(JSON.stringify([options, [...manifest]])).toString();
    const cached = cache.readJson<Pick<Findings, "groups" | "files"> & { inputs: string }>(key);
    if (cached?.inputs === inputs) {
      const textOf = textReader((path) => tree.contents(path, manifest.get(path) as string));
      return { root: project.root, groups: cached.groups, files: cached.files, textOf };
    }
    const findings = await this.search(view, options, onProgress);
    this.workspace.unsaved.set(key, { inputs, groups: findings.groups, files: findings.files });
    return findings;
  }

  /** Does all the work of a check, as if that one file were new, and keeps nothing. */
  async rehearse(path: string): Promise<void> {
    await this.workspace.withView((view) => {
      const baseline = new Map(view.snapshot.manifest);
      baseline.delete(path);
      return this.against([baseline], [], view);
    });
  }

  private async against(baselines: Manifest[], unrecorded: string[], view: View): Promise<Findings> {
    const { snapshot, settings } = view;
    const differences: Difference[] = [];
    for (const baseline of baselines) {
      differences.push(await differenceFrom(this.workspace, baseline, snapshot.manifest, unrecorded, settings.exclude));
    }
    const novelty = noveltyOf(differences);
    const isAnythingNew = [...novelty.values()].some(({ fresh }) => fresh.includes(1));
    if (!isAnythingNew) return findingsOf(this.workspace.project.root, [], []);
    return this.search(view, { minScore: settings.min_score, tests: settings.tests, novelty });
  }

  private async search(view: View, options: ClusterOptions, onProgress?: OnProgress): Promise<Findings> {
    const { files, manifests } = await this.workspace.codeOf(view.snapshot, onProgress);
    return findingsOf(
      this.workspace.project.root,
      detect(files, manifests, options).map(({ group }) => group),
      files,
    );
  }
}

function findingsOf(root: string, groups: Findings["groups"], files: SourceFile[]): Findings {
  const sources = new Map(files.map(({ path, syntax }) => [path, syntax.source]));
  const searched = files
    .filter(({ syntax }) => !syntax.skipped)
    .map(({ path, syntax }) => ({ path, lines: syntax.lines }));
  return { root, groups, files: searched, textOf: textReader((path) => sources.get(path) as Uint8Array) };
}

function textReader(sourceOf: (path: string) => Uint8Array): Findings["textOf"] {
  const lines = new Map<string, string[]>();
  return ({ path, startLine, endLine }) => {
    if (!lines.has(path)) lines.set(path, new TextDecoder().decode(sourceOf(path)).split(/\r?\n/));
    return (lines.get(path) as string[]).slice(startLine - 1, endLine).join("\n");
  };
}
