// Follows a path through modules, imports and globs to what it names.

import type { Site, Unit } from "../../code/unit.ts";
import type { CrateMap } from "./crate-map.ts";
import { type Entry, type Scope, scopesOf } from "./file-scopes.ts";
import type { Package } from "./manifest.ts";
import type { Crate, Module } from "./modules.ts";
import { isVisible } from "./paths.ts";
import { PRIMITIVES } from "./variables.ts";

/** Where a path ends. `id` is the same for the same thing, however it was reached. */
export interface Target {
  id: string;
  /** The module that it is, or that declares it. Neither this nor `entry` is set for what lies outside the project. */
  module?: Module;
  entry?: Entry;
}

/** What a search has passed, and where the name may come from although it was not found there. */
interface Search {
  entered: Set<Scope>;
  unseen: string[];
  trail: Trail;
}

/** How a search has come to a path. */
interface Trail {
  /** The imports that it has followed. */
  depth: number;
  /** One glob's path may need another glob. This many may still build on each other. */
  level: number;
  /** The glob whose own path it is, and which cannot supply that. */
  glob: Entry | undefined;
}

const STANDARD_CRATES = new Set(["std", "core", "alloc"]);
/** `Result` and `Ok` are left out: libraries have their own, which a glob can bring in. */
const PRELUDE = new Set([
  ...PRIMITIVES,
  ...`Option Some None Err String Vec Box Default Clone Copy Send Sync Sized Unpin Drop Fn FnMut FnOnce From Into TryFrom
  TryInto AsRef AsMut Iterator IntoIterator FromIterator ExactSizeIterator DoubleEndedIterator Extend ToString ToOwned
  PartialEq Eq PartialOrd Ord drop size_of format! vec! print! println! eprint! eprintln! write! writeln! panic! assert!
  assert_eq! assert_ne! debug_assert! debug_assert_eq! matches! unreachable! todo! concat! format_args!
  debug_assert_ne! unimplemented! stringify! dbg! thread_local! compile_error! cfg! env! option_env! file! line! column!
  module_path! include! include_str! include_bytes!`.split(/\s+/),
]);
/** Imports can run in a circle. */
const DEEPEST = 24;
const START: Trail = { depth: 0, level: 4, glob: undefined };

export function idOf(module: Module): string {
  return `${module.file?.path ?? `${module.parent && idOf(module.parent)}/${module.name}`}#${module.inline.join("::")}`;
}

const scopes = new WeakMap<Module, Scope | undefined>();

export function scopeOf(module: Module): Scope | undefined {
  return scopes.getOrInsertComputed(
    module,
    ({ file, inline }) => file && scopesOf(file.syntax).modules.get(inline.join("::")),
  );
}

export class NameLookup {
  private readonly known = new Map<Module, Map<string, Target>>();
  private readonly sources = new Map<Entry, Map<Module, Target[]>>();
  private readonly macros = new Map<Crate, Map<string, Site[]>>();

  constructor(private readonly crates: CrateMap) {}

  /** The last part of a macro's path ends in `!`. `blocks` are the scopes inside a function, outer before inner. */
  resolve(module: Module, parts: string[], blocks: Scope[] = []): Target {
    if (blocks.length > 0) return this.follow(module, parts, blocks, START);
    const known = this.known.get(module) ?? new Map<string, Target>();
    const key = parts.join("::");
    const target = known.get(key) ?? this.follow(module, parts, [], START);
    this.known.set(module, known.set(key, target));
    return target;
  }

  /** `isModule` says that the path is what a glob takes from. */
  private follow(from: Module, parts: string[], blocks: Scope[], trail: Trail, isModule: boolean = false): Target {
    const isPrefix = (index: number): boolean => isModule || index < parts.length - 1;
    const start = parts[0] === "" ? 1 : 0;
    let target = start === 1 ? this.crateNamed(from, parts[1]) : undefined;
    target ??= this.first(from, parts[start], blocks, isPrefix(start), trail);
    for (let index = start + 1; index < parts.length; index++) {
      const name = parts[index];
      const module: Module | undefined = target.entry ? undefined : target.module;
      const search: Search = { entered: new Set(), unseen: [], trail };
      const inner: Target | undefined =
        module && name === "super"
          ? module.parent && moduleTarget(module.parent)
          : module && this.lookUp(module, scopeOf(module), name, isPrefix(index), search, module);
      target = inner ?? this.exportedMacro(module, name) ?? { id: `${target.id}::${name}` };
    }
    return target;
  }

  private first(from: Module, name: string, blocks: Scope[], isPrefix: boolean, trail: Trail): Target {
    if (name === "crate") return moduleTarget(from.crate.root);
    if (name === "self" || name === "super") return moduleTarget(name === "self" ? from : (from.parent ?? from));
    const search: Search = { entered: new Set(), unseen: [], trail };
    for (const scope of [...blocks.toReversed(), scopeOf(from)]) {
      const found = this.lookUp(from, scope, name, isPrefix, search, from);
      if (found) return found;
    }
    if (PRELUDE.has(name)) return { id: name };
    const crate = isPrefix ? this.crateNamed(from, name) : undefined;
    if (crate) return crate;
    const isBuiltIn = name === "Result" || name === "Ok" || name.endsWith("!");
    const sources = search.unseen.filter((id) => !(isBuiltIn && /^macros|^std.*::prelude$/.test(id)));
    // `#[macro_use] extern crate` is each crate's own choice.
    if (name.endsWith("!")) sources.push(`imports of ${from.crate.owner.folder}`);
    return { id: sources.length > 0 ? `{${[...new Set(sources)].sort()}}::${name}` : name };
  }

  /** `user` is the module that asks, which sees only what is visible to it. */
  private lookUp(
    module: Module,
    scope: Scope | undefined,
    name: string,
    isPrefix: boolean,
    search: Search,
    user: Module,
  ): Target | undefined {
    if (!scope || search.entered.has(scope)) return undefined;
    const { trail } = search;
    if (trail.depth > DEEPEST) return { id: `${idOf(module)}::${name}` };
    search.entered.add(scope);
    const isOpen = ({ visibility }: Entry): boolean => user === module || isVisible(user, { module, name, visibility });
    const imports = name.endsWith("!") ? scope.entries.get(name.slice(0, -1))?.filter(isImport) : undefined;
    const named = scope.entries.get(name);
    if (named || imports) {
      const targets = [...(named ?? []), ...(imports ?? [])]
        .filter(isOpen)
        .filter(({ kind }) => (isPrefix ? !["fn", "const", "static"].includes(kind) : kind !== "mod"))
        .map((entry) => this.targetOf(module, scope, name, entry, isPrefix, { ...trail, depth: trail.depth + 1 }))
        .filter((target) => target !== undefined);
      // Several, as under different `cfg`s, are the same only for those who look here.
      const isOne = targets.every(({ id, entry }) => id === targets[0].id && entry === targets[0].entry);
      if (targets.length > 0) return isOne ? targets[0] : { id: `${idOf(module)}@${scope.startByte}::${name}` };
    }
    if (scope.hasMacroCall) search.unseen.push(`macros in ${idOf(module)}`);
    for (const glob of scope.entries.get("*")?.filter(isOpen) ?? []) {
      if (glob === trail.glob || trail.level === 0) continue;
      const source = this.sourceOf(module, glob, trail.level);
      if (source.entry?.members.includes(name)) return { id: `${source.id}::${name}` };
      if (source.entry) continue;
      if (!source.module) search.unseen.push(source.id);
      const found = source.module && this.lookUp(source.module, scopeOf(source.module), name, isPrefix, search, module);
      if (found) return found;
    }
    return undefined;
  }

  /** What a glob takes from. Globs can need each other in a circle; by levels, no answer depends on which is asked first. */
  sourceOf(module: Module, glob: Entry, level: number = START.level): Target {
    const byLevel = this.sources.getOrInsertComputed(glob, () => new Map()).getOrInsertComputed(module, () => []);
    byLevel[level] ??= this.follow(module, glob.target, [], { depth: 0, level: level - 1, glob }, true);
    return byLevel[level];
  }

  private targetOf(
    module: Module,
    scope: Scope,
    name: string,
    entry: Entry,
    isPrefix: boolean,
    trail: Trail,
  ): Target | undefined {
    if (isImport(entry)) {
      const { target } = entry;
      // `use helper;` passes on a macro, and `use serde;` names a crate: neither is the import itself.
      if (target.length === 1 && target[0] === name.replace("!", "")) return undefined;
      const parts = name.endsWith("!") ? target.with(-1, `${target.at(-1)}!`) : target;
      // In `use glob::glob;` the first is the crate.
      const isOwnRoot = target[0] === name.replace("!", "");
      const blocks = scope === scopeOf(module) ? [] : [scope];
      if (isOwnRoot && isPrefix) return undefined;
      return this.follow(module, parts, blocks, trail, isPrefix);
    }
    const child = entry.kind === "mod" ? module.children.find((each) => each.name === name) : undefined;
    if (child) return moduleTarget(child);
    const place = scope === scopeOf(module) ? "" : `@${scope.startByte}`;
    return { id: `${idOf(module)}${place}::${name}`, module, entry };
  }

  /** `#[macro_export]` puts a macro at its crate's root. */
  private exportedMacro(root: Module | undefined, name: string): Target | undefined {
    return root && !root.parent && name.endsWith("!") ? this.macroIn(root, name) : undefined;
  }

  /** The macro of that name anywhere in the module's crate, where there is just one. */
  macroIn(module: Module, name: string): Target | undefined {
    const { crate } = module;
    let macros = this.macros.get(crate);
    if (!macros) {
      const all = crate.parts.flatMap(({ file }) =>
        file.syntax.units.filter(isOuterMacro).map((unit) => ({ file, unit })),
      );
      macros = Map.groupBy(all, ({ unit }) => `${unit.name}!`);
      this.macros.set(crate, macros);
    }
    const homes = (macros.get(name) ?? []).map((site) => this.crates.moduleOf(site, crate));
    if (homes.length !== 1) return homes.length > 1 ? { id: `${idOf(module)}::${name}` } : undefined;
    return { id: `${idOf(homes[0])}::${name}`, module: homes[0], entry: scopeOf(homes[0])?.entries.get(name)?.[0] };
  }

  private crateNamed(from: Module, name: string): Target | undefined {
    if (STANDARD_CRATES.has(name)) return { id: "std" };
    const { owner } = from.crate;
    const dependency = this.crates.packages.dependenciesOf(owner).find(({ crateName }) => crateName === name);
    const library = this.crates.libraryOf(dependency?.on ?? owner);
    if (library && (dependency || name === owner.crateName)) return moduleTarget(library.root);
    const release = releaseOf(owner, name);
    return release === undefined ? undefined : { id: `${name}${release}` };
  }
}

function isOuterMacro({ kind, within }: Unit): boolean {
  return kind === "macro" && within === "";
}

function isImport(entry: Entry): boolean {
  return entry.kind === "use";
}

function moduleTarget(module: Module): Target {
  return { id: idOf(module), module };
}

/** Two packages can depend on releases whose types are not the same. Undefined for what is no dependency. */
function releaseOf({ manifest }: Package, name: string): string | undefined {
  type Entries = Record<string, string | { version?: unknown; package?: unknown } | undefined> | undefined;
  const sections = [manifest.dependencies, manifest["dev-dependencies"], manifest["build-dependencies"]] as Entries[];
  const entry = sections.map((each) => each?.[name] ?? each?.[name.replaceAll("_", "-")]).find(Boolean);
  if (entry === undefined) return undefined;
  const { version, package: renamed = "" } = typeof entry === "string" ? { version: entry } : entry;
  return `@${renamed}${/(0\.)*\d+/.exec(String(version))?.[0] ?? ""}`;
}
