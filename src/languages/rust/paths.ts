// How code in one module spells an item of another, and what visibility keeps it from doing so.

import type { Unit } from "../../code/unit.ts";
import { implies } from "./cfg.ts";
import { declarationsOf, type Reexport } from "./declarations.ts";
import { type Crate, chainOf, inlineModule, type Module } from "./modules.ts";

/** A name in a module. */
export interface Binding {
  module: Module;
  name: string;
  visibility: string;
}

export interface WrittenPath {
  /** Without the crate's own name. */
  parts: string[];
  /** The modules and the item that must be made visible first. */
  hidden: Binding[];
}

interface Export extends Binding {
  source: Module;
  /** The name in `source`, or `*`. */
  sourceName: string;
}

const REACHES = ["pub(crate)", "pub"];
const exportsByCrate = new WeakMap<Crate, Map<Module, Export[]>>();

/** The path where the item is declared if that is open, else the shortest open re-export, else the first again. */
export function pathFrom(from: Module, item: Binding): WrittenPath {
  const declared = [...chainOf(item.module).map(bindingOf), item];
  const hidden = declared.filter((binding) => !isVisible(from, binding));
  const open = hidden.length > 0 ? openPath(from, item) : undefined;
  return open ? { parts: open, hidden: [] } : { parts: declared.map((binding) => binding.name), hidden };
}

export function isVisible(from: Module, { module, visibility }: Binding): boolean {
  if (visibility === "pub") return true;
  const written = visibility.replace(/^pub\((?:in )?(.*)\)$/, "$1") || "self";
  const scope = resolve(module, written.split("::")) ?? module;
  for (let each: Module | undefined = from; each; each = each.parent) if (each === scope) return true;
  return false;
}

/** Whether some `use` in the item's own module passes it on, which is how a macro gets a path. */
export function reexportOf(item: Binding): Binding | undefined {
  return exportsOf(item.module.crate)
    .get(item.module)
    ?.find(({ module, sourceName }) => module === item.module && sourceName === item.name);
}

/** Searches outwards from the item, so the first path to reach the crate root is a shortest one. */
function openPath(from: Module, item: Binding): string[] | undefined {
  const queue = [{ binding: item, tail: [] as string[] }];
  const entered = new Set<Module>();
  for (const { binding, tail } of queue) {
    for (const { module, name } of namesOf(binding).filter((each) => isVisible(from, each))) {
      if (!module.parent) return [name, ...tail];
      if (!entered.has(module) && module.isDeclared) queue.push({ binding: bindingOf(module), tail: [name, ...tail] });
      entered.add(module);
    }
  }
  return undefined;
}

/** The binding and all its re-exports. */
function namesOf(item: Binding): Binding[] {
  const names = [item];
  for (const known of names) {
    for (const each of exportsOf(item.module.crate).get(known.module) ?? []) {
      const isGlob = each.sourceName === "*";
      const name = isGlob ? known.name : each.name;
      if (isGlob ? !isVisible(each.module, known) || declares(each.module, name) : each.sourceName !== known.name)
        continue;
      if (names.some((other) => other.module === each.module && other.name === name)) continue;
      // A glob passes a name on no further than the name itself reaches.
      const reach = Math.min(REACHES.indexOf(each.visibility), REACHES.indexOf(known.visibility));
      const isNarrowed = isGlob && known.visibility !== "pub";
      names.push({ module: each.module, name, visibility: isNarrowed ? (REACHES[reach] ?? "") : each.visibility });
    }
  }
  return names;
}

/** An item or named import of the module's own hides one that a glob brings in. */
function declares(module: Module, name: string): boolean {
  const inline = module.inline.join();
  const syntax = module.file?.syntax;
  const isOwnItem = ({ owner, within, scopes, name: own }: Unit): boolean =>
    own === name && owner === "" && within === "" && scopes.join() === inline;
  return (
    module.included.some(({ file }) => file.syntax.units.some((unit) => unit.name === name)) ||
    (syntax?.units ?? []).some(isOwnItem) ||
    declarationsOf(syntax).reexports.some((each) => each.name === name && each.modules.join() === inline)
  );
}

/** By the module that they take from. */
function exportsOf(crate: Crate): Map<Module, Export[]> {
  let found = exportsByCrate.get(crate);
  if (!found) {
    const all = crate.parts.flatMap(({ file, module }) =>
      (module.isDeclared ? declarationsOf(file.syntax).reexports : []).flatMap((each) => exportFrom(module, each)),
    );
    found = Map.groupBy(all, ({ source }) => source);
    exportsByCrate.set(crate, found);
  }
  return found;
}

function exportFrom(fileModule: Module, { modules, target, name, visibility, cfgs }: Reexport): Export[] {
  const module = inlineModule(fileModule, modules);
  const source = resolve(module, target.slice(0, -1));
  const sourceName = target.at(-1);
  if (!source || !sourceName || name === "_" || (module.isTest && !source.isTest)) return [];
  if (!cfgs.every((cfg) => implies(source.cfgs, cfg))) return [];
  return [{ module, name, visibility, source, sourceName }];
}

function resolve(start: Module, parts: string[]): Module | undefined {
  let module: Module | undefined = start;
  for (const part of parts) {
    if (part === "crate") module = start.crate.root;
    else if (part === "super") module = module?.parent;
    else if (part !== "self") module = module?.children.find((child) => child.name === part && child.isDeclared);
  }
  return module;
}

function bindingOf(module: Module): Binding {
  return { module: module.parent ?? module, name: module.name, visibility: module.visibility };
}
