// Gives each Python file its module name, and finds which file an import means and which definition a name.

import { remembered } from "../../base/arrays.ts";
import { folderOf, foldersAround } from "../../base/paths.ts";
import type { SourceFile } from "../../code/unit.ts";
import { ALL, declarationsOf, type Import } from "../tree/declarations.ts";
import type { Meant } from "../tree/modules.ts";
import type { Distribution } from "./distributions.ts";

/** A module's path has no extension, and a package's is that of its folder, without the slash. */
export function modulePathOf({ path }: SourceFile): string {
  return path.replace(/(^|\/)__init__\.py$|\.py$/, "");
}

export class Resolver {
  private readonly byPath: Map<string, SourceFile>;
  private readonly folders: Set<string>;

  constructor(
    private readonly files: SourceFile[],
    readonly distributions: Distribution[],
  ) {
    this.byPath = new Map(files.map((file) => [file.path, file]));
    this.folders = new Set([...new Set(files.map(({ path }) => folderOf(path)))].flatMap(foldersAround));
  }

  distributionOf(path: string): Distribution | undefined {
    return this.distributions.find(({ folder, name }) => name !== "" && path.startsWith(folder));
  }

  isPackage(folder: string): boolean {
    return this.byPath.has(`${folder}__init__.py`);
  }

  moduleAt(path: string): SourceFile | undefined {
    return this.byPath.get(`${path}/__init__.py`.replace(/^\//, "")) ?? this.byPath.get(`${path}.py`);
  }

  /** The folder on the module path that the file is imported from. */
  rootOf({ path }: SourceFile): string {
    return this.rootAbove(folderOf(path));
  }

  /** What the project's imports show comes first; then what its manifest says; then custom. */
  private readonly rootAbove = remembered((folder: string): string => {
    const home = this.distributions.find((each) => folder.startsWith(each.folder));
    const around = foldersAround(folder).filter(
      (each) => each.startsWith(home?.folder ?? "") && (each === "" || !this.isPackage(each)),
    );
    const isShown = (root: string): boolean =>
      root !== folder && this.isImportedFrom(root)(folder.slice(root.length).split("/")[0]);
    // No import can name a folder such as `my-tools`.
    const isNameable = (root: string): boolean => /^([\p{L}_][\p{L}\p{N}_]*\/)*$/u.test(folder.slice(root.length));
    const possible = around.filter(isNameable);
    return (
      possible.findLast(isShown) ??
      possible.find((root) => root !== home?.folder && home?.roots.includes(root)) ??
      possible.find(
        (root) =>
          /(^|\/)(src|backend|python)\/$/.test(root) ||
          this.byPath.has(`${root}setup.py`) ||
          this.byPath.has(`${root}manage.py`),
      ) ??
      possible.at(-1) ??
      folder
    );
  });

  /** Whether some import names a module below that folder of the root. */
  private readonly isImportedFrom = remembered((root: string) =>
    remembered((top: string): boolean =>
      (this.absoluteImports().get(top) ?? []).some((path) => this.moduleAt(root + path) !== undefined),
    ),
  );

  private absolute: Map<string, string[]> | undefined;

  /** As paths, by their first part. */
  private absoluteImports(): Map<string, string[]> {
    if (this.absolute) return this.absolute;
    const paths = new Set<string>();
    for (const file of this.files)
      for (const path of importedPaths.getOrInsertComputed(file, pathsImportedBy)) paths.add(path);
    this.absolute = Map.groupBy(paths, (path) => path.split("/", 1)[0]);
    return this.absolute;
  }

  nameOf(file: SourceFile): string {
    return modulePathOf(file).slice(this.rootOf(file).length).replaceAll("/", ".");
  }

  /** The path of one of the project's modules or namespace packages. */
  pathOf(from: SourceFile, module: string): string | undefined {
    return this.pathIn(folderOf(from.path))(module);
  }

  private readonly pathIn = remembered((folder: string) =>
    remembered((module: string): string | undefined => {
      const dots = /^\.*/.exec(module)?.[0].length ?? 0;
      const rest = module.slice(dots).replaceAll(".", "/");
      if (dots > 0) return `${foldersAround(folder)[dots - 1] ?? ""}${rest}`.replace(/\/$/, "");
      const near = [this.rootAbove(folder), ...(this.isPackage(folder) ? [] : [folder])];
      const paths = [...near, ...this.sharedRoots()].map((root) => root + rest);
      return paths.find((path) => this.moduleAt(path)) ?? paths.find((path) => this.folders.has(`${path}/`));
    }),
  );

  private roots: string[] | undefined;

  /** Those that installing a distribution, or running from the top, puts on the path. */
  private sharedRoots(): string[] {
    this.roots ??= [
      ...new Set([
        ...[...this.folders].filter((folder) => this.isPackage(folder)).map(this.rootAbove),
        ...this.distributions.flatMap(({ folder, roots }) => [...roots, `${folder}src/`]),
        "src/",
        "",
      ]),
    ];
    return this.roots;
  }

  /** The modules that an import statement names. */
  targetsOf(file: SourceFile, { from, name }: Import): SourceFile[] {
    const path = this.pathOf(file, from);
    const inner = path === undefined ? undefined : this.moduleAt(`${path}/${name}`.replace(/^\//, ""));
    const target = inner ?? (path === undefined ? undefined : this.moduleAt(path));
    return target ? [target] : [];
  }

  /** Importing a module runs the packages around it too, but for those that the importer is in: they have started. */
  runBy(importer: SourceFile, target: SourceFile): SourceFile[] {
    const entered = foldersAround(target.path).filter((folder) => !importer.path.startsWith(folder));
    return [target, ...entered.flatMap((folder) => this.byPath.get(`${folder}__init__.py`) ?? [])];
  }

  readonly loadedBy: (file: SourceFile) => SourceFile[] = remembered((file) =>
    declarationsOf(file)
      .imports.filter(({ isType, isLazy }) => !isType && !isLazy)
      .flatMap((each) => this.targetsOf(file, each).flatMap((target) => this.runBy(file, target))),
  );

  /** Undefined for a name that is bound in several ways, or that may come from a `*` that cannot be followed. */
  definitionOf(file: SourceFile, name: string): Meant {
    return this.definitionsIn(file)(name);
  }

  private readonly definitionsIn = remembered((file: SourceFile) =>
    remembered((name: string): Meant => this.follow(file, name, new Set())),
  );

  private follow(file: SourceFile, name: string, seen: Set<SourceFile>): Meant {
    if (seen.has(file)) return undefined;
    const further = new Set([...seen, file]);
    const { imports, names } = declarationsOf(file);
    const meant = imports.filter(({ local }) => local === name).map((each) => this.imported(file, each, further));
    const builtIn = `global ${name}`;
    for (const { from } of names.includes(name) || meant.length > 0
      ? []
      : imports.filter(({ local }) => local === ALL)) {
      const source = this.moduleAt(this.pathOf(file, from) ?? "/");
      const found = source && seen.size < MOST_STARS ? this.follow(source, name, further) : undefined;
      if (found !== builtIn) meant.push(found);
    }
    if (names.includes(name)) meant.push({ file, name });
    const keys = new Set(meant.map((each) => (typeof each === "object" ? `${each.file.path}#${each.name}` : each)));
    return keys.size === 0 ? builtIn : keys.size === 1 ? meant[0] : undefined;
  }

  private imported(file: SourceFile, { from, name, local }: Import, seen: Set<SourceFile>): Meant {
    const module = name === "" ? local : from;
    const path = this.pathOf(file, module);
    if (name === "" || name === ALL) return path ?? `package ${module}`;
    if (path === undefined) return `package ${module}.${name}`;
    const source = this.moduleAt(path);
    const found = source && source !== file ? this.follow(source, name, seen) : `global ${name}`;
    return found === `global ${name}` ? `${path}/${name}` : found;
  }
}

const importedPaths = new WeakMap<SourceFile, string[]>();

/** Those that its absolute imports may name. */
function pathsImportedBy(file: SourceFile): string[] {
  const modules = new Set<string>();
  for (const { from, name } of declarationsOf(file).imports)
    if (!from.startsWith(".")) modules.add(from.includes(".") || name === ALL ? from : `${from}.${name}`).add(from);
  return Array.from(modules, (each) => each.replaceAll(".", "/"));
}

/** How far imports of `*` are followed. */
const MOST_STARS = 4;
