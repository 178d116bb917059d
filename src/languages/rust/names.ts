// What a name in a unit refers to.

import { folderOf } from "../../base/paths.ts";
import { sitesOf } from "../../code/sites.ts";
import type { Site, Unit } from "../../code/unit.ts";
import type { Meaning } from "../language.ts";
import type { CrateMap } from "./crate-map.ts";
import { type Implementation, scopesOf } from "./file-scopes.ts";
import { chainOf, type Module } from "./modules.ts";
import { idOf, NameLookup, scopeOf, type Target } from "./name-lookup.ts";

/** These have no identity, unless contrast.ts finds state in them. A struct or an enum is a type of its own. */
const INTERCHANGEABLE = ["fn", "const", "static", "type", "macro_rules"];

export class Names {
  readonly lookup: NameLookup;

  constructor(readonly crates: CrateMap) {
    this.lookup = new NameLookup(crates);
  }

  meaningOf(site: Site, name: string): Meaning {
    const { id, module, entry } = this.targetOf(site, name);
    if (!module?.file || !entry || !INTERCHANGEABLE.includes(entry.kind)) return id;
    const isDeclared = ({ unit }: Site): boolean =>
      unit.startByte <= entry.byte && entry.byte < unit.bodyByte && unit.kind !== "stray";
    return sitesOf(module.file).find(isDeclared) ?? id;
  }

  /** `name` is a path as the unit writes it. */
  targetOf(site: Site, name: string): Target {
    const { file, unit } = site;
    const module = this.crates.moduleOf(site);
    const parts = name.split("::");
    const around = unit.owner === "" ? undefined : implementationAround(site);
    if (around && (name === "self" || parts[0] === "Self" || parametersOf(around).includes(parts[0])))
      return { id: this.idInImplementation(site, around, parts) };
    const blocks = scopesOf(file.syntax).blocks.filter(
      (each) => each.startByte < unit.endByte && unit.startByte < each.endByte,
    );
    const target = this.lookup.resolve(module, parts, blocks);
    if (name.endsWith("!") && !target.module) return this.macroOf(site, parts, target);
    // What an inner block brings in holds for only a part of the unit.
    const outer = blocks.filter(({ startByte }) => startByte <= unit.bodyByte);
    const elsewhere = outer.length < blocks.length ? this.lookup.resolve(module, parts, outer) : target;
    return elsewhere.id === target.id || elsewhere.id === name ? target : { id: `${target.id} or ${elsewhere.id}` };
  }

  private idInImplementation(site: Site, { header }: Implementation, [first, ...rest]: string[]): string {
    const module = this.crates.moduleOf(site);
    const type = header.slice(header.indexOf("for") + 1 || 1);
    if (header.includes("<") || header[0] === "trait" || !type.every((text) => /^[\w:]+$/.test(text)))
      return [`${idOf(module)} ${header.join(" ")}`, first === "self" ? "Self" : first, ...rest].join("::");
    // `Self::Error` is whatever this one `impl` says.
    const isAssociated = site.unit.contract !== "" && /^(Err|Error|Item|Output|Target|Value)$/.test(rest[0] ?? "");
    const { id } = this.lookup.resolve(module, [...type.join("").split("::"), ...rest]);
    return isAssociated ? `${id} as ${site.unit.contract}` : id;
  }

  /** A macro that no import names: one whose result depends on where it stands, or one in scope by the order of the text. */
  private macroOf(site: Site, parts: string[], imported: Target): Target {
    const { file, unit } = site;
    const module = this.crates.moduleOf(site);
    const name = parts.at(-1) as string;
    if (parts.length === 1 && imported.id.endsWith(name) && !/^[\w@.]+::/.test(imported.id)) {
      const home = [module.crate.root, ...chainOf(module)].findLast((each) => scopeOf(each)?.entries.has(name));
      const own = home ? this.lookup.resolve(home, parts) : this.lookup.macroIn(module, name);
      if (own && (home || !own.module || lendsMacros(own.module))) return own;
    }
    const place = placeFor(name, file.path, unit, idOf(module), module.crate.owner.folder);
    return place === undefined ? imported : { id: `${name} in ${place}` };
  }
}

/** Whether `#[macro_use]` keeps the module's macros in scope after its end. */
function lendsMacros({ name, file, parent }: Module): boolean {
  const [own, outer] = [file, parent?.file].map((each) => new TextDecoder().decode(each?.syntax.source));
  const declarations = Array.from(outer.matchAll(/#\[macro_use\][^;{]*\bmod (\w+)/g), ([, declared]) => declared);
  return declarations.includes(name) || own.includes("#![macro_use]");
}

function placeFor(macro: string, path: string, unit: Unit, module: string, packageFolder: string): string | undefined {
  if (macro === "line!" || macro === "column!") return `${path}@${unit.startByte}`;
  if (macro === "file!" || macro === "module_path!") return module;
  if (/^include(_str|_bytes)?!$/.test(macro)) return folderOf(path);
  return /^(env|option_env|cfg)!$/.test(macro) ? packageFolder : undefined;
}

export function implementationAround({ file, unit }: Site): Implementation | undefined {
  const { implementations } = scopesOf(file.syntax);
  return implementations.findLast(({ startByte, endByte }) => startByte < unit.startByte && unit.endByte <= endByte);
}

/** The generic parameters of an `impl` or a trait. */
function parametersOf({ header }: Implementation): string[] {
  const names: string[] = [];
  let depth = 0;
  for (let at = header[0] === "trait" ? 2 : 1; at < header.length && (depth > 0 || header[at] === "<"); at++) {
    if (depth === 1 && ["<", ",", "const"].includes(header[at - 1])) names.push(header[at]);
    depth += header[at] === "<" ? 1 : header[at] === ">" ? -1 : 0;
    if (depth === 0) break;
  }
  return names;
}
