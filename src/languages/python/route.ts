// What it takes for one Python file to use a name from another: the import, and the steps before it.

import { posix } from "node:path";
import { asBuffer } from "../../base/arrays.ts";
import { folderOf, foldersAround } from "../../base/paths.ts";
import { codeSpan } from "../../base/text.ts";
import type { Site, SourceFile } from "../../code/unit.ts";
import type { DeadEnd, Route } from "../language.ts";
import { ALL, declarationsOf } from "../tree/declarations.ts";
import { MODULE_CODE } from "../tree/item.ts";
import {
  CLOSES_CYCLE,
  dependsOnUser,
  isTaken,
  leftBehind,
  RUNS_SCRIPT,
  reaches,
  routeBy,
  textOf,
  usualSource,
} from "../tree/modules.ts";
import { type Distribution, normalised } from "./distributions.ts";
import { modulePathOf, type Resolver } from "./resolver.ts";

export const TEST_PATH = /(^|\/)(tests?\/|(test_[^/]*|[^/]*_tests?|tests|conftest)\.py$)/;
const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test|conftest)\.py$/;
const SCRIPTS = /(^|\/)(scripts?|bin|examples?|tests?)\//;
/** A line at the top of a file that does more than set things up. */
const DOES_WORK = /^(while |print\(|[\w.]+\.(run|fit|show|save|mainloop|parse_args)\(|\w+ = \w+\.parse_args\()/m;
const TOOL_SCRIPT = /(^|\/)(setup|manage|noxfile)\.py$/;
const MODULE_NAME = /^[\p{L}_][\p{L}\p{N}_]*(\.[\p{L}_][\p{L}\p{N}_]*)*$/u;
/** Of a large package, this many files show its habits. */
const MOST_SAMPLED = 50;
/** Nobody counts more dots than this gives. */
const MOST_UPS = 3;

/** One question: how `user` gets `name`, from the top of the item's file. */
export class ImportPlan {
  private readonly homes: [user: Distribution | undefined, item: Distribution | undefined];

  constructor(
    private readonly resolver: Resolver,
    private readonly files: SourceFile[],
    private readonly user: Site,
    private readonly item: Site,
    private readonly name: string,
  ) {
    this.homes = [resolver.distributionOf(user.file.path), resolver.distributionOf(item.file.path)];
  }

  route(): Route | DeadEnd {
    const { user, name } = this;
    const known = this.nameInScope();
    const isOtherPackage = this.homes[0] !== this.homes[1];
    if (known) return routeBy(known, [], isOtherPackage);
    const depend = this.obstacle() ?? this.dependencySteps();
    if ("why" in depend) return depend;
    const { module, file } = this.sourceInUse() ?? this.newSource();
    if (!MODULE_NAME.test(module.replace(/^\.+/, "") || "_"))
      return { why: "is in a file whose path no import can name", home: "a module that both can import" };
    if (this.closesCycle(file)) return CLOSES_CYCLE;
    const exported = this.publicName();
    const rename = exported === name ? [] : [`rename the private \`${name}\` to \`${exported}\``];
    let local = exported;
    while (isTaken(user, local)) local = `${posix.basename(modulePathOf(this.item.file)).replace(/^_+/, "")}_${local}`;
    const statement = `from ${module} import ${exported}${local === exported ? "" : ` as ${local}`}`;
    return { ...routeBy(local, [...depend, ...rename], isOtherPackage), import: statement };
  }

  private closesCycle(source: SourceFile): boolean {
    const { resolver, user } = this;
    const isLoaded = resolver.loadedBy(user.file).includes(source);
    return !isLoaded && reaches(resolver.runBy(user.file, source), user.file, resolver.loadedBy);
  }

  private gives(file: SourceFile, name: string): boolean {
    const found = this.resolver.definitionOf(file, name);
    return typeof found === "object" && found.file === this.item.file && found.name === this.name;
  }

  /** A private name stays for a test, where others import it already, and where dropping its mark would collide. */
  private publicName(): string {
    const { user, item, name } = this;
    const plain = name.replace(/^_+(?=\p{L})/u, "");
    const stays =
      plain === name ||
      (TEST_PATH.test(user.file.path) && !TEST_PATH.test(item.file.path)) ||
      this.usualSource() !== undefined;
    return stays || isTaken(item, plain) || RESERVED.has(plain) ? name : plain;
  }

  /** The module that most others import it from. */
  private usualSource(): SourceFile | undefined {
    const { resolver, files, name } = this;
    return usualSource(files, name, (importer, each) =>
      resolver.targetsOf(importer, each).find((file) => this.gives(file, name)),
    );
  }

  private nameInScope(): string | undefined {
    const { resolver, user, item, name } = this;
    for (const each of declarationsOf(user.file).imports) {
      if (each.isType || each.isLazy) continue;
      const local = each.local === ALL ? name : each.local;
      if (this.gives(user.file, local) && (each.local !== ALL || !name.startsWith("_"))) return local;
      if (name.startsWith("_") || each.local === ALL || resolver.targetsOf(user.file, each)[0] !== item.file) continue;
      if (each.name === "") return `${each.from}.${name}`;
      if (resolver.definitionOf(user.file, local) === modulePathOf(item.file)) return `${local}.${name}`;
    }
    return undefined;
  }

  private obstacle(): DeadEnd | undefined {
    const { user, item } = this;
    const { path, syntax } = item.file;
    if (TEST_FILE.test(path))
      return { why: "is in a file that the test runner loads", home: "a module of test helpers" };
    const loose = syntax.units.filter(({ name }) => name === MODULE_CODE);
    const runsAtOnce = (): boolean =>
      (SCRIPTS.test(path) && loose.length > 0 && !hasMainGuard(item)) ||
      loose.some(({ startByte, endByte }) => DOES_WORK.test(textOf(item, startByte, endByte))) ||
      /^(main\(|asyncio\.run\()/m.test(textOf(item, 0, syntax.source.length));
    const isOutsidePackage = !this.resolver.isPackage(folderOf(path));
    if (this.resolver.loadedBy(user.file).includes(item.file)) return undefined;
    const isScript = path.endsWith("__main__.py") || (isOutsidePackage && (TOOL_SCRIPT.test(path) || runsAtOnce()));
    if (isScript) return RUNS_SCRIPT;
    const leavesPackage = isOutsidePackage && this.resolver.isPackage(folderOf(user.file.path));
    return leavesPackage ? leftBehind(user, item, this.homes[1]?.folder ?? "", TEST_PATH) : undefined;
  }

  private dependencySteps(): string[] | DeadEnd {
    const { resolver, user, item } = this;
    const [own, other] = this.homes;
    const [userRoot, itemRoot] = [resolver.rootOf(user.file), resolver.rootOf(item.file)];
    const top = (file: SourceFile): string => resolver.nameOf(file).split(".")[0];
    const isInUse = resolver
      .loadedBy(user.file)
      .some((file) => resolver.rootOf(file) === itemRoot && top(file) === top(item.file));
    if (isInUse || folderOf(user.file.path) === folderOf(item.file.path)) return [];
    const offPath = { why: "is not on this file's module path", home: "a package that both can import" };
    if (own === other || !own || !other) {
      const isInstalled = resolver.pathOf(user.file, resolver.nameOf(item.file)) === modulePathOf(item.file);
      // What is installed cannot count on the scripts beside it.
      const looksOut = own !== undefined && userRoot !== itemRoot && /(^|\/)src\/$/.test(userRoot);
      return isInstalled && !looksOut ? [] : offPath;
    }
    if (own.dependencies.has(normalised(other.name))) return [];
    const dependenciesOf = ({ dependencies }: Distribution): Distribution[] =>
      resolver.distributions.filter(({ name }) => name !== "" && dependencies.has(normalised(name)));
    if (reaches([other], own, dependenciesOf)) return dependsOnUser(other.name);
    return [`add \`${other.name}\` to the dependencies in ${codeSpan(own.manifest)}`];
  }

  /** A module that the user imports names from already, if it is the item's or a package that passes the item on. */
  private sourceInUse(): { module: string; file: SourceFile } | undefined {
    const { resolver, user, item } = this;
    for (const { from, name, isType } of declarationsOf(user.file).imports) {
      const file = name === "" || isType ? undefined : resolver.moduleAt(resolver.pathOf(user.file, from) ?? "/");
      if (file && (file === item.file || this.passesOn(file))) return { module: from, file };
    }
    return undefined;
  }

  private passesOn(file: SourceFile): boolean {
    const isAround = this.user.file.path.startsWith(folderOf(file.path));
    return file.path.endsWith("__init__.py") && !isAround && !this.name.startsWith("_") && this.gives(file, this.name);
  }

  private newSource(): { module: string; file: SourceFile } {
    const { resolver, user, item } = this;
    const packages = foldersAround(item.file.path).flatMap((folder) => resolver.moduleAt(folder.slice(0, -1)) ?? []);
    const isHidden = this.homes[0] !== this.homes[1] || /(^|\/)_[^_]/.test(item.file.path);
    const fronts = (isHidden ? packages : []).concat(this.usualSource() ?? []);
    const file = fronts.findLast((each) => this.passesOn(each) && !this.closesCycle(each)) ?? item.file;
    const [folder, path] = [folderOf(user.file.path), modulePathOf(file)];
    const absolute = resolver.nameOf(file);
    const isScript = SCRIPTS.test(folder) || hasMainGuard(user);
    // A script finds what stands beside it, and cannot import relatively.
    if (isScript && !resolver.isPackage(folder) && folder === folderOf(file.path) && !this.importsAbsolutely(absolute))
      return { module: posix.basename(path), file };
    const [own, top] = [resolver.nameOf(user.file), absolute.split(".")[0]];
    const sharesPackage = folder.startsWith(`${resolver.rootOf(file)}${top}/`) && own.split(".")[0] === top;
    const relative = posix.relative(`/${folder}`, `/${path}`).split("/");
    const ups = relative.filter((part) => part === "..").length;
    if (!sharesPackage || ups > MOST_UPS || !this.importsRelatively(top, ups > 0)) return { module: absolute, file };
    return { module: ".".repeat(ups + 1) + relative.slice(ups).join("."), file };
  }

  private importsAbsolutely(module: string): boolean {
    const top = `${module.split(".")[0]}.`;
    return declarationsOf(this.user.file).imports.some(({ from }) => from.startsWith(top));
  }

  /** By the user's habit, else its folder's, else its package's. Many who write `.name` do not write `..name`. */
  private importsRelatively(top: string, goesUp: boolean): boolean {
    const { resolver, user } = this;
    const absolute = goesUp
      ? `${top}.`
      : folderOf(user.file.path).slice(resolver.rootOf(user.file).length).replaceAll("/", ".");
    const lean = (file: SourceFile): number => {
      const modules = [...new Set(declarationsOf(file).imports.map(({ from }) => from))];
      const relative = modules.filter((from) => from.startsWith(goesUp ? ".." : "."));
      return Math.sign(relative.length - modules.filter((from) => `${from}.`.startsWith(absolute)).length);
    };
    const leanUnder = (folder: string): number => {
      const peers = this.files.filter(({ path }) => path.startsWith(folder));
      const sample = peers.filter((_, at) => at % Math.ceil(peers.length / MOST_SAMPLED) === 0);
      return sample.reduce((sum, file) => sum + lean(file), 0);
    };
    return (
      (lean(user.file) || leanUnder(folderOf(user.file.path)) || leanUnder(`${resolver.rootOf(user.file)}${top}/`)) > 0
    );
  }
}

function hasMainGuard({ file }: Site): boolean {
  return asBuffer(file.syntax.source).includes("__main__");
}

/** Keywords and built-in names that a private helper is often called after. */
const RESERVED = new Set(
  `and as assert async await class del for from global if import in is lambda not or pass raise return try with yield
  all any bool bytes dict filter float format hash id input int iter len list map max min next open print range repr
  round set sorted str sum tuple type zip`.split(/\s+/),
);
