// What it takes for code at one site to use the item at another: the path to write, and the steps to take first.

import type { Site } from "../code/unit.ts";
import { implies, needsTest } from "./cfg.ts";
import { type DeadEnd, findEntrance, modulesOf } from "./entrance.ts";
import type { Layout } from "./layout.ts";
import { type Crate, chainOf, inlineModule, type Module } from "./modules.ts";
import { type Binding, isVisible, reexportOf, spell } from "./paths.ts";

export interface Route {
  path: string;
  steps: string[];
  /** Conditions that the item is compiled under, and the code that would use it is not. */
  cfgs: string[];
  isOtherCrate: boolean;
}

/** A route in the making. Whatever finds an obstacle adds to `steps`. */
interface Way {
  from: Module;
  /** The first part of a path. */
  crateName: string;
  /** The visibility that is enough. */
  reach: "pub" | "pub(crate)";
  steps: string[];
}

const typesByCrate = new WeakMap<Crate, Map<string, Binding[]>>();

export function findRoute(layout: Layout, user: Site, item: Site): Route | DeadEnd {
  const entrance = findEntrance(layout, user, item);
  if ("why" in entrance) return entrance;
  const { from, to } = modulesOf(layout, user, item);
  const isOtherCrate = entrance.name !== "crate";
  const way: Way = {
    // A module that the user's crate has yet to declare will look as it does from the root of one that has.
    from: isOtherCrate || from.crate === to.crate ? from : to.crate.root,
    crateName: entrance.name,
    reach: isOtherCrate ? "pub" : "pub(crate)",
    steps: entrance.steps,
  };
  const own = { module: to, name: item.unit.name, visibility: item.unit.visibility };
  let path: string;
  if (item.unit.kind === "macro") path = `${pathToMacro(way, own, item.unit.startLine > user.unit.startLine)}!`;
  else if (item.unit.owner === "") path = pathTo(way, own);
  else path = `${prefixOfMember(layout, way, user, item, own)}${own.name}`;

  const known = layout.cfgsOf(user);
  const isMet = (cfg: string): boolean => implies(known, cfg) || (!isOtherCrate && needsTest(cfg));
  return { path, steps: way.steps, cfgs: [...new Set(layout.cfgsOf(item))].filter((cfg) => !isMet(cfg)), isOtherCrate };
}

export function isSameType(layout: Layout, a: Site, b: Site): boolean {
  if (a.unit.owner === "" || a.unit.owner !== b.unit.owner) return false;
  const { from, to } = modulesOf(layout, a, b);
  return from === to || (from.crate === to.crate && typeOf(from, a.unit.owner) === typeOf(to, b.unit.owner));
}

function pathTo(way: Way, item: Binding): string {
  if (item.module === way.from) return item.name;
  const around = chainOf(way.from);
  for (const module of chainOf(item.module)) {
    if (module.isDeclared || around.includes(module)) continue;
    const parentFile = module.parent?.file ? ` in \`${module.parent.file.path}\`` : "";
    way.steps.push(`declare \`${way.reach} mod ${module.name};\`${parentFile}`);
  }
  const { parts, hidden } = spell(way.from, item);
  widen(way, hidden, item);
  return [way.crateName, ...parts].join("::");
}

/** All but `item` are modules. */
function widen(way: Way, hidden: Binding[], item: Binding): void {
  const labels = hidden.map(
    (each) => `${each.visibility === "" ? "the private " : ""}${each === item ? "" : "module "}\`${each.name}\``,
  );
  if (labels.length > 0) way.steps.push(`make ${labels.join(" and ")} \`${way.reach}\``);
}

/** A macro is in scope only below its definition, unless it is exported (`pub`) or passed on by a `use`. */
function pathToMacro(way: Way, macro: Binding, isBelowUser: boolean): string {
  const { name } = macro;
  const isExported = macro.visibility === "pub";
  if (macro.module === way.from) {
    if (isBelowUser && !isExported) way.steps.push(`move \`${name}!\` above its first use`);
    return isBelowUser && isExported ? `crate::${name}` : name;
  }
  if (way.reach === "pub" && !isExported) way.steps.push(`mark \`${name}!\` \`#[macro_export]\``);
  if (way.reach === "pub" || isExported) return `${way.crateName}::${name}`;
  const passedOn = reexportOf(macro);
  if (!passedOn) way.steps.push(`add \`pub(crate) use ${name};\` below the macro`);
  return pathTo(way, passedOn ?? { ...macro, visibility: "pub" });
}

/** What stands before the name of an item in an `impl`. The module of the `impl` is no part of its path. */
function prefixOfMember(layout: Layout, way: Way, user: Site, item: Site, member: Binding): string {
  if (!isVisible(way.from, member)) widen(way, [member], member);
  if (isSameType(layout, user, item)) return user.unit.isMethod && item.unit.isMethod ? "self." : "Self::";
  const type = typeOf(member.module, item.unit.owner);
  return `${type ? pathTo(way, type) : item.unit.owner}::`;
}

/** Imports are not followed: the type is the nearest one of that name, or the only one in the crate. */
function typeOf(near: Module, name: string): Binding | undefined {
  const found = typesOf(near.crate).get(name) ?? [];
  for (let module: Module | undefined = near; module; module = module.parent) {
    const nearest = found.find((binding) => binding.module === module);
    if (nearest) return nearest;
  }
  return found.length === 1 ? found[0] : undefined;
}

function typesOf(crate: Crate): Map<string, Binding[]> {
  let types = typesByCrate.get(crate);
  if (!types) {
    const all = [...crate.modules.values()].flatMap((module) =>
      (module.file?.syntax.units ?? [])
        .filter((unit) => unit.kind === "type" && unit.within === "")
        .map(({ modules, name, visibility }) => ({ module: inlineModule(module, modules), name, visibility })),
    );
    types = Map.groupBy(all, (type) => type.name);
    typesByCrate.set(crate, types);
  }
  return types;
}
