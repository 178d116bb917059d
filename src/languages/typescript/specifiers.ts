// The ways in which one file can name another in an import. Each is resolved again before it is offered.

import { posix } from "node:path";
import { folderOf } from "../../base/paths.ts";
import type { SourceFile } from "../../code/unit.ts";
import { objectOf, type Package, stringsIn } from "./manifests.ts";
import { type Resolver, starIn, withoutExtension } from "./resolver.ts";
import type { Style } from "./style.ts";

export function relativeSpecifier(resolver: Resolver, user: SourceFile, target: SourceFile, style: Style): string {
  const spellings = spellingsOf(target, style).map((path) => {
    const relative = posix.relative(`/${folderOf(user.path)}`, `/${path}`);
    return /^\.\.(\/|$)/.test(relative) ? relative : `./${relative}`.replace(/\/$/, "");
  });
  return spellings.find((each) => resolver.resolve(user, each) === target) ?? spellings[spellings.length - 1];
}

/** By `paths` in tsconfig.json or `imports` in package.json. */
export function aliasSpecifier(
  resolver: Resolver,
  user: SourceFile,
  target: SourceFile,
  style: Style,
): string | undefined {
  const scope = resolver.manifests.scopeOf(user.path);
  const aliases = [
    ...(resolver.manifests.configOf(user.path)?.aliases ?? []).filter(([pattern]) => pattern !== "*"),
    ...(scope ? patternsOf(resolver, scope, scope.json.imports) : []),
  ];
  return filledIn(aliases, target, style).find((each) => resolver.resolve(user, each) === target);
}

/** What other packages may import from this one, with the specifiers: its main entry first, and `target` if it can be. */
export function entriesOf(resolver: Resolver, home: Package, target: SourceFile, style: Style): [string, SourceFile][] {
  const { exports } = home.json;
  const patterns = patternsOf(resolver, home, exports).filter(([subpath]) => subpath.startsWith("./"));
  const fixed = patterns.map(([subpath]) => subpath).filter((subpath) => !subpath.includes("*"));
  const subpaths = [".", ...fixed, ...filledIn(patterns, target, { ...style, extension: "none" })];
  // With no entry at all, nothing is built or hidden, and each file is imported by its path.
  if (exports === undefined && !resolver.entryOf(home, home.name))
    subpaths.push(`./${spellingsOf(target, style)[0].slice(home.folder.length)}`);
  return [...new Set(subpaths)].flatMap((subpath): [string, SourceFile][] => {
    const specifier = home.name + subpath.slice(1);
    const entry = resolver.entryOf(home, specifier);
    return entry ? [[specifier, entry]] : [];
  });
}

/** The file's path as the style would write it, then in ways that leave less to guess. */
function spellingsOf({ path }: SourceFile, { extension }: Style): string[] {
  const compiled = path.replace(/tsx?$/, "js");
  if (extension === "own") return [path];
  if (extension === "compiled" || /\.[cm][jt]s$/.test(path)) return [compiled];
  const bare = withoutExtension(path);
  return [bare.replace(/(^|\/)index$/, ""), bare, compiled];
}

function patternsOf(resolver: Resolver, home: Package, map: unknown): [string, string[]][] {
  const targetsIn = (value: unknown): string[] =>
    typeof value === "object" && value !== null ? Object.values(value).flatMap(targetsIn) : stringsIn(value);
  return Object.entries(objectOf(map)).map(([pattern, value]) => [
    pattern,
    targetsIn(value).flatMap((target) => resolver.sourcePathsOf(home, target)),
  ]);
}

/** The specifiers that the patterns may give for the file, the shortest first. */
function filledIn(patterns: [string, string[]][], target: SourceFile, style: Style): string[] {
  const filled = patterns.flatMap(([pattern, targets]) =>
    targets.flatMap((each) => {
      if (!pattern.includes("*")) return [pattern];
      const stars =
        each === withoutExtension(each)
          ? spellingsOf(target, style).map((path) => starIn(each, path))
          : [starIn(withoutExtension(each), withoutExtension(target.path))];
      return stars.flatMap((star) => (star ? [pattern.replace("*", () => star)] : []));
    }),
  );
  return filled.sort((a, b) => a.length - b.length);
}
