// Versions of files that are not on the disk: those of baselines and commits, and those made by combining them.

import { UserError } from "../base/errors.ts";
import type { SourceFile } from "../code/unit.ts";
import { contentId } from "../project/contents.ts";
import type { Project } from "../project/project.ts";
import { blobsOf } from "../project/revisions.ts";
import { readSources } from "../store/sources.ts";
import { type Fetch, type SyntaxStore, syntaxKey, type Version } from "./syntax-store.ts";

/** Contents of a baseline that neither the state nor git has. */
export class MissingContents extends UserError {}

export class EarlierVersions {
  private readonly combined = new Map<string, Uint8Array>();
  private readonly parsed = new Set<string>();

  constructor(
    private readonly project: Project,
    private readonly syntax: SyntaxStore,
  ) {}

  /** Keeps contents that exist only in memory, and gives their id. */
  add(bytes: Uint8Array): string {
    const id = contentId(bytes);
    this.combined.set(id, bytes);
    return id;
  }

  added(id: string): Uint8Array | undefined {
    return this.combined.get(id);
  }

  async contentsOf(ids: string[]): Promise<Map<string, Uint8Array>> {
    const found = await this.contentsAmong(ids);
    if (ids.every((id) => found.has(id))) return found;
    throw new MissingContents("git lacks some files of that commit; fetch them, or clone without --filter");
  }

  /** Gives a way to look the versions up, which has nothing for those whose contents are not to be had. */
  async filesAmong(versions: Version[]): Promise<(version: Version) => SourceFile | undefined> {
    const found = await this.contentsAmong(versions.filter((each) => !this.syntax.has(each)).map(([, id]) => id));
    const present = versions.filter((version) => this.syntax.has(version) || found.has(version[1]));
    const files = await this.filesOf(present, async () => found);
    const byVersion = new Map(present.map((version, at) => [version.join(), files[at]]));
    return (version) => byVersion.get(version.join());
  }

  async filesOf(
    versions: Version[],
    fetch: Fetch = (absent) => this.contentsOf(absent.map(([, id]) => id)),
  ): Promise<SourceFile[]> {
    for (const version of versions) this.parsed.add(syntaxKey(version));
    const syntaxes = await this.syntax.load(versions, fetch);
    return versions.map(([path], at) => ({ path, syntax: syntaxes[at] }));
  }

  /** The syntax keys of those that checks have needed. */
  get inUse(): ReadonlySet<string> {
    return this.parsed;
  }

  clear(): void {
    this.combined.clear();
    this.parsed.clear();
  }

  private async contentsAmong(ids: string[]): Promise<Map<string, Uint8Array>> {
    const { root, kind } = this.project;
    const found = ids.length > 0 ? await readSources(root, ids) : new Map<string, Uint8Array>();
    for (const id of ids) if (this.combined.has(id)) found.set(id, this.combined.get(id) as Uint8Array);
    const missing = ids.filter((id) => !found.has(id));
    if (kind === "git") for (const [id, bytes] of await blobsOf(root, missing)) found.set(id, bytes);
    return found;
  }
}
