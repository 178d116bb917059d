// One project as a process knows it. A command makes one and drops it; the watcher keeps one warm.

import { UserError } from "../base/errors.ts";
import type { SourceFile } from "../code/unit.ts";
import { isRust, type Manifest, UNREAD } from "../files/contents.ts";
import { listFiles } from "../files/listing.ts";
import { gitFoldersOf, type Project } from "../files/project.ts";
import { blobsOf } from "../files/revisions.ts";
import { settingsTextOf } from "../files/settings-text.ts";
import { ChangedMeanwhile, type Sighting, type Snapshot, WorkTree } from "../files/work-tree.ts";
import type { OnProgress } from "../filter/filter.ts";
import { readSettings, type Settings } from "../settings/settings.ts";
import { Cache } from "../store/cache.ts";
import { readSources } from "../store/sources.ts";
import { HEADERS_KEY, Library } from "./library.ts";

/** The project at one moment. The same object for as long as neither part changes. */
export interface View {
  snapshot: Snapshot;
  settings: Settings;
}

export interface Code {
  files: SourceFile[];
  /** The text of each Cargo.toml. */
  manifests: Map<string, string>;
}

/** Contents of a baseline that neither the state nor git has. */
export class MissingContents extends UserError {}

const ATTEMPTS = 4;

export class Workspace {
  readonly cache: Cache;
  readonly library: Library;
  readonly tree: WorkTree;
  /** Contents that exist only in memory, made by combining versions. */
  readonly combined = new Map<string, Uint8Array>();
  /** Ids of earlier versions that checks have needed. */
  readonly earlier = new Set<string>();
  /** Values for the cache, by key, until `save`. */
  readonly unsaved = new Map<string, unknown>();
  /** Where the list of files comes from. The watcher puts a kept one here. */
  list: () => Promise<string[]>;
  private lastSettings: { text: string | undefined; settings: Settings } | undefined;
  private lastView: View | undefined;
  /** One object for each present file, because its sites are told apart by identity. */
  private readonly files = new Map<string, SourceFile>();
  private cargoTexts = new Map<string, string>();

  constructor(readonly project: Project) {
    const { root, kind } = project;
    this.cache = new Cache(kind === "git" ? gitFoldersOf(root).common : root);
    this.library = new Library(this.cache);
    this.tree = new WorkTree(root, new Map(this.cache.readJson<[string, Sighting][]>(root)));
    this.list = () => listFiles(project);
  }

  async settings(): Promise<Settings> {
    const text = settingsTextOf(this.project.root);
    if (!this.lastSettings || this.lastSettings.text !== text)
      this.lastSettings = { text, settings: await readSettings(text) };
    return this.lastSettings.settings;
  }

  /** Runs `work` on the project as it is now; again, if a file changes under it. */
  async withView<T>(work: (view: View) => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      const [listed, settings] = await Promise.all([this.list(), this.settings()]);
      const snapshot = this.tree.snapshot(listed, settings.exclude);
      if (this.lastView?.snapshot !== snapshot || this.lastView.settings !== settings)
        this.lastView = { snapshot, settings };
      try {
        return await work(this.lastView);
      } catch (error) {
        if (!(error instanceof ChangedMeanwhile) || attempt === ATTEMPTS) throw error;
      }
    }
  }

  /** The parsed files among `manifest`, which is the latest snapshot's or a part of it. */
  async filesOf(manifest: Manifest, onProgress?: OnProgress): Promise<SourceFile[]> {
    const entries = [...manifest].filter(([path, id]) => id !== UNREAD && isRust(path));
    const paths = new Map(entries.map(([path, id]) => [id, path]));
    await this.library.load(
      paths.keys(),
      async (ids) => new Map(ids.map((id) => [id, this.tree.contents(paths.get(id) as string, id)])),
      onProgress,
    );
    return entries.map(([path, id]) => {
      const syntax = this.library.get(id);
      if (this.files.get(path)?.syntax !== syntax) this.files.set(path, { path, syntax });
      return this.files.get(path) as SourceFile;
    });
  }

  async codeOf({ manifest }: Snapshot, onProgress?: OnProgress): Promise<Code> {
    const manifests = new Map<string, string>();
    const texts = new Map<string, string>();
    for (const [path, id] of manifest) {
      if (id === UNREAD || isRust(path)) continue;
      const text = this.cargoTexts.get(id) ?? new TextDecoder().decode(this.tree.contents(path, id));
      texts.set(id, text);
      manifests.set(path, text);
    }
    this.cargoTexts = texts;
    return { files: await this.filesOf(manifest, onProgress), manifests };
  }

  /** Contents of earlier versions, from wherever they are kept. */
  async contentsOf(ids: string[]): Promise<Map<string, Uint8Array>> {
    const { root, kind } = this.project;
    const found = await readSources(root, ids);
    for (const id of ids) if (this.combined.has(id)) found.set(id, this.combined.get(id) as Uint8Array);
    const missing = ids.filter((id) => !found.has(id));
    if (missing.length > 0 && kind === "git")
      for (const [id, bytes] of await blobsOf(root, missing)) found.set(id, bytes);
    if (ids.every((id) => found.has(id))) return found;
    throw new MissingContents("git lacks some files of that commit; fetch them, or clone without --filter");
  }

  /** Writes what was learned to the cache, and forgets the versions that are no longer needed. */
  save(): void {
    const { library, tree, project, unsaved } = this;
    tree.release();
    if (tree.isDirty && tree.sightings.size > 0) unsaved.set(project.root, [...tree.sightings]);
    tree.isDirty = false;
    if (!this.lastView || (!library.hasUnsaved && unsaved.size === 0)) return;
    const inUse = new Set([...this.lastView.snapshot.manifest.values(), ...this.earlier, project.root, HEADERS_KEY]);
    library.keepOnly(inUse);
    for (const path of this.files.keys()) if (!tree.sightings.has(path)) this.files.delete(path);
    function* entries(): Generator<[string, Uint8Array]> {
      for (const [key, value] of unsaved) yield [key, Buffer.from(JSON.stringify(value))];
      yield* library.takeUnsaved();
    }
    this.cache.write(entries(), [...inUse]);
    unsaved.clear();
  }
}
