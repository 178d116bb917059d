// Whether code at one site can name anything in the crate of another, and what Cargo must be told first.

import { folderOf } from "../../base/paths.ts";
import type { Site } from "../../code/unit.ts";
import type { DeadEnd } from "../language.ts";
import { implies } from "./cfg.ts";
import type { CrateMap } from "./crate-map.ts";
import { featureCondition, presenceUnder, stepsOnceRequired, switchedOnBy, switchedOnUnder } from "./features.ts";
import type { Dependency, Package } from "./manifest.ts";
import { type Crate, chainOf, type Module } from "./modules.ts";

export interface CrateAccess {
  /** The first part of the path. */
  name: string;
  steps: string[];
  /** The conditions that hold in that crate whenever the user is built. */
  known: string[];
}

const KIND_NAMES = { bin: "a binary", example: "an example", test: "a test crate", bench: "a benchmark" };
const NEUTRAL_CRATE = "a crate that both can depend on";

export function findCrateAccess(crates: CrateMap, user: Site, item: Site): CrateAccess | DeadEnd {
  const { from, to } = modulesOf(crates, user, item);
  const known = crates.knownAt(user);
  if (from.crate === to.crate) return { name: "crate", steps: [], known };
  const [here, there] = [from.crate.owner, to.crate.owner];
  const home = here === there ? sharedHome(crates, from.crate, to.crate) : NEUTRAL_CRATE;
  const isOutside = here !== there && crates.packages.isExcluded(there, here);
  if (isOutside && !crates.packages.dependenciesOf(here).some(({ on }) => on === there))
    return { why: "is in a crate outside the workspace", home: "a crate of the workspace", isLastResort: true };
  if (to.crate.kind === "build") return { why: "is in a build script", home };
  if (to.crate.kind !== "lib") {
    return throughSharedModule(from.crate, to, known) ?? { why: `is in ${KIND_NAMES[to.crate.kind]} of its own`, home };
  }
  if (implies(crates.cfgsOf(item), "test")) {
    return {
      why: "is compiled only for its own crate's tests",
      home: "a test-support module that both can reach, such as one behind a `test-utils` feature",
    };
  }
  if (!there.isLinkable) return { why: "is in a crate that cannot export it", home: NEUTRAL_CRATE };
  if (there.crateName === undefined) return { why: "is in another crate", home };
  if (here !== there) return throughDependency(crates, user, to.crate, there.crateName);
  if (from.crate.kind === "build") return { why: "is built after the build script", home };
  return { name: there.crateName, steps: [], known: known.filter((cfg) => !/\btest\b(?![\w"-])/.test(cfg)) };
}

/** Both modules, in one crate if the user's declares the item's file too. */
export function modulesOf(crates: CrateMap, user: Site, item: Site): { from: Module; to: Module } {
  const from = crates.moduleOf(user);
  return { from, to: crates.moduleOf(item, from.crate) };
}

/** A module such as `tests/common/mod.rs` is there for every crate beside it to declare. */
function throughSharedModule(user: Crate, to: Module, known: string[]): CrateAccess | undefined {
  const root = user.root.file?.path;
  const [top] = chainOf(to);
  if (!root || !top || user.kind !== to.crate.kind) return undefined;
  if (top.file?.path !== `${folderOf(root)}${top.name}/mod.rs`) return undefined;
  return { name: "crate", steps: [`declare \`mod ${top.name};\` in \`${root}\``], known };
}

function throughDependency(crates: CrateMap, user: Site, library: Crate, crateName: string): CrateAccess | DeadEnd {
  const { kind, owner: here } = crates.moduleOf(user).crate;
  const there = library.owner;
  const known = crates.knownAt(user);
  const isForTests = kind === "example" || implies(known, "test");
  const needed = kind === "build" ? "build-dependencies" : isForTests ? "dev-dependencies" : "dependencies";
  const listed = crates.packages.dependenciesOf(here).filter((dependency) => dependency.on === there);
  const usable = listed.filter(
    (each) =>
      (each.section === needed || (each.section === "dependencies" && needed === "dev-dependencies")) &&
      (each.cfg === undefined || implies(known, each.cfg)) &&
      (!each.isOptional || presenceUnder(here, each, known) === "on"),
  );
  const knownThere = knownInDependency(here, there, usable, known);
  if (usable.length > 0) return { name: usable[0].crateName, steps: [], known: knownThere };
  const ownCrate = kind === "lib" && here.crateName ? `crate \`${here.crateName}\`` : NEUTRAL_CRATE;
  if (needed !== "dev-dependencies" && crates.packages.needs(there, here))
    return { why: "is in a crate that depends on this one", home: ownCrate };
  const optional = listed.find(({ section, cfg }) => section === needed && cfg === undefined);
  if (optional && presenceUnder(here, optional, known) === "off")
    return { why: "is in an optional dependency that is off where this code is built", home: NEUTRAL_CRATE };
  // Cargo refuses one package under two names, so a further entry keeps the name of the first.
  const name = listed[0]?.crateName ?? crateName;
  const alias = name === crateName ? "" : ` as \`${name}\``;
  const manifest = `\`${here.folder}Cargo.toml\``;
  const steps = optional
    ? [`make \`${there.name}\` a required dependency in ${manifest}`, ...stepsOnceRequired(here, optional)]
    : [`add \`${there.name}\`${alias} to \`[${needed}]\` in ${manifest}`];
  return { name, steps, known: optional ? knownInDependency(here, there, [optional], known) : knownThere };
}

/** The target is the same in both packages, but features and `test` are each one's own. */
function knownInDependency(here: Package, there: Package, entries: Dependency[], known: string[]): string[] {
  const passedOn = [...switchedOnUnder(here, known)].map((entry) => entry.split(/\??\//));
  const asked = entries.flatMap(({ key, features }) => [
    ...features,
    ...passedOn.flatMap(([name, feature]) => (name === key && feature ? [feature] : [])),
  ]);
  const features = switchedOnBy(there, entries.length > 0 ? asked : ["default"]);
  return [...known.filter((cfg) => !/\b(test|feature)\b/.test(cfg)), ...features.values().map(featureCondition)];
}

function sharedHome(crates: CrateMap, a: Crate, b: Crate): string {
  if (a.kind === "build" || b.kind === "build") return "a file that both include with `#[path]`";
  if (a.kind === "test" && b.kind === "test") return "a module that both declare, such as `tests/common/mod.rs`";
  return crates.libraryOf(a.owner) ? "the package's library" : "a library target (`src/lib.rs`)";
}
