// What a name that a unit uses, and does not declare, refers to.

import { posix } from "node:path";
import { folderOf } from "../../base/paths.ts";
import { sitesOf } from "../../code/sites.ts";
import type { Site } from "../../code/unit.ts";
import type { Meaning } from "../language.ts";
import { declarationsOf } from "./declarations.ts";
import { isShouted } from "./item.ts";
import { decoratorsOf, type Modules, textOf } from "./modules.ts";
import { outerScopeOf, tokenListOf } from "./token-list.ts";

/** A function that is passed through a call, such as one that remembers its results. */
const WRAPPED = /^[^(]*=\s*(?!async\b|function\b)[\w$.]+(<.*>)?\(/;
/** What follows the name of a value that is being changed. */
const CHANGE = String.raw`(\.(push|pop|shift|unshift|splice|sort|reverse|add|set|delete|clear|append|extend|insert|remove|discard|update|setdefault)\(|(\[[^\]\n]*\]|\.\w+)*\s*([-+*/|&?]{0,2}=(?![=>])|\+\+|--))`;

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
  const isPlain = isOnly && found.length === 1 && found[0].unit.conditions.length === 0;
  return isPlain && !hasState(modules, found[0]) ? found[0] : `${definition.file.path}#${definition.name}`;
}

function mayDeclare(brokenCode: string, name: string): boolean {
  return brokenCode.split(/[^\p{L}\p{N}_$]+/u).includes(name);
}

/** Whether an equal copy of the unit would still be another thing. In doubt, it would. */
export function hasState(modules: Modules, site: Site): boolean {
  const { file, unit } = site;
  const head = textOf(site, unit.startByte, unit.bodyByte);
  if (unit.kind === "type") return !/^(export\s+)?(interface|type)\b/.test(head);
  if (/^(export\s+)?(let|var)\b/.test(head) || decoratorsOf(site) !== "") return true;
  if (unit.kind === "function") return WRAPPED.test(head);
  const { keys, roles, starts } = tokenListOf(site, unit);
  const value = keys.flatMap((key, at) =>
    starts[at] > unit.bodyByte && roles[at] !== "annotation" ? [{ key, role: roles[at] }] : [],
  );
  const callees = value.filter(({ role }, at) => /free|member/.test(role) && value[at + 1]?.key === "(");
  if (callees.some(({ key }) => !modules.dialect.pureCalls.test(key))) return true;
  const isCollection =
    value.some(({ key, role }) => role === "mark" && (key === "[" || key === "{")) || callees.length > 0;
  if (isCollection && !(isShouted(unit.name) && value.some(({ role }) => role === "literal"))) return true;
  const changes = new RegExp(`(?<![\\w$.])${RegExp.escape(unit.name)}${CHANGE}`);
  return (
    changes.test(textOf(site, 0, unit.startByte)) || changes.test(textOf(site, unit.endByte, file.syntax.source.length))
  );
}
