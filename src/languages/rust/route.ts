// What it takes for code at one site to use the item at another: the path to write, and the steps to take first.

import type { Site } from "../../code/unit.ts";
import type { DeadEnd, Route } from "../language.ts";
import { implies, needsTest } from "./cfg.ts";
import { findCrateAccess, modulesOf } from "./crate-access.ts";
import type { CrateMap } from "./crate-map.ts";
import { type Crate, chainOf, inlineModule, type Module } from "./modules.ts";
import { type Binding, isVisible, pathFrom, reexportOf } from "./paths.ts";
import { shownCondition } from "./shown.ts";

/** A route in the making. Whatever finds an obstacle adds to `steps`. */
interface DraftRoute {
  from: Module;
  /** The first part of a path. */
  crateName: string;
  /** The visibility that is enough. */
  reach: "pub" | "pub(crate)";
  steps: string[];
}

const typesByCrate = new WeakMap<Crate, Map<string, Binding[]>>();

export function findRoute(crates: CrateMap, user: Site, item: Site): Route | DeadEnd {
  const access = findCrateAccess(crates, user, item);
  if ("why" in access) return access;
  const { from, to } = modulesOf(crates, user, item);
  const isOtherCrate = access.name !== "crate";
  const draft: DraftRoute = {
    // A module that the user's crate has yet to declare will look as it does from the root of one that has.
    from: isOtherCrate || from.crate === to.crate ? from : to.crate.root,
    crateName: access.name,
    reach: isOtherCrate ? "pub" : "pub(crate)",
    steps: access.steps,
  };
  const own = { module: to, name: item.unit.name, visibility: item.unit.visibility };
  let path: string;
  if (item.unit.kind === "macro")
    path = `${pathToMacro(draft, own, item.file !== user.file || item.unit.startLine > user.unit.startLine)}!`;
  else if (item.unit.owner === "") path = pathTo(draft, own);
  else path = `${prefixOfMember(crates, draft, user, item, own)}${own.name}`;

  // Production code is told to move test code out of the tests, so that condition is no step.
  const isMet = (cfg: string): boolean =>
    implies(access.known, cfg) || (!isOtherCrate && needsTest(cfg) && !crates.isTest(user));
  const gates = [...new Set(crates.cfgsOf(item))].filter((cfg) => !isMet(cfg)).map(shownCondition);
  const lifting = gates.length > 0 ? [`lift the original's ${gates.join(" and ")} or match it here`] : [];
  return {
    path,
    steps: [...draft.steps, ...lifting],
    stepCount: draft.steps.length + gates.length,
    isConditional: gates.length > 0,
    needsValue: item.unit.isMethod && !path.startsWith("self."),
    isOtherPackage: isOtherCrate,
  };
}

export function isSameType(crates: CrateMap, a: Site, b: Site): boolean {
  if (a.unit.owner === "" || a.unit.owner !== b.unit.owner) return false;
  const { from, to } = modulesOf(crates, a, b);
  return from === to || (from.crate === to.crate && typeOf(from, a.unit.owner) === typeOf(to, b.unit.owner));
}

function pathTo(draft: DraftRoute, item: Binding): string {
  if (item.module === draft.from) return item.name;
  const around = chainOf(draft.from);
  for (const module of chainOf(item.module)) {
    if (module.isDeclared || around.includes(module)) continue;
    const parentFile = module.parent?.file ? ` in \`${module.parent.file.path}\`` : "";
    draft.steps.push(`declare \`${draft.reach} mod ${module.name};\`${parentFile}`);
  }
  const { parts, hidden } = pathFrom(draft.from, item);
  widen(draft, hidden, item);
  return [draft.crateName, ...parts].join("::");
}

/** All but `item` are modules. */
function widen(draft: DraftRoute, hidden: Binding[], item: Binding): void {
  const labels = hidden.map(
    (each) => `${each.visibility === "" ? "the private " : ""}${each === item ? "" : "module "}\`${each.name}\``,
  );
  if (labels.length > 0) draft.steps.push(`make ${labels.join(" and ")} \`${draft.reach}\``);
}

/** A macro is in scope only below its definition, unless it is exported (`pub`) or passed on by a `use`. */
function pathToMacro(draft: DraftRoute, macro: Binding, isBelowUser: boolean): string {
  const { name } = macro;
  const isExported = macro.visibility === "pub";
  if (macro.module === draft.from) {
    if (isBelowUser && !isExported) draft.steps.push(`move \`${name}!\` above its first use`);
    return isBelowUser && isExported ? `crate::${name}` : name;
  }
  if (draft.reach === "pub" && !isExported) draft.steps.push(`mark \`${name}!\` \`#[macro_export]\``);
  if (draft.reach === "pub" || isExported) return `${draft.crateName}::${name}`;
  const passedOn = reexportOf(macro);
  if (!passedOn) draft.steps.push(`add \`pub(crate) use ${name};\` below the macro`);
  return pathTo(draft, passedOn ?? { ...macro, visibility: "pub" });
}

/** What stands before the name of an item in an `impl`. The module of the `impl` is no part of its path. */
function prefixOfMember(crates: CrateMap, draft: DraftRoute, user: Site, item: Site, member: Binding): string {
  if (!isVisible(draft.from, member)) widen(draft, [member], member);
  if (isSameType(crates, user, item)) return user.unit.isMethod && item.unit.isMethod ? "self." : "Self::";
  const type = typeOf(member.module, item.unit.owner);
  return `${type ? pathTo(draft, type) : item.unit.owner}::`;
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
    const all = crate.parts.flatMap(({ file, module }) =>
      file.syntax.units
        .filter((unit) => unit.kind === "type" && unit.within === "")
        .map(({ scopes, name, visibility }) => ({ module: inlineModule(module, scopes), name, visibility })),
    );
    types = Map.groupBy(all, (type) => type.name);
    typesByCrate.set(crate, types);
  }
  return types;
}
