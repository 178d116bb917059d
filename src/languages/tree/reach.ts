// Tells how far an edit reaches. Files know each other only by their paths, their imports and the names that they declare.

import { addTo } from "../../base/arrays.ts";
import { sitesOf } from "../../code/sites.ts";
import type { SourceFile } from "../../code/unit.ts";
import { editedFiles } from "../common/edited-files.ts";
import type { Reach } from "../language.ts";
import { declarationsOf } from "./declarations.ts";
import { baseOf, type Dialect } from "./modules.ts";

export function reachSince(dialect: Dialect, files: SourceFile[], earlier: SourceFile[]): Reach | undefined {
  const pairs = editedFiles(files, earlier);
  if (!pairs) return undefined;
  const [edited, redeclared] = [new Set<string>(), new Set<string>()];
  for (const versions of pairs) {
    if (!Bun.deepEquals(wiringOf(versions[0]), wiringOf(versions[1]))) return undefined;
    const [now, before] = versions.map((each) => declaredIn(dialect, each));
    for (const name of new Set([...now.keys(), ...before.keys()])) {
      edited.add(name);
      if (`${now.get(name)}` !== `${before.get(name)}`) redeclared.add(name);
    }
  }
  // A route follows whatever its files import, and a class's bases. The answers do not name those.
  if (redeclared.size > 0 && files.some((file) => isFollowedIn(dialect, file, redeclared))) return undefined;
  const aliases = aliasesIn(files);
  for (const name of edited) for (const alias of aliases.get(name) ?? []) edited.add(alias);
  const hasName = (name: string): boolean => edited.has(name);
  return { hasName, hasSite: ({ unit }) => hasName(unit.name) || hasName(unit.owner) || unit.scopes.some(hasName) };
}

function wiringOf(file: SourceFile): unknown {
  const { imports, exports, habits } = declarationsOf(file);
  return [imports, habits, exports.filter(({ from }) => from !== undefined)];
}

/** For each name that the file declares or exports, what a search for it can learn there without reading its code. */
function declaredIn(dialect: Dialect, file: SourceFile): Map<string, string[]> {
  const { names, exports } = declarationsOf(file);
  const declared = new Map<string, string[]>();
  for (const name of names) addTo(declared, name, "declared");
  for (const each of exports) for (const name of [each.name, each.local]) addTo(declared, name, JSON.stringify(each));
  for (const site of sitesOf(file))
    if (site.unit.kind === "type") addTo(declared, site.unit.name, `extends ${baseOf(dialect, site)}`);
  return declared;
}

function isFollowedIn(dialect: Dialect, file: SourceFile, names: Set<string>): boolean {
  const { imports, exports } = declarationsOf(file);
  return (
    imports.some(({ name }) => names.has(name)) ||
    exports.some(({ name, local, from }) => (from !== undefined || name !== local) && names.has(local)) ||
    sitesOf(file).some((site) => site.unit.kind === "type" && names.has(baseOf(dialect, site)))
  );
}

/** For each name, the other names that some file gives it. */
function aliasesIn(files: SourceFile[]): Map<string, string[]> {
  const aliases = new Map<string, string[]>();
  for (const file of files) {
    const { imports, exports } = declarationsOf(file);
    for (const { name, local } of imports) if (name !== local) addTo(aliases, name, local);
    for (const { name, local } of exports) if (name !== local) addTo(aliases, local, name);
  }
  return aliases;
}
