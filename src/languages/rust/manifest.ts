// Cargo packages: their names, targets and dependencies, from the text of their manifests.

import { posix } from "node:path";
import { folderOf } from "../../base/paths.ts";
import { asName } from "./shown.ts";
import { namedTargets, type Target } from "./targets.ts";
import { field, parse, type Table, table, text, texts } from "./toml.ts";

export interface Package {
  /** Relative to the project root: empty, or ending in `/`. */
  folder: string;
  /** Undefined where the manifest is missing or broken. */
  name: string | undefined;
  /** The name that paths in other crates start with. */
  crateName: string | undefined;
  /** False for a procedural macro or a C library, whose items other crates cannot use. */
  isLinkable: boolean;
  /** The root files that the manifest names, relative to the project root. */
  targets: Map<string, Target>;
  manifest: Table;
}

export interface Dependency {
  on: Package;
  /** What the manifest calls it. */
  key: string;
  /** What the depending code calls it. */
  crateName: string;
  section: (typeof SECTIONS)[number];
  /** The condition of its `[target.…]` table, without spaces. */
  cfg: string | undefined;
  isOptional: boolean;
  /** Those that it is built with, `default` among them. */
  features: string[];
}

const SECTIONS = ["dependencies", "dev-dependencies", "build-dependencies"] as const;

/** Manifests are parsed when first asked about, since most checks look at few packages. */
export class Packages {
  private readonly byFolder = new Map<string, Package | undefined>();
  private readonly dependencies = new Map<Package, Dependency[]>();

  constructor(private readonly manifests: Map<string, string>) {}

  /** The package around a file. Without a manifest, the folder that holds `src` stands in for one. */
  around(path: string): Package {
    for (let folder = folderOf(path); ; folder = folderOf(folder.slice(0, -1))) {
      const found = this.at(folder);
      if (found) return found;
      if (folder === "") break;
    }
    const folder = /^(.*?\/)??(?:src|tests|benches|examples)\//.exec(path)?.[1] ?? "";
    const key = `${folder}*`;
    const standIn = this.byFolder.get(key) ?? packageFrom(folder, {});
    this.byFolder.set(key, standIn);
    return standIn;
  }

  /** Its dependencies on other packages of this project. */
  dependenciesOf(user: Package): Dependency[] {
    let found = this.dependencies.get(user);
    if (!found) {
      found = this.dependenciesIn(user, user.manifest, undefined);
      for (const [target, tables] of Object.entries(table(user.manifest.target))) {
        const cfg = target.replaceAll(" ", "").replace(/^cfg\((.*)\)$/, "$1");
        found.push(...this.dependenciesIn(user, table(tables), cfg));
      }
      this.dependencies.set(user, found);
    }
    return found;
  }

  /** Whether building `user` needs `needed`. Cargo allows cycles only through dev-dependencies. */
  needs(user: Package, needed: Package): boolean {
    const reached = new Set([user]);
    for (const each of reached) {
      for (const { on, section } of this.dependenciesOf(each)) if (section !== "dev-dependencies") reached.add(on);
    }
    return reached.has(needed);
  }

  /** Whether the user's workspace keeps the package out: by `exclude`, or because that has a workspace of its own. */
  isExcluded(other: Package, user: Package): boolean {
    const root = this.workspaceOf(user);
    const { workspace } = this.manifestAt(root);
    if (workspace === undefined || other.folder === root || !other.folder.startsWith(root)) return false;
    if (this.workspaceOf(other) !== root) return true;
    // Cargo reads no patterns here, and a member that is listed by name wins.
    const isListed = (paths: unknown): boolean =>
      texts(paths).some((path) => other.folder.startsWith(folderOf(joined(root, `${path}/Cargo.toml`))));
    const { exclude, members } = table(workspace);
    return isListed(exclude) && !isListed(texts(members).filter((path) => !/^\.\/?$/.test(path)));
  }

  private at(folder: string): Package | undefined {
    if (!this.manifests.has(`${folder}Cargo.toml`)) return undefined;
    if (!this.byFolder.has(folder)) {
      const manifest = this.manifestAt(folder);
      const isOnlyWorkspace = manifest.workspace !== undefined && manifest.package === undefined;
      this.byFolder.set(folder, isOnlyWorkspace ? undefined : packageFrom(folder, manifest));
    }
    return this.byFolder.get(folder);
  }

  private manifestAt(folder: string): Table {
    const source = this.manifests.get(`${folder}Cargo.toml`);
    return source === undefined ? {} : parse(source);
  }

  private dependenciesIn(user: Package, tables: Table, cfg: string | undefined): Dependency[] {
    const found: Dependency[] = [];
    for (const section of SECTIONS) {
      for (const [key, value] of Object.entries(table(field(tables, section)))) {
        const own = table(value);
        const base = own.workspace === true ? this.workspaceOf(user) : user.folder;
        const root = this.manifestAt(base);
        const entry = own.workspace === true ? table(table(table(root.workspace).dependencies)[key]) : own;
        const on = this.sourceOf(user, base, key, entry);
        if (!on || !asName(key)) continue;
        const crateName = entry.package === undefined ? on.crateName : undefined;
        const defaults = field(entry, "default-features") === false ? [] : ["default"];
        const features = [...defaults, ...texts(entry.features), ...texts(own.features)];
        const isOptional = own.optional === true;
        found.push({ on, key, crateName: crateName ?? identifier(key), section, cfg, isOptional, features });
      }
    }
    return found;
  }

  /** A dependency without a path comes from a registry, unless the workspace patches it. */
  private sourceOf(user: Package, base: string, key: string, entry: Table): Package | undefined {
    const path = text(entry.path);
    if (path !== undefined) return this.at(folderOf(joined(base, `${path}/Cargo.toml`)));
    const workspace = this.workspaceOf(user);
    for (const patches of Object.values(table(this.manifestAt(workspace).patch))) {
      const patch = table(table(patches)[text(entry.package) ?? key]);
      if (text(patch.path) !== undefined) return this.sourceOf(user, workspace, key, patch);
    }
    return undefined;
  }

  private workspaceOf(member: Package): string {
    const named = text(table(member.manifest.package).workspace);
    if (named !== undefined) return folderOf(joined(member.folder, `${named}/Cargo.toml`));
    let folder = member.folder;
    while (folder !== "" && this.manifestAt(folder).workspace === undefined) folder = folderOf(folder.slice(0, -1));
    return folder;
  }
}

export function joined(folder: string, path: string): string {
  return posix.join(folder, path.replaceAll("\\", "/"));
}

function packageFrom(folder: string, manifest: Table): Package {
  const lib = table(manifest.lib);
  const name = asName(table(manifest.package).name);
  const types = texts(field(lib, "crate-type") ?? ["lib"]);
  return {
    folder,
    name,
    crateName: name && identifier(asName(lib.name) ?? name),
    isLinkable: field(lib, "proc-macro") !== true && types.some((type) => /^(r|dy)?lib$/.test(type)),
    targets: new Map(Array.from(namedTargets(manifest), ([path, target]) => [joined(folder, path), target])),
    manifest,
  };
}

function identifier(name: string): string {
  return name.replaceAll("-", "_");
}
