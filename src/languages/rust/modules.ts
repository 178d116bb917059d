// A crate's tree of modules, found by following `mod` declarations from its root file.

import { LIMITS } from "../../../config/limits.ts";
import { folderOf } from "../../base/paths.ts";
import type { SourceFile } from "../../code/unit.ts";
import { implies, needsTest } from "./cfg.ts";
import { declarationsOf, type ModuleDeclaration } from "./declarations.ts";
import { joined, type Package } from "./manifest.ts";
import type { TargetKind } from "./targets.ts";

export interface Module {
  crate: Crate;
  parent: Module | undefined;
  name: string;
  visibility: string;
  /** Undefined for a folder that stands in for a module. */
  file: SourceFile | undefined;
  /** Its own place among the inline modules of its file: empty for the file itself. */
  inline: string[];
  /** The conditions on it and on every module around it. */
  cfgs: string[];
  isTest: boolean;
  /** False for a file that no `mod` names yet. */
  isDeclared: boolean;
  /** Its declaration, if a `precedent: allow` comment keeps that. */
  allowedAt?: { file: SourceFile; line: number };
  /** The files that `include!` adds to it, with the conditions on that. */
  included: { file: SourceFile; cfgs: string[] }[];
  children: Module[];
}

export class Crate {
  readonly root: Module;
  private readonly byFile = new Map<string, Module>();
  private isRead = false;

  /** A crate without a root file holds files that belong to no target. */
  constructor(
    readonly owner: Package,
    readonly kind: TargetKind,
    rootFile: SourceFile | undefined,
    private readonly files: Map<string, SourceFile>,
  ) {
    const cfgs = declarationsOf(rootFile?.syntax).cfgs;
    this.root = {
      crate: this,
      parent: undefined,
      name: "",
      visibility: "pub",
      file: rootFile,
      inline: [],
      cfgs,
      isTest: kind === "test" || kind === "bench" || cfgs.some(needsTest),
      isDeclared: true,
      included: [],
      children: [],
    };
  }

  /** The module of each of its files, by path. */
  get modules(): Map<string, Module> {
    if (!this.isRead) {
      this.isRead = true;
      if (this.root.file) this.read(this.root, this.root.file, folderOf(this.root.file.path), 0);
    }
    return this.byFile;
  }

  /** Each of its files that exists, with the module that the file is or is included in. */
  get parts(): { file: SourceFile; module: Module }[] {
    return [...this.modules].flatMap(([path, module]) => {
      const file = this.files.get(path);
      return file ? [{ file, module }] : [];
    });
  }

  /** Adds a file that nothing declares, or a folder, where its name says that it belongs. */
  adopt(parent: Module, name: string, file: SourceFile | undefined): Module {
    const module = addChild(parent, { name, visibility: "pub", cfgs: [] }, file, []);
    module.isDeclared = this.root.file === undefined;
    module.isTest ||= name === "tests";
    if (file) this.read(module, file, folderOfChildren(file.path), 0);
    return module;
  }

  private read(module: Module, file: SourceFile, folder: string, depth: number): void {
    this.byFile.set(file.path, module);
    const declarations = declarationsOf(file.syntax).modules;
    if (declarations.length === 0 || depth > LIMITS.nesting) return;
    const scopes = new Map([["", { module, folder }]]);
    for (const declaration of declarations) {
      const { name, modules, path } = declaration;
      const scope = scopes.get(modules.join("::"));
      if (!scope) continue;
      const usual = scope.folder + name.replace("r#", "");
      // Outside inline modules, `#[path]` starts from the folder that the file itself is in.
      const named = path === undefined ? path : joined(modules.length > 0 ? scope.folder : folderOf(file.path), path);
      if (declaration.isIncluded) {
        this.include(scope.module, joined(folderOf(file.path), path ?? ""), declaration.cfgs, depth);
        continue;
      }
      if (declaration.isInline) {
        const inline = [...modules, name];
        const child = addChild(scope.module, declaration, file, inline);
        scopes.set(inline.join("::"), { module: child, folder: joined(named ?? usual, "./").replace(/^\.\//, "") });
        continue;
      }
      const found = named
        ? this.files.get(named)
        : (this.files.get(`${usual}.rs`) ?? this.files.get(`${usual}/mod.rs`));
      if (!found) continue;
      // Reading each file once ends cycles. One that tests declare too is still production code.
      const earlier = this.byFile.get(found.path);
      if (earlier && (!earlier.isTest || scope.module.isTest || declaration.cfgs.some(needsTest))) continue;
      const child = addChild(scope.module, mergedWithTwins(declaration, declarations), found, []);
      this.read(child, found, named ? folderOf(named) : `${usual}/`, depth + 1);
    }
  }

  private include(module: Module, path: string, cfgs: string[], depth: number): void {
    const file = this.files.get(path);
    if (!file || this.byFile.has(path)) return;
    module.included.push({ file, cfgs });
    this.read(module, file, folderOf(path), depth + 1);
  }
}

/** The module that these inline modules lead to from a file's own. */
export function inlineModule(module: Module, names: string[]): Module {
  let found = module;
  for (const name of names) {
    found = found.children.find((child) => child.name === name && child.inline.length > 0) ?? found;
  }
  return found;
}

/** The modules from the crate root, which is left out, down to this one. */
export function chainOf(module: Module): Module[] {
  const chain: Module[] = [];
  for (let each = module; each.parent; each = each.parent) chain.push(each);
  return chain.reverse();
}

/** Where the files of a file's modules go, by the usual rule. */
export function folderOfChildren(path: string): string {
  return path.replace(/(?:(?<=^|\/)mod)?\.rs$/, "/").replace(/(^|\/)\/$/, "$1");
}

/** A module that is declared once for each of several conditions is built under any, and only as visible as all say. */
function mergedWithTwins(declaration: ModuleDeclaration, all: ModuleDeclaration[]): ModuleDeclaration {
  if (declaration.cfgs.length === 0) return declaration;
  const keyOf = ({ modules, name, path, isInline }: ModuleDeclaration): string =>
    [modules, name, path, isInline].join();
  const twins = all.filter((each) => each.name === declaration.name && keyOf(each) === keyOf(declaration));
  if (twins.length === 1) return declaration;
  const either = `any(${twins.map(({ cfgs }) => `all(${cfgs})`)})`;
  const visibilities = twins.map(({ visibility }) => visibility);
  const narrowest = visibilities.includes("") ? "" : (visibilities.find((each) => each !== "pub") ?? "pub");
  return { ...declaration, cfgs: implies([], either) ? [] : [either], visibility: narrowest };
}

function addChild(
  parent: Module,
  { name, visibility, cfgs, allowedAt }: Pick<ModuleDeclaration, "name" | "visibility" | "cfgs" | "allowedAt">,
  file: SourceFile | undefined,
  inline: string[],
): Module {
  const ofFile = inline.length === 0 ? declarationsOf(file?.syntax).cfgs : [];
  const own = ofFile.length > 0 ? [...cfgs, ...ofFile] : cfgs;
  const child: Module = {
    crate: parent.crate,
    parent,
    name,
    visibility,
    file,
    inline,
    cfgs: own.length > 0 ? [...parent.cfgs, ...own] : parent.cfgs,
    isTest: parent.isTest || own.some(needsTest),
    isDeclared: true,
    allowedAt: allowedAt && parent.file ? { file: parent.file, line: allowedAt } : undefined,
    included: [],
    children: [],
  };
  parent.children.push(child);
  return child;
}
