// What pyproject.toml and setup.cfg say: a distribution's name, what it depends on, and where its modules start.

import { posix } from "node:path";
import { folderOf } from "../../base/paths.ts";

export interface Distribution {
  /** Ends in a slash, or is empty for the project's root. */
  folder: string;
  manifest: string;
  /** Empty if the manifest only holds the settings of tools. */
  name: string;
  /** Normalised. */
  dependencies: Set<string>;
  /** Folders that are said to be on the module path. */
  roots: string[];
}

/** The deepest first. */
export function distributionsIn(manifests: Map<string, string>): Distribution[] {
  const all = Array.from(manifests, ([path, text]) => (path.endsWith(".toml") ? fromToml : fromSetupCfg)(path, text));
  return all.sort(
    (a, b) => b.folder.length - a.folder.length || b.name.length - a.name.length || (a.manifest < b.manifest ? -1 : 1),
  );
}

/** The name in a requirement, as package indexes compare names. */
export function normalised(requirement: string): string {
  return (/^[\w.-]*/.exec(requirement.trim())?.[0] ?? "").toLowerCase().replace(/[-_.]+/g, "-");
}

function fromToml(manifest: string, text: string): Distribution {
  let toml: unknown;
  try {
    toml = Bun.TOML.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    // One that is half written says nothing.
  }
  const strings = (path: string): string[] =>
    valuesAt(toml, path.split(".")).filter((each) => typeof each === "string");
  const poetry = ["dependencies", "group.*.dependencies"].flatMap((path) =>
    valuesAt(toml, `tool.poetry.${path}`.split(".")),
  );
  const required = ["project.dependencies", "project.optional-dependencies.*", "dependency-groups.*"].flatMap(strings);
  const roots = [
    ...["setuptools.package-dir.", "setuptools.packages.find.where", "poetry.packages.from", "pdm.build.package-dir"],
    ...["maturin.python-source", "uv.build-backend.module-root", "pytest.ini_options.pythonpath"],
  ].flatMap((path) => strings(`tool.${path}`));
  return {
    folder: folderOf(manifest),
    manifest,
    name: nameAmong([...strings("project.name"), ...strings("tool.poetry.name")]),
    dependencies: new Set([...required, ...poetry.flatMap((table) => Object.keys(table ?? {}))].map(normalised)),
    roots: foldersAt(manifest, [...roots, ...strings("tool.hatch.build.targets.wheel.packages").map(posix.dirname)]),
  };
}

/** Goes through arrays on the way. `*` is any key. */
function valuesAt(value: unknown, keys: string[]): unknown[] {
  if (Array.isArray(value)) return value.flatMap((each) => valuesAt(each, keys));
  if (keys.length === 0) return [value];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    keys[0] === "*" || keys[0] === key ? valuesAt(inner, keys.slice(1)) : [],
  );
}

function fromSetupCfg(manifest: string, text: string): Distribution {
  const setting = (key: string): string =>
    new RegExp(`^${key}[ \\t]*=(.*(?:\\r?\\n[ \\t]+.*)*)`, "m").exec(text)?.[1].trim() ?? "";
  const root = /^=\s*(\S+)/.exec(setting("package_dir"))?.[1];
  return {
    folder: folderOf(manifest),
    manifest,
    name: nameAmong([setting("name")]),
    dependencies: new Set(setting("install_requires").split("\n").map(normalised)),
    roots: foldersAt(manifest, root ? [root] : []),
  };
}

/** Notes show it, so it must be no more than a name. */
function nameAmong(values: string[]): string {
  return values.find((value) => /^[\w.-]{1,100}$/.test(value)) ?? "";
}

function foldersAt(manifest: string, paths: string[]): string[] {
  return paths.map((path) => posix.join(folderOf(manifest), path, "/").replace(/^\.\/$/, ""));
}
