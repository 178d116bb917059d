// A project as git's index has it, with the settings and manifests from there too. It reads the index once, and the disk never.

import { resolve } from "node:path";
import { UserError } from "../base/errors.ts";
import type { FileIds } from "../project/contents.ts";
import { gitFoldersOf, type Project } from "../project/project.ts";
import { type StagedTree, stagedTree } from "../project/revisions.ts";
import type { Scope } from "../project/scope.ts";
import { settingsTextIn } from "../project/settings-text.ts";
import { stagedSnapshot } from "../project/staged.ts";
import type { Snapshot } from "../project/work-tree.ts";
import { asCheckedOut } from "./baselines.ts";
import type { Version } from "./syntax-store.ts";
import { Workspace } from "./workspace.ts";

export class StagedWorkspace extends Workspace {
  private readonly index: string;
  private read: Promise<StagedTree> | undefined;

  constructor(project: Project) {
    const { root, kind } = project;
    if (kind !== "git")
      throw new UserError(`--staged needs git, and ${root} is not a work tree; use \`precedent start\` instead`);
    super(project);
    // For `commit -a` and `commit PATH`, git gives its hooks a temporary index that holds what will be committed.
    this.index = resolve(root, process.env.GIT_INDEX_FILE || `${gitFoldersOf(root).own}/index`);
  }

  override async storedIdsOf(paths: string[]): Promise<FileIds> {
    const { fileIds } = await this.staged();
    return new Map(paths.map((path) => [path, fileIds.get(path) as string]));
  }

  protected override async settingsText(): Promise<string | undefined> {
    return settingsTextIn(this.project.root, await this.staged());
  }

  protected override async snapshot(scope: Scope): Promise<Snapshot> {
    const stored = await stagedSnapshot(this.project.root, this.index, await this.staged(), scope);
    return { ...stored, fileIds: await asCheckedOut(this, stored.fileIds, new Map()) };
  }

  protected override contentsOf(versions: Version[]): Promise<Map<string, Uint8Array>> {
    return this.earlier.contentsOf(versions.map(([, id]) => id));
  }

  private staged(): Promise<StagedTree> {
    this.read ??= stagedTree(this.project.root, this.index);
    return this.read;
  }
}
