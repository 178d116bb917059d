// Where each file stands among a project's crates and modules. Nothing is worked out until the first question.

import { byText } from "../../base/arrays.ts";
import { folderOf } from "../../base/paths.ts";
import type { Site, SourceFile } from "../../code/unit.ts";
import { areExclusive, needsTest } from "./cfg.ts";
import { declarationsOf } from "./declarations.ts";
import { featureCondition } from "./features.ts";
import type { Package, Packages } from "./manifest.ts";
import { Crate, chainOf, folderOfChildren, inlineModule, type Module } from "./modules.ts";
import { foundKind, kindFoundIn, type TargetKind } from "./targets.ts";

const KIND_OF_FOLDER = new Map<string, TargetKind>([
  ["examples", "example"],
  ["tests", "test"],
  ["benches", "bench"],
]);
/** A file that several crates declare belongs to the first. */
const KINDS: TargetKind[] = ["lib", "bin", "build", "example", "test", "bench"];

export class CrateMap {
  private readonly byPath = new Map<string, SourceFile>();
  private readonly homes = new Map<string, Module>();
  private readonly crates = new Map<Package, Crate[]>();
  private readonly folders = new Map<string, Module>();
  private isPlaced = false;
  /** The modules by path, until `folders` has them. */
  private declared: Map<string, Module>[] = [];
  private traitNames: Set<string> | undefined;
  private pathsByPackage: Map<Package, string[]> | undefined;

  constructor(
    files: SourceFile[],
    readonly packages: Packages,
  ) {
    for (const file of files) this.byPath.set(file.path, file);
  }

  /** Such as `text::Blog::slugify`. */
  nameOf(site: Site): string {
    const { scopes, owner, within, name } = site.unit;
    const outer = chainOf(this.homeOf(site.file)).map((module) => module.name);
    return [...outer, ...scopes, owner, within, name].filter(Boolean).join("::");
  }

  /** False only if no file declares a trait of that name, or imports anything under it. */
  mayNameTrait(name: string): boolean {
    this.traitNames ??= new Set([...this.byPath.values()].flatMap(({ syntax }) => declarationsOf(syntax).traitNames));
    return this.traitNames.has(name);
  }

  crateOf(site: Site): string | undefined {
    return this.homeOf(site.file).crate.owner.crateName;
  }

  isTest({ file, unit }: Site): boolean {
    const home = this.homeOf(file);
    return (
      unit.isTestCase || home.isTest || unit.conditions.some(needsTest) || inclusionCfgs(home, file).some(needsTest)
    );
  }

  /** Whether the two are one item, written once for each of two configurations. */
  areCfgTwins(a: Site, b: Site): boolean {
    if (a.unit.name !== b.unit.name) return false;
    const [first, second] = [this.cfgsOf(a), this.cfgsOf(b)];
    if (first.length === 0 || second.length === 0 || first.join() === second.join()) return false;
    if (areExclusive(first, second)) return true;
    // Two items cannot share a path in one build, so their features are meant to exclude each other.
    const isOneCrate = this.homeOf(a.file).crate === this.homeOf(b.file).crate;
    return isOneCrate && a.unit.contract === b.unit.contract && this.nameOf(a) === this.nameOf(b);
  }

  /** Every condition that the unit is compiled under. */
  cfgsOf({ file, unit }: Site): string[] {
    const home = this.homeOf(file);
    return [...home.cfgs, ...inclusionCfgs(home, file), ...unit.conditions];
  }

  /** What the unit's code can count on: its conditions, its target's features, and `test` if only tests build it. */
  knownAt(site: Site): string[] {
    const { crate } = this.homeOf(site.file);
    const cfgs = this.cfgsOf(site);
    const features = crate.owner.targets.get(crate.root.file?.path ?? "")?.features ?? [];
    // A feature such as `test-utils` marks test code too, but that is built as a library is.
    const isTestBuild =
      site.unit.isTestCase ||
      crate.kind === "test" ||
      crate.kind === "bench" ||
      (this.isTest(site) && !cfgs.some(needsTest));
    return [...cfgs, ...features.map(featureCondition), ...(isTestBuild ? ["test"] : [])];
  }

  /** The unit's module; as `crate` sees it, where that crate declares the file too. */
  moduleOf({ file, unit }: Site, crate?: Crate): Module {
    const home = this.homeOf(file);
    return inlineModule(crate?.modules.get(file.path) ?? home, unit.scopes);
  }

  libraryOf(owner: Package): Crate | undefined {
    this.placeAll();
    return this.cratesOf(owner).find((crate) => crate.kind === "lib");
  }

  /** The module that the file is. */
  homeOf(file: SourceFile): Module {
    this.placeAll();
    // A file that is about to be written has no place yet.
    return this.homes.get(file.path) ?? this.homes.getOrInsert(file.path, this.adopt(file));
  }

  private cratesOf(owner: Package): Crate[] {
    let crates = this.crates.get(owner);
    if (crates) return crates;
    const roots = new Map(Array.from(owner.targets, ([path, { kind }]) => [path, kind]));
    for (const path of this.pathsOf().get(owner) ?? []) {
      const inside = path.slice(owner.folder.length);
      if (roots.has(path)) continue;
      const found = foundKind(owner.manifest, inside);
      if (found) roots.set(path, found);
      else if (owner.name === undefined && inside === "lib.rs") roots.set(path, "lib");
      else if (owner.name === undefined && inside === "main.rs") roots.set(path, "bin");
    }
    crates = [...roots]
      .filter(([path]) => this.byPath.has(path))
      .sort(([a, first], [b, second]) => KINDS.indexOf(first) - KINDS.indexOf(second) || shallowFirst(a, b))
      .map(([path, kind]) => new Crate(owner, kind, this.byPath.get(path), this.byPath));
    this.crates.set(owner, crates);
    return crates;
  }

  private pathsOf(): Map<Package, string[]> {
    if (!this.pathsByPackage) {
      const owners = new Map<string, Package>();
      this.pathsByPackage = Map.groupBy(this.byPath.keys(), (path) => {
        const folder = folderOf(path);
        const owner = owners.get(folder) ?? this.packages.around(path);
        owners.set(folder, owner);
        return owner;
      });
    }
    return this.pathsByPackage;
  }

  /** At once, since an undeclared file adds to a crate: else the order of questions would matter. */
  private placeAll(): void {
    if (this.isPlaced) return;
    this.isPlaced = true;
    const anywhere = new Map<string, Module>();
    const rest: string[] = [];
    for (const [owner, paths] of this.pathsOf()) {
      const crates = this.cratesOf(owner);
      const own = new Map<string, Module>();
      for (const crate of crates.toReversed()) for (const [path, module] of crate.modules) own.set(path, module);
      for (const { root } of crates) if (root.file) own.set(root.file.path, root);
      for (const [path, module] of own) if (!anywhere.has(path)) anywhere.set(path, module);
      for (const path of paths) {
        const home = own.get(path);
        if (home) this.homes.set(path, home);
        else rest.push(path);
      }
    }
    this.declared = [anywhere, new Map(this.homes)];
    for (const path of rest.sort((a, b) => shallowFirst(folderOfChildren(a), folderOfChildren(b)))) {
      this.homes.set(path, anywhere.get(path) ?? this.adopt(this.byPath.get(path) as SourceFile));
    }
  }

  /** Only an undeclared file needs to know whose a folder is. */
  private noteFolders(): void {
    for (const [path, module] of this.declared.splice(0).flatMap((modules) => [...modules])) {
      if (module.file?.path !== path) continue;
      const folder = module.parent ? folderOfChildren(path) : folderOf(path);
      const { owner } = module.crate;
      const isShared = !module.parent && kindFoundIn(owner.manifest, folder.slice(owner.folder.length)) !== undefined;
      if (!isShared && module.crate.kind !== "build" && this.folders.get(folder)?.crate.kind !== "lib") {
        this.folders.set(folder, module);
      }
    }
  }

  private adopt(file: SourceFile): Module {
    this.noteFolders();
    const owner = this.packages.around(file.path);
    const folder = folderOfChildren(file.path);
    const isNamedByFolder = folder === folderOf(file.path) && folder !== owner.folder;
    const path = isNamedByFolder ? folder.slice(0, -1) : file.path.replace(/\.rs$/, "");
    const parent = this.moduleOfFolder(folderOf(path), owner);
    const module =
      parent.crate.modules.get(file.path) ?? parent.crate.adopt(parent, path.slice(folderOf(path).length), file);
    if (!this.folders.has(folder)) this.folders.set(folder, module);
    return module;
  }

  private moduleOfFolder(folder: string, owner: Package): Module {
    let module = this.folders.get(folder);
    if (module) return module;
    const inside = folder.slice(owner.folder.length, -1);
    const kind = KIND_OF_FOLDER.get(inside);
    if (kind || inside === "src" || inside === "src/bin" || folder === owner.folder) {
      module = new Crate(owner, kind ?? "bin", undefined, this.byPath).root;
    } else {
      const outer = folderOf(folder.slice(0, -1));
      const parent = this.moduleOfFolder(outer, owner);
      const name = folder.slice(outer.length, -1);
      module = parent.children.find((child) => child.name === name) ?? parent.crate.adopt(parent, name, undefined);
    }
    this.folders.set(folder, module);
    return module;
  }
}

function inclusionCfgs({ included }: Module, file: SourceFile): string[] {
  return included.find((each) => each.file.path === file.path)?.cfgs ?? [];
}

function shallowFirst(a: string, b: string): number {
  return a.split("/").length - b.split("/").length || byText(a, b);
}
