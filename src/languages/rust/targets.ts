// The root files of a package's crates: those that its manifest names, and those that Cargo finds by itself.

import { posix } from "node:path";
import { field, list, type Table, table, text, texts } from "./toml.ts";

export type TargetKind = "lib" | "bin" | "example" | "test" | "bench" | "build";

export interface Target {
  kind: TargetKind;
  /** It is only built with these. */
  features: string[];
}

/** For each kind that a package may have many of: its folder, and the key that keeps Cargo from looking there. */
const MANY = [
  { kind: "bin", folder: "src/bin/", switch: "autobins" },
  { kind: "example", folder: "examples/", switch: "autoexamples" },
  { kind: "test", folder: "tests/", switch: "autotests" },
  { kind: "bench", folder: "benches/", switch: "autobenches" },
] as const;

/** By path, relative to the package. Some of the files may not exist. */
export function namedTargets(manifest: Table): Map<string, Target> {
  const about = table(manifest.package);
  const targets = new Map<string, Target>();
  const add = (path: string, kind: TargetKind, features: string[] = []): void => {
    const normal = posix.normalize(path.replaceAll("\\", "/"));
    if (!targets.has(normal)) targets.set(normal, { kind, features });
  };
  if (manifest.lib !== undefined || about.autolib !== false) add(text(table(manifest.lib).path) ?? "src/lib.rs", "lib");
  for (const { kind, folder } of MANY) {
    for (const target of list(manifest[kind]).map(table)) {
      const main = kind === "bin" && target.name === about.name ? ["src/main.rs"] : [];
      const usual = [`${folder}${target.name}.rs`, `${folder}${target.name}/main.rs`, ...main];
      const path = text(target.path);
      for (const each of path === undefined ? usual : [path])
        add(each, kind, texts(field(target, "required-features")));
    }
  }
  if (about.build !== false) add(text(about.build) ?? "build.rs", "build");
  return targets;
}

/** The kind of crate that Cargo makes of a file without being told. `path` is relative to the package. */
export function foundKind(manifest: Table, path: string): TargetKind | undefined {
  const folder = path === "src/main.rs" ? "src/bin/" : /^(src\/bin\/|\w+\/)[^/]+(?:\/main)?\.rs$/.exec(path)?.[1];
  return folder === undefined ? undefined : kindFoundIn(manifest, folder);
}

/** The kind of crate that each file in the folder is, if Cargo looks there. */
export function kindFoundIn(manifest: Table, folder: string): TargetKind | undefined {
  const many = MANY.find((each) => each.folder === folder);
  if (!many) return undefined;
  const about = table(manifest.package);
  // In the 2015 edition, naming one target of a kind ends the search for others.
  const isOff = (about.edition ?? "2015") === "2015" && list(manifest[many.kind]).length > 0;
  return (about[many.switch] ?? !isOff) === false ? undefined : many.kind;
}
