// What it takes for code at one site to use the item at another: the path to write, and the steps to take first.

import type { Site } from "../code/unit.ts";
import { implies, needsTest } from "./cfg.ts";
import type { Layout } from "./layout.ts";
import { type Crate, chainOf, type Module } from "./modules.ts";
import { type Binding, isVisible, reexportOf, spell } from "./paths.ts";

export interface Route {
  path: string;
  steps: string[];
  /** Conditions that the item is compiled under, and the code that would use it is not. */
  cfgs: string[];
  isOtherCrate: boolean;
}

/** No path leads there: the code has to move. */
export interface DeadEnd {
  /** Completes "`name` …". */
  why: string;
  /** Where both could use it. */
  home: string;
}

interface Entrance {
  /** The first part of the path. */
  name: string;
  steps: string[];
}

const KIND_NAMES = { bin: "a binary", example: "an example", test: "a test crate", bench: "a benchmark" };
const NEUTRAL_CRATE = "a crate that both can depend on";

export function findRoute(layout: Layout, user: Site, item: Site): Route | DeadEnd {
  const { from, to } = modulesOf(layout, user, item);
  const entrance = findEntrance(layout, user, item);
  if ("why" in entrance) return entrance;
  const isOtherCrate = from.crate !== to.crate;
  const steps = [...entrance.steps];
  const { name, owner, visibility, kind } = item.unit;
  const own = { module: to, name, visibility };
  const known = layout.cfgsOf(user);
  const cfgs = [...new Set(layout.cfgsOf(item))].filter((cfg) => !needsTest(cfg) && !implies(known, cfg));
  const route = (path: string): Route => ({ path, steps, cfgs, isOtherCrate });

  const pathTo = (binding: Binding, alsoHidden: Binding[] = []): string => {
    const isHere = binding.module === from;
    const { parts, hidden } = isHere ? { parts: [binding.name], hidden: [] } : spell(from, binding);
    const reach = isOtherCrate ? "pub" : "pub(crate)";
    const around = new Set(chainOf(from));
    for (const module of chainOf(binding.module)) {
      if (!module.isDeclared && !around.has(module)) steps.push(`declare \`${reach} mod ${module.name};\``);
    }
    const names = [...hidden, ...alsoHidden].map((each) => {
      const label = `${each === binding || each === own ? "" : "module "}\`${each.name}\``;
      return each.visibility === "" ? `the private ${label}` : label;
    });
    if (names.length > 0) steps.push(`make ${names.join(" and ")} \`${reach}\``);
    return (isHere ? parts : [entrance.name, ...parts]).join("::");
  };

  if (kind === "macro") {
    if (user.file === item.file && from === to) {
      if (item.unit.startLine > user.unit.startLine) steps.push(`move \`${name}!\` above its first use`);
      return route(`${name}!`);
    }
    if (isOtherCrate && visibility !== "pub") steps.push(`mark \`${name}!\` \`#[macro_export]\``);
    if (isOtherCrate || visibility === "pub") return route(`${entrance.name}::${name}!`);
    const passedOn = reexportOf(own);
    if (!passedOn) steps.push(`add \`pub(crate) use ${name};\` below the macro`);
    return route(`${pathTo(passedOn ?? { ...own, visibility: "pub" })}!`);
  }
  if (owner === "") return route(pathTo(own));

  const hidden = item.unit.trait !== "" || isVisible(from, own) ? [] : [own];
  const type = typeOf(to, owner);
  if (type && !isSameType(layout, user, item)) return route(`${pathTo(type, hidden)}::${name}`);
  // The type is the user's own, or is not declared in plain sight: only the item can be in the way.
  pathTo({ ...own, module: from }, hidden);
  if (!isSameType(layout, user, item) || user.unit.within !== "") return route(`${owner}::${name}`);
  return route(user.unit.isMethod && item.unit.isMethod ? `self.${name}` : `Self::${name}`);
}

/** Whether code at `user` can name anything in the crate of `item`, and how. */
export function findEntrance(layout: Layout, user: Site, item: Site): Entrance | DeadEnd {
  const { from, to } = modulesOf(layout, user, item);
  if (from.crate === to.crate) return { name: "crate", steps: [] };
  const [here, there] = [from.crate.owner, to.crate.owner];
  const home = here === there ? sharedHome(layout, from.crate, to.crate) : NEUTRAL_CRATE;
  if (to.crate.kind === "build") return { why: "is in a build script", home };
  if (to.crate.kind !== "lib") return { why: `is in ${KIND_NAMES[to.crate.kind]} of its own`, home };
  if (layout.isTest(item))
    return { why: "is compiled only for its own crate's tests", home: "a module outside `cfg(test)`" };
  if (!there.isLinkable) return { why: "is in a crate that cannot export it", home: NEUTRAL_CRATE };
  if (there.crateName === undefined) return { why: "is in another crate", home };
  if (here === there) {
    return from.crate.kind === "build"
      ? { why: "is built after the build script", home }
      : { name: there.crateName, steps: [] };
  }

  const isForTests = layout.isTest(user) || from.crate.kind === "example";
  const needed = from.crate.kind === "build" ? "build-dependencies" : isForTests ? "dev-dependencies" : "dependencies";
  const listed = layout.packages.dependenciesOf(here).filter((dependency) => dependency.on === there);
  const known = layout.cfgsOf(user);
  const usable = listed.find(
    ({ section, cfg, isOptional }) =>
      (section === needed || (section === "dependencies" && needed === "dev-dependencies")) &&
      (cfg === undefined || implies(known, cfg)) &&
      (!isOptional || known.some((each) => each.includes("feature="))),
  );
  if (usable) return { name: usable.crateName, steps: [] };
  if (needed !== "dev-dependencies" && layout.packages.needs(there, here)) {
    const library = from.crate.kind === "lib" && here.crateName !== undefined;
    return { why: "is in a crate that depends on this one", home: library ? `crate \`${here.crateName}\`` : home };
  }
  const manifest = `\`${here.folder}Cargo.toml\``;
  const optional = listed.find(({ section, cfg }) => section === needed && cfg === undefined);
  if (optional)
    return { name: optional.crateName, steps: [`make \`${there.name}\` a required dependency in ${manifest}`] };
  // Cargo refuses one package under two names, so a further entry keeps the name of the first.
  const name = listed[0]?.crateName ?? there.crateName;
  const alias = name === there.crateName ? "" : ` as \`${name}\``;
  return { name, steps: [`add \`${there.name}\`${alias} to \`[${needed}]\` in ${manifest}`] };
}

export function isSameType(layout: Layout, a: Site, b: Site): boolean {
  if (a.unit.owner === "" || a.unit.owner !== b.unit.owner) return false;
  const { from, to } = modulesOf(layout, a, b);
  return from.crate === to.crate && typeOf(from, a.unit.owner)?.module === typeOf(to, b.unit.owner)?.module;
}

/** Both modules, in one crate if some crate declares both files. */
function modulesOf(layout: Layout, user: Site, item: Site): { from: Module; to: Module } {
  const from = layout.moduleOf(user);
  return { from, to: layout.moduleOf(item, from.crate) };
}

function sharedHome(layout: Layout, a: Crate, b: Crate): string {
  if (a.kind === "build" || b.kind === "build") return "a file that both include with `#[path]`";
  if (a.kind === "test" && b.kind === "test") return "a module that both declare, such as `tests/common/mod.rs`";
  return layout.libraryOf(a.owner) ? "the package's library" : "a library target (`src/lib.rs`)";
}

/** Imports are not followed: the type is the nearest one of that name, or the only one in the crate. */
function typeOf(near: Module, name: string): Binding | undefined {
  const found: Binding[] = [];
  const visit = (module: Module): void => {
    for (const unit of module.file?.syntax.units ?? []) {
      const isIt = unit.kind === "type" && unit.name === name && unit.owner === "" && unit.within === "";
      if (isIt && unit.modules.join() === module.inline.join())
        found.push({ module, name, visibility: unit.visibility });
    }
    module.children.forEach(visit);
  };
  visit(near.crate.root);
  for (let module: Module | undefined = near; module; module = module.parent) {
    const nearest = found.find((binding) => binding.module === module);
    if (nearest) return nearest;
  }
  return found.length === 1 ? found[0] : undefined;
}
