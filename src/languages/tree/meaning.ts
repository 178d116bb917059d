// What a name that a unit uses, and does not declare, refers to.

import { posix } from "node:path";
import { asBuffer } from "../../base/arrays.ts";
import { folderOf } from "../../base/paths.ts";
import { sitesOf } from "../../code/sites.ts";
import type { Site } from "../../code/unit.ts";
import type { Meaning } from "../language.ts";
import { declarationsOf } from "./declarations.ts";
import { type Modules, textOf } from "./modules.ts";
import { hasState, literalValueOf } from "./state.ts";
import { outerScopeOf } from "./token-list.ts";

export function meaningOf(modules: Modules, site: Site, name: string): Meaning {
  const { file, unit } = site;
  const { unknowable, ofFile, ofClass } = modules.dialect;
  if (name.startsWith(".")) return posix.join(folderOf(file.path), name);
  const scope = outerScopeOf(site, name);
  if (scope !== undefined) return `${file.path}#${name}@${scope}`;
  if (unknowable.test(name)) return undefined;
  if (ofClass.test(name)) {
    if (unit.kind === "type") return name;
    return unit.owner === "" ? undefined : `${file.path}#${unit.scopes}.${unit.within}.${unit.owner}.${name}`;
  }
  if (ofFile.test(name)) return `${file.path}#${name}`;
  if (declarationsOf(file).broken.some(([from, to]) => mayDeclare(textOf(site, from, to), name))) return undefined;
  const definition = modules.definitionOf(file, name);
  if (typeof definition !== "object") return definition;
  const found = sitesOf(definition.file).filter(
    ({ unit: each }) => each.name === definition.name && each.owner + each.within + each.scopes.join("") === "",
  );
  const isOnly = declarationsOf(definition.file).names.filter((each) => each === definition.name).length <= 1;
  const isLoose = isOnly && found.length === 0;
  const value = isLoose && literalValueOf(asBuffer(definition.file.syntax.source).toString(), definition.name);
  if (value) return `value ${value}`;
  const isPlain = isOnly && found.length === 1 && found[0].unit.conditions.length === 0;
  return isPlain && !hasState(modules, found[0]) ? found[0] : `${definition.file.path}#${definition.name}`;
}

function mayDeclare(brokenCode: string, name: string): boolean {
  return brokenCode.split(/[^\p{L}\p{N}_$]+/u).includes(name);
}
