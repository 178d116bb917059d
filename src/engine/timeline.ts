// What git's history means for one session's baseline, for as long as that history stands still.

import type { SourceFile } from "../code/unit.ts";
import { type Authorship, arrivalsIn, authorshipSince } from "../project/authorship.ts";
import type { FileIds } from "../project/contents.ts";
import { type FileVersions, fileVersionsOf } from "../project/file-versions.ts";
import { elsewhereStamp, historyStamp, indexStamp, type Mark } from "../project/history.ts";
import { stagedTree } from "../project/revisions.ts";
import type { WorkTreeId } from "../project/work-trees.ts";
import { foreignBaselines } from "./baselines.ts";
import { type Brought, broughtInto } from "./brought.ts";
import type { Workspace } from "./workspace.ts";

/** Gives the work trees that got a session of their own after the mark. */
export type Occupied = () => WorkTreeId[];

/** Each part is worked out when it is first needed, so a check that finds nothing while HEAD stays put runs no git. */
export class Timeline {
  private readonly stamp: string;
  private authorship: Authorship | undefined;
  private arrived: FileIds[] | undefined;
  private versions: Map<string, FileVersions> | undefined;
  private staged: { stamp: string; fileIds: FileIds } | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly start: FileIds,
    private readonly mark: Mark,
    private readonly occupied: Occupied,
  ) {
    this.stamp = this.stampNow();
  }

  get isCurrent(): boolean {
    return this.stamp === this.stampNow();
  }

  /** One baseline for each line of others' commits that HEAD has reached. */
  async arrivals(): Promise<FileIds[]> {
    const { workspace, start, mark } = this;
    if (this.stamp.startsWith(`${mark.stamp}\n`)) return [];
    this.arrived ??= await foreignBaselines(
      workspace,
      start,
      mark,
      await arrivalsIn(workspace.project.root, mark, await this.whose()),
    );
    return this.arrived;
  }

  /** Others' code that has come into the work tree in any other way. */
  async brought(changed: SourceFile[], now: FileIds): Promise<Brought[]> {
    const { workspace, mark, start } = this;
    const versions = await this.evidence();
    const isEarlier = ({ path }: SourceFile): boolean =>
      versions.get(path)?.earlier.includes(now.get(path) ?? "") === true;
    const mayTell = changed.some(isEarlier) || versions.values().some(({ changes }) => changes.length > 0);
    const staged = mayTell ? await this.stagedFiles() : new Map();
    return broughtInto(workspace, changed, now, { mark, start, versions, staged });
  }

  /** What `brought` needs of git's history, whatever has changed. */
  async evidence(): Promise<Map<string, FileVersions>> {
    this.versions ??= await this.fileVersions();
    return this.versions;
  }

  private async stagedFiles(): Promise<FileIds> {
    const { root } = this.workspace.project;
    const stamp = indexStamp(root);
    if (this.staged?.stamp !== stamp) this.staged = { stamp, fileIds: (await stagedTree(root)).fileIds };
    return this.staged.fileIds;
  }

  private async fileVersions(): Promise<Map<string, FileVersions>> {
    const { workspace, mark, stamp } = this;
    const key = `versions ${workspace.project.root} ${Bun.hash(JSON.stringify(mark))}`;
    const cached = workspace.kept.get<Map<string, FileVersions>>(key, stamp);
    if (cached) return cached;
    const versions = await fileVersionsOf(workspace.project.root, mark, await this.whose());
    workspace.kept.set(key, stamp, versions);
    return versions;
  }

  private async whose(): Promise<Authorship> {
    this.authorship ??= await authorshipSince(this.workspace.project.root, this.mark, this.occupied());
    return this.authorship;
  }

  private stampNow(): string {
    const { root } = this.workspace.project;
    return `${historyStamp(root)}\n${elsewhereStamp(root)}`;
  }
}
