// One project's files as a process knows them. A command makes one and drops it; the watcher keeps one warm.

import type { OnProgress } from "../base/progress.ts";
import type { SourceFile } from "../code/unit.ts";
import type { Codebase } from "../detector/detect.ts";
import type { Language } from "../languages/language.ts";
import { isManifestOf, isSource, languageOf, languagesAmong } from "../languages/list.ts";
import { type FileIds, UNREAD } from "../project/contents.ts";
import { storedIdsOf } from "../project/filters.ts";
import { type Listing, listFiles } from "../project/listing.ts";
import { type Project, repositoryOf } from "../project/project.ts";
import type { Scope } from "../project/scope.ts";
import { settingsTextOf } from "../project/settings-text.ts";
import { ChangedMeanwhile, type FileRecord, type Snapshot, WorkTree } from "../project/work-tree.ts";
import { readSettings } from "../settings/read.ts";
import type { Settings } from "../settings/settings.ts";
import { Cache } from "../store/cache.ts";
import { EarlierVersions } from "./earlier-versions.ts";
import { Kept } from "./kept.ts";
import { MEMO_KEYS, SyntaxStore, syntaxKey, type Version } from "./syntax-store.ts";

/** The project at one moment. The same object for as long as neither part changes. */
export interface View {
  snapshot: Snapshot;
  settings: Settings;
}

export type ListFiles = (scope: Scope) => Promise<Listing>;

/** With what its layout was made from: paths to text. */
export type LaidOut = Codebase & { manifests: Map<string, string> };

interface Derived {
  snapshot: Snapshot;
  languages: Language[];
  codebases: Map<Language, LaidOut>;
}

const ATTEMPTS = 4;

export class Workspace {
  readonly syntax: SyntaxStore;
  readonly tree: WorkTree;
  readonly earlier: EarlierVersions;
  readonly kept: Kept;
  private readonly cache: Cache;
  private lastSettings: { text: string | undefined; settings: Settings } | undefined;
  private lastView: View | undefined;
  private derived: Derived | undefined;
  /** One object for each present file, because its sites are told apart by identity. */
  private readonly files = new Map<string, SourceFile>();
  private readonly manifests = new Map<string, { id: string; text: string }>();

  /** Only the watcher has a `keptList`. */
  constructor(
    readonly project: Project,
    private readonly keptList?: ListFiles,
  ) {
    const { root } = project;
    this.cache = new Cache(repositoryOf(project), keptList !== undefined);
    this.syntax = new SyntaxStore(this.cache);
    this.kept = new Kept(this.cache);
    this.earlier = new EarlierVersions(project, this.syntax);
    this.tree = new WorkTree(root, new Map(this.cache.readJson<[string, FileRecord][]>(root)));
  }

  async settings(): Promise<Settings> {
    const text = await this.settingsText();
    if (!this.lastSettings || this.lastSettings.text !== text)
      this.lastSettings = { text, settings: await readSettings(text) };
    return this.lastSettings.settings;
  }

  /** Runs `work` on the project as it is now; again, if a file changes under it. */
  async withView<T>(work: (view: View) => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      const settings = await this.settings();
      const snapshot = await this.snapshot(settings);
      if (this.lastView?.snapshot !== snapshot || this.lastView.settings !== settings)
        this.lastView = { snapshot, settings };
      try {
        return await work(this.lastView);
      } catch (error) {
        if (!(error instanceof ChangedMeanwhile) || attempt === ATTEMPTS) throw error;
      }
    }
  }

  /** The source files among `versions`, which are the latest snapshot's or a part of them. */
  async filesOf(versions: Iterable<Version>, onProgress?: OnProgress): Promise<SourceFile[]> {
    const sources = [...versions].filter(([path, id]) => id !== UNREAD && isSource(path));
    const syntaxes = await this.syntax.load(sources, (absent) => this.contentsOf(absent), onProgress);
    return sources.map(([path], at) => {
      if (this.files.get(path)?.syntax !== syntaxes[at]) this.files.set(path, { path, syntax: syntaxes[at] });
      return this.files.get(path) as SourceFile;
    });
  }

  /** Parses a source that has just been written, so that the next view finds it ready. */
  async readAhead(path: string): Promise<void> {
    const id = this.tree.peek(path);
    if (id !== UNREAD) await this.syntax.add([path, id], this.tree.contents(path, id), this.files.get(path)?.syntax);
  }

  /** Those that have a source file. */
  languagesOf(snapshot: Snapshot): Language[] {
    return this.derivedFrom(snapshot).languages;
  }

  /** The same object for as long as the snapshot is, so that what is worked out from it can be kept. */
  async codebaseOf(snapshot: Snapshot, language: Language, onProgress?: OnProgress): Promise<LaidOut> {
    const { codebases } = this.derivedFrom(snapshot);
    const known = codebases.get(language);
    if (known) return known;
    const sources: Version[] = [];
    const others: Version[] = [];
    for (const version of snapshot.fileIds) {
      const [path, id] = version;
      if (languageOf(path) === language) sources.push(version);
      else if (id !== UNREAD && isManifestOf(language, path)) others.push(version);
    }
    const files = await this.filesOf(sources, onProgress);
    const manifests = await this.manifestsAmong(others);
    const codebase = { files, manifests, layout: (await language.loadLayout())(files, manifests) };
    codebases.set(language, codebase);
    return codebase;
  }

  /** The ids that git would give files which a snapshot leaves unread. */
  storedIdsOf(paths: string[]): Promise<FileIds> {
    return storedIdsOf(this.project.root, paths);
  }

  get hasUnsaved(): boolean {
    return this.syntax.hasUnsaved || this.tree.hasUnsaved || this.kept.hasUnsaved;
  }

  /** Writes what was learned to the cache, and forgets the versions that are no longer needed. */
  save(): void {
    const { syntax, tree, project, kept } = this;
    tree.release();
    const records = tree.takeUnsaved();
    if (!this.lastView || !(syntax.hasUnsaved || kept.hasUnsaved || records.length > 0)) return;
    const { fileIds } = this.lastView.snapshot;
    const versions = [fileIds, ...kept.needs].flatMap((ids) => [...ids]);
    const inUse = new Set([...versions.map(syntaxKey), ...this.earlier.inUse, project.root, ...MEMO_KEYS]);
    syntax.keepOnly(inUse);
    for (const known of [this.files, this.manifests])
      for (const path of known.keys()) if (!fileIds.has(path)) known.delete(path);
    const entries = [...syntax.takeUnsaved()];
    if (records.length > 0) entries.push([project.root, Buffer.from(JSON.stringify(records))]);
    // Apart, since the next scan replaces all of the one and little of the other.
    for (const part of [entries, [...kept.takeUnsaved()]]) if (part.length > 0) this.cache.write(part, [...inUse]);
  }

  protected async settingsText(): Promise<string | undefined> {
    return settingsTextOf(this.project.root);
  }

  protected async snapshot(scope: Scope): Promise<Snapshot> {
    return this.tree.snapshot(await (this.keptList?.(scope) ?? listFiles(this.project, scope)));
  }

  /** By id, for versions of the latest snapshot. */
  protected async contentsOf(versions: Version[]): Promise<Map<string, Uint8Array>> {
    return new Map(versions.map(([path, id]) => [id, this.tree.contents(path, id)]));
  }

  private derivedFrom(snapshot: Snapshot): Derived {
    if (this.derived?.snapshot !== snapshot)
      this.derived = { snapshot, languages: languagesAmong(snapshot.fileIds.keys()), codebases: new Map() };
    return this.derived;
  }

  /** Paths to text. */
  private async manifestsAmong(versions: Version[]): Promise<Map<string, string>> {
    const changed = versions.filter(([path, id]) => this.manifests.get(path)?.id !== id);
    const contents = await this.contentsOf(changed);
    for (const [path, id] of changed)
      this.manifests.set(path, { id, text: new TextDecoder().decode(contents.get(id)) });
    return new Map(versions.map(([path]) => [path, this.manifests.get(path)?.text as string]));
  }
}
