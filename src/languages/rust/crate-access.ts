// Whether code at one site can name anything in the crate of another, and what Cargo must be told first.

import type { Site } from "../../code/unit.ts";
import type { DeadEnd } from "../language.ts";
import { implies } from "./cfg.ts";
import type { CrateMap } from "./crate-map.ts";
import { folderOf } from "./manifest.ts";
import { type Crate, chainOf, type Module } from "./modules.ts";

export interface CrateAccess {
  /** The first part of the path. */
  name: string;
  steps: string[];
}

const KIND_NAMES = { bin: "a binary", example: "an example", test: "a test crate", bench: "a benchmark" };
const NEUTRAL_CRATE = "a crate that both can depend on";

export function findCrateAccess(crates: CrateMap, user: Site, item: Site): CrateAccess | DeadEnd {
  const { from, to } = modulesOf(crates, user, item);
  if (from.crate === to.crate) return { name: "crate", steps: [] };
  const [here, there] = [from.crate.owner, to.crate.owner];
  const home = here === there ? sharedHome(crates, from.crate, to.crate) : NEUTRAL_CRATE;
  if (to.crate.kind === "build") return { why: "is in a build script", home };
  if (to.crate.kind !== "lib") {
    return throughSharedModule(from.crate, to) ?? { why: `is in ${KIND_NAMES[to.crate.kind]} of its own`, home };
  }
  if (implies(crates.cfgsOf(item), "test")) {
    return { why: "is compiled only for its own crate's tests", home: "a module outside `cfg(test)`" };
  }
  if (!there.isLinkable) return { why: "is in a crate that cannot export it", home: NEUTRAL_CRATE };
  if (there.crateName === undefined) return { why: "is in another crate", home };
  if (here !== there) return throughDependency(crates, user, to.crate, there.crateName);
  if (from.crate.kind === "build") return { why: "is built after the build script", home };
  return { name: there.crateName, steps: [] };
}

/** Both modules, in one crate if the user's declares the item's file too. */
export function modulesOf(crates: CrateMap, user: Site, item: Site): { from: Module; to: Module } {
  const from = crates.moduleOf(user);
  return { from, to: crates.moduleOf(item, from.crate) };
}

/** A module such as `tests/common/mod.rs` is there for every crate beside it to declare. */
function throughSharedModule(user: Crate, to: Module): CrateAccess | undefined {
  const root = user.root.file?.path;
  const [top] = chainOf(to);
  if (!root || !top || user.kind !== to.crate.kind) return undefined;
  if (top.file?.path !== `${folderOf(root)}${top.name}/mod.rs`) return undefined;
  return { name: "crate", steps: [`declare \`mod ${top.name};\` in \`${root}\``] };
}

function throughDependency(crates: CrateMap, user: Site, library: Crate, crateName: string): CrateAccess | DeadEnd {
  const { kind, owner: here } = crates.moduleOf(user).crate;
  const there = library.owner;
  const isForTests = crates.isTest(user) || kind === "example";
  const needed = kind === "build" ? "build-dependencies" : isForTests ? "dev-dependencies" : "dependencies";
  const listed = crates.packages.dependenciesOf(here).filter((dependency) => dependency.on === there);
  const known = crates.cfgsOf(user);
  const usable = listed.find(
    ({ section, cfg, isOptional }) =>
      (section === needed || (section === "dependencies" && needed === "dev-dependencies")) &&
      (cfg === undefined || implies(known, cfg)) &&
      (!isOptional || known.some((each) => each.includes("feature="))),
  );
  if (usable) return { name: usable.crateName, steps: [] };
  if (needed !== "dev-dependencies" && crates.packages.needs(there, here)) {
    const home = kind === "lib" ? `crate \`${here.crateName}\`` : NEUTRAL_CRATE;
    return { why: "is in a crate that depends on this one", home };
  }
  // Cargo refuses one package under two names, so a further entry keeps the name of the first.
  const name = listed[0]?.crateName ?? crateName;
  const alias = name === crateName ? "" : ` as \`${name}\``;
  const isOptional = listed.some(({ section, cfg }) => section === needed && cfg === undefined);
  const step = isOptional
    ? `make \`${there.name}\` a required dependency`
    : `add \`${there.name}\`${alias} to \`[${needed}]\``;
  return { name, steps: [`${step} in \`${here.folder}Cargo.toml\``] };
}

function sharedHome(crates: CrateMap, a: Crate, b: Crate): string {
  if (a.kind === "build" || b.kind === "build") return "a file that both include with `#[path]`";
  if (a.kind === "test" && b.kind === "test") return "a module that both declare, such as `tests/common/mod.rs`";
  return crates.libraryOf(a.owner) ? "the package's library" : "a library target (`src/lib.rs`)";
}
