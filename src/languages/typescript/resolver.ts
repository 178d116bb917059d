// Which of the project's files an import means, and which definition a name.

import { posix } from "node:path";
import { type Package as PackageJson, resolve as resolveInPackage } from "resolve.exports";
import { remembered } from "../../base/arrays.ts";
import { folderOf } from "../../base/paths.ts";
import type { SourceFile } from "../../code/unit.ts";
import { ALL, declarationsOf } from "../tree/declarations.ts";
import type { Meant } from "../tree/modules.ts";
import { type Manifests, type Package, splitSpecifier, stringsIn } from "./manifests.ts";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs"];
/** A package's sources may stand behind any of these. */
const CONDITIONS = [{ conditions: ["source", "development", "bun"] }, {}, { require: true }, { conditions: ["types"] }];
const OUTPUT = /^(dist|build|lib|out)\/((esm|cjs|types|src)\/)?/;

export class Resolver {
  private readonly byPath: Map<string, SourceFile>;

  constructor(
    readonly files: SourceFile[],
    readonly manifests: Manifests,
  ) {
    this.byPath = new Map(files.map((file) => [file.path, file]));
  }

  resolve(from: SourceFile, specifier: string): SourceFile | undefined {
    return this.resolveIn(folderOf(from.path))(specifier);
  }

  private readonly resolveIn = remembered((folder: string) =>
    remembered((specifier: string): SourceFile | undefined => {
      if (isRelative(specifier)) return this.fileAt(posix.join(folder, specifier));
      const aliases = (this.manifests.configOf(folder)?.aliases ?? []).filter(
        ([pattern]) => starIn(pattern, specifier) !== undefined,
      );
      const [pattern, targets] = aliases.sort(([a], [b]) => (b.indexOf("*") >>> 0) - (a.indexOf("*") >>> 0))[0] ?? [
        "",
        [],
      ];
      const aliased = targets
        .map((target) => this.fileAt(target.replace("*", () => starIn(pattern, specifier) ?? "")))
        .find(Boolean);
      const home = specifier.startsWith("#")
        ? this.manifests.scopeOf(folder)
        : this.manifests.linked(splitSpecifier(specifier)[0]);
      return aliased ?? (home && this.entryOf(home, specifier));
    }),
  );

  /** The source behind a specifier that starts with the package's name, or with `#`. */
  entryOf(home: Package, specifier: string): SourceFile | undefined {
    const { json } = home;
    const [, subpath] = splitSpecifier(specifier);
    const isMapped = specifier.startsWith("#") || json.exports !== undefined;
    const plain =
      subpath === "." ? [json.source, json.module, json.main, json.types, "index"].flatMap(stringsIn) : [subpath];
    const targets = isMapped ? CONDITIONS.flatMap((options) => targetsOf(home, specifier, options)) : plain;
    return targets.map((target) => this.sourceOf(home, target)).find(Boolean);
  }

  /** The places where the source of one of the package's files, or of a pattern for them, may be. */
  sourcePathsOf({ folder }: Package, target: string): string[] {
    const path = posix.join(folder, target.replace(/\.d\.([cm]?)ts$/, ".$1js"));
    const { outDir, rootDir } = this.manifests.configOf(folder)?.options ?? {};
    const isBuilt = typeof outDir === "string" && path.startsWith(`${outDir}/`);
    const rest = isBuilt ? path.slice(outDir.length + 1) : path.slice(folder.length).replace(OUTPUT, "");
    return [path, ...[...stringsIn(rootDir), `${folder}src`, folder].map((root) => posix.join(root, rest))];
  }

  private sourceOf(home: Package, target: string): SourceFile | undefined {
    const paths = this.sourcePathsOf(home, target);
    return [...paths, ...paths.map(withoutExtension)].map((path) => this.fileAt(path)).find(Boolean);
  }

  private fileAt(path: string): SourceFile | undefined {
    const compiled = /\.[cm]?jsx?$/.test(path) ? ["ts", "tsx"].map((each) => path.replace(/jsx?$/, each)) : [];
    for (const each of [...compiled, path]) if (this.byPath.has(each)) return this.byPath.get(each);
    for (const stem of [path, posix.join(path, "index")])
      for (const extension of EXTENSIONS)
        if (this.byPath.has(stem + extension)) return this.byPath.get(stem + extension);
    return undefined;
  }

  /** The files that are loaded when this one is. */
  readonly loadedBy: (file: SourceFile) => SourceFile[] = remembered((file) =>
    declarationsOf(file).imports.flatMap(({ from, isType, isLazy }) =>
      isType || isLazy ? [] : (this.resolve(file, from) ?? []),
    ),
  );

  definitionOf(file: SourceFile, name: string, seen?: Set<string>): Meant {
    const { imports, names } = declarationsOf(file);
    const imported = imports.find(({ local }) => local === name && name !== "");
    // A file may import a type and declare a value under one name.
    if (imported && !names.includes(name)) return this.importedFrom(file, imported.from, imported.name, seen);
    return names.includes(name) ? { file, name } : `global ${name}`;
  }

  /** What the file exports under that name. */
  exportOf(file: SourceFile, name: string): Meant {
    return this.exportsOf(file)(name);
  }

  private readonly exportsOf = remembered((file: SourceFile) =>
    remembered((name: string): Meant => this.followExport(file, name, new Set())),
  );

  private followExport(file: SourceFile, name: string, seen: Set<string>): Meant {
    const key = `${file.path}#${name}`;
    if (seen.has(key)) return undefined;
    seen.add(key);
    const { exports } = declarationsOf(file);
    const named = exports.find((each) => each.name === name);
    if (named?.from !== undefined) return this.importedFrom(file, named.from, named.local, seen);
    const own = named && this.definitionOf(file, named.local, seen);
    if (named) return own === `global ${named.local}` ? { file, name: named.local } : own;
    for (const { from } of name === "default" ? [] : exports.filter((each) => each.name === ALL)) {
      const source = this.resolve(file, from ?? "");
      const found = source && this.followExport(source, name, seen);
      if (found) return found;
    }
    return undefined;
  }

  /** Whether a name that the file exports passes through an `export type` on its way. */
  isOnlyType(file: SourceFile, name: string, seen: Set<SourceFile> = new Set()): boolean {
    if (seen.has(file)) return false;
    const { exports } = declarationsOf(file);
    const named = exports.filter((each) => each.name === name);
    const ways = (named.length > 0 ? named : exports.filter((each) => each.name === ALL)).flatMap(
      ({ from, local, isType }) => {
        const [source, there] = [
          from === undefined ? undefined : this.resolve(file, from),
          local === ALL ? name : local,
        ];
        if (named.length === 0 && !(source && this.exportOf(source, name))) return [];
        return [isType || (source && this.isOnlyType(source, there, seen.add(file)))];
      },
    );
    return ways.length > 0 && ways.every(Boolean);
  }

  private importedFrom(file: SourceFile, specifier: string, name: string, seen?: Set<string>): Meant {
    const source = this.resolve(file, specifier);
    if (source && name === ALL) return source.path;
    if (source)
      return (seen ? this.followExport(source, name, seen) : this.exportOf(source, name)) ?? `${source.path}#${name}`;
    if (isRelative(specifier)) return `${posix.join(folderOf(file.path), specifier)}#${name}`;
    // An alias that no tsconfig.json explains is a bundler's, and each package has its own.
    const home = /^(@\/|[~#$])/.test(specifier) ? `${this.manifests.packageOf(file.path)?.folder} ` : "";
    return `${home}package ${specifier.replace(/^node:/, "")}#${name}`;
  }
}

function targetsOf({ json }: Package, specifier: string, options: (typeof CONDITIONS)[number]): string[] {
  try {
    return resolveInPackage(json as PackageJson, specifier, options) ?? [];
  } catch {
    // The package does not export it.
    return [];
  }
}

export function isRelative(specifier: string): boolean {
  return /^\.\.?(\/|$)/.test(specifier);
}

export function withoutExtension(path: string): string {
  return path.replace(/\.[cm]?[jt]sx?$/, "");
}

/** What the pattern's `*` stands for in the text: nothing, if it has none. Undefined if they do not match. */
export function starIn(pattern: string, text: string): string | undefined {
  const [before, after] = pattern.split("*");
  if (after === undefined) return pattern === text ? "" : undefined;
  const fits = text.startsWith(before) && text.endsWith(after) && text.length >= pattern.length - 1;
  return fits ? text.slice(before.length, text.length - after.length) : undefined;
}
