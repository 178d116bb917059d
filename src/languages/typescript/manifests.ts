// What package.json, pnpm-workspace.yaml and tsconfig.json say about a file. A manifest that is broken says nothing.

import { posix } from "node:path";
import { parse } from "jsonc-parser";
import { remembered } from "../../base/arrays.ts";
import { folderOf, foldersAround } from "../../base/paths.ts";

type Json = Record<string, unknown>;

export interface Package {
  /** Ends in a slash, or is empty for the root. */
  folder: string;
  name: string;
  json: Json;
  dependencies: Set<string>;
  /** Those that only its tests and tools may use. */
  devDependencies: Set<string>;
}

export interface Config {
  options: Json;
  /** It may import from the other projects that it names. */
  hasReferences: boolean;
  /** Patterns of specifiers, each with the patterns of the paths that it stands for, from the project's root. */
  aliases: [pattern: string, targets: string[]][];
}

/** Notes show it, so it must be no more than a name. */
const PACKAGE_NAME = /^(@[\w.-]{1,100}\/)?[\w.-]{1,100}$/;
const MOST_EXTENDS = 8;

export function objectOf(value: unknown): Json {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Json) : {};
}

export function stringsIn(value: unknown): string[] {
  return [value].flat().filter((each) => typeof each === "string");
}

export class Manifests {
  readonly packages: Package[];
  private readonly json = remembered(
    (path: string): Json => objectOf(parse(this.texts.get(path)?.replace(/^\uFEFF/, "") ?? "")),
  );

  constructor(private readonly texts: Map<string, string>) {
    const paths = [...texts.keys()].filter((path) => posix.basename(path) === "package.json").sort();
    this.packages = paths.map((path) => {
      const json = this.json(path);
      const namesIn = (...keys: string[]): Set<string> =>
        new Set(keys.flatMap((key) => Object.keys(objectOf(json[key]))));
      return {
        folder: folderOf(path),
        name: stringsIn(json.name).find((name) => PACKAGE_NAME.test(name)) ?? "",
        json,
        dependencies: namesIn("dependencies", "peerDependencies", "optionalDependencies"),
        devDependencies: namesIn("devDependencies"),
      };
    });
  }

  /** The nearest package.json, which says what kind of module a `.js` file is. */
  readonly scopeOf: (path: string) => Package | undefined = (path) => this.around(folderOf(path))[0];

  /** One without a name only marks a kind of module. */
  readonly packageOf: (path: string) => Package | undefined = (path) =>
    this.around(folderOf(path)).find(({ name, folder }) => name !== "" || folder === "");

  private readonly around = remembered((folder: string): Package[] =>
    this.packages.filter((each) => folder.startsWith(each.folder)).sort((a, b) => b.folder.length - a.folder.length),
  );

  /** The package that the package manager links under that name. */
  readonly linked: (name: string) => Package | undefined = remembered((name) => {
    const named = this.packages.filter((each) => each.name === name);
    return named.find((each) => this.workspaceOf(each) !== undefined) ?? (named.length === 1 ? named[0] : undefined);
  });

  /** The folder of the workspace that lists the package. */
  readonly workspaceOf: (member: Package) => string | undefined = remembered((member) =>
    foldersAround(`${member.folder}x`).find((root) => {
      const patterns = this.membersOf(root);
      const path = member.folder.slice(root.length, -1);
      const matches = (pattern: string): boolean =>
        new Bun.Glob(posix.normalize(pattern).replace(/\/$/, "")).match(path);
      if (path === "") return patterns.length > 0;
      return (
        patterns.some((each) => !each.startsWith("!") && matches(each)) &&
        !patterns.some((each) => each.startsWith("!") && matches(each.slice(1)))
      );
    }),
  );

  private readonly membersOf = remembered((root: string): string[] => {
    const { workspaces } = this.json(`${root}package.json`);
    const listed = stringsIn(objectOf(workspaces).packages ?? workspaces);
    try {
      return [
        ...listed,
        ...stringsIn(objectOf(Bun.YAML.parse(this.texts.get(`${root}pnpm-workspace.yaml`) ?? "")).packages),
      ];
    } catch {
      return listed;
    }
  });

  /** The nearest tsconfig.json. One that only refers to others takes what it lacks from those beside it. */
  configOf(path: string): Config | undefined {
    return this.configIn(folderOf(path));
  }

  private readonly configIn = remembered((folder: string): Config | undefined => {
    const path = ["tsconfig.json", "jsconfig.json"].map((name) => folder + name).find((each) => this.texts.has(each));
    if (!path) return folder === "" ? undefined : this.configIn(folderOf(folder.slice(0, -1)));
    const references = [this.json(path).references].flat().flatMap((each) => stringsIn(objectOf(each).path));
    const beside = references.map((each) => posix.join(folder, each)).filter((each) => folderOf(each) === folder);
    const options: Json = Object.assign({}, ...[...beside.reverse(), path].map((each) => this.optionsOf(each, 0)));
    const base = stringsIn(options.baseUrl ?? options.pathsFolder)[0];
    const aliases = Object.entries(objectOf(options.paths)).map(([pattern, targets]): [string, string[]] => [
      pattern,
      stringsIn(targets).map((target) =>
        posix.join(base, target.replace(/^\$\{configDir\}/, posix.relative(base, folder) || ".")),
      ),
    ]);
    if (typeof options.baseUrl === "string") aliases.push(["*", [posix.join(base, "*")]]);
    return { options, aliases, hasReferences: references.length > beside.length };
  });

  /** With those that it extends. Folders are from the project's root. */
  private optionsOf(path: string, depth: number): Json {
    const json = this.json(path);
    const own = { ...objectOf(json.compilerOptions) };
    for (const key of ["baseUrl", "outDir", "rootDir"])
      if (key in own) own[key] = posix.join(folderOf(path), stringsIn(own[key])[0] ?? ".");
    if (own.paths) own.pathsFolder = folderOf(path) || ".";
    const bases = depth < MOST_EXTENDS ? stringsIn(json.extends).flatMap((each) => this.extended(path, each)) : [];
    return Object.assign({}, ...bases.map((base) => this.optionsOf(base, depth + 1)), own);
  }

  private extended(from: string, specifier: string): string[] {
    const [name, rest] = splitSpecifier(specifier);
    const folder = specifier.startsWith(".") ? folderOf(from) : this.linked(name)?.folder;
    if (folder === undefined) return [];
    const path = posix.join(folder, specifier.startsWith(".") ? specifier : rest);
    return [path, `${path}.json`, posix.join(path, "tsconfig.json")].filter((each) => this.texts.has(each)).slice(0, 1);
  }
}

/** `@scope/name` and `./sub/path`. */
export function splitSpecifier(specifier: string): [name: string, subpath: string] {
  const name = /^(@[^/]*\/)?[^/]*/.exec(specifier)?.[0] ?? "";
  return [name, `.${specifier.slice(name.length)}`];
}
