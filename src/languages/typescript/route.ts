// What it takes for one TypeScript or JavaScript file to use a name from another: the import, and the steps before it.

import { posix } from "node:path";
import { folderOf } from "../../base/paths.ts";
import { codeSpan } from "../../base/text.ts";
import type { Site, SourceFile } from "../../code/unit.ts";
import type { DeadEnd, Route } from "../language.ts";
import { ALL, declarationsOf } from "../tree/declarations.ts";
import { CLOSES_CYCLE, dependsOnUser, headOf, isTaken, reaches, routeBy, usualSource } from "../tree/modules.ts";
import { Habit } from "./declarations.ts";
import { type Package, splitSpecifier } from "./manifests.ts";
import { obstacleTo, TEST_PATH } from "./obstacles.ts";
import { isRelative, type Resolver, withoutExtension } from "./resolver.ts";
import { aliasSpecifier, entriesOf, relativeSpecifier } from "./specifiers.ts";
import { isTypeScript, type Style, type Styles } from "./style.ts";

/** A module that gives, or after `steps` will give, what is wanted. */
interface Source {
  specifier: string;
  file: SourceFile;
  exported: string;
  steps: string[];
}

/** One question: how `user` gets `name`, from the top of the item's file. */
export class ImportPlan {
  private readonly style: Style;
  private readonly isType: boolean;
  private readonly homes: [user: Package | undefined, item: Package | undefined];

  constructor(
    private readonly resolver: Resolver,
    private readonly styles: Styles,
    private readonly user: Site,
    private readonly item: Site,
    private readonly name: string,
  ) {
    const { unit } = item;
    this.style = styles.of(user.file);
    this.isType = unit.kind === "type" && /^(export\s+)?(default\s+)?(interface|type)\b/.test(headOf(item));
    this.homes = [resolver.manifests.packageOf(user.file.path), resolver.manifests.packageOf(item.file.path)];
  }

  route(): Route | DeadEnd {
    const known = this.nameInScope();
    const isOtherPackage = this.homes[0] !== this.homes[1];
    if (known) return routeBy(known, [], isOtherPackage);
    const source =
      obstacleTo(this.resolver, this.styles, this.user, this.item, this.isType) ??
      this.sourceInUse() ??
      this.newSource();
    if ("why" in source) return source;
    if (this.closesCycle(source)) return CLOSES_CYCLE;
    const local = this.freeName(source.exported === "default" ? this.name : source.exported);
    return {
      ...routeBy(local, [...source.steps, ...this.settingSteps()], isOtherPackage),
      import: this.statement(source, local),
    };
  }

  private closesCycle({ file, steps }: Source): boolean {
    const { resolver, user, item } = this;
    if (this.isType || (resolver.loadedBy(user.file).includes(file) && (steps.length === 0 || file === item.file)))
      return false;
    return reaches([file, item.file], user.file, resolver.loadedBy);
  }

  private isWanted(found: ReturnType<Resolver["exportOf"]>): boolean {
    return typeof found === "object" && found.file === this.item.file && found.name === this.name;
  }

  /** The name under which the file exports what is wanted. */
  private exportedBy(file: SourceFile): string | undefined {
    const aliases = [file, this.item.file].flatMap((each) =>
      declarationsOf(each).exports.filter(({ local }) => local === this.name || local === "default"),
    );
    return [this.name, ...aliases.map(({ name }) => name)].find(
      (each) =>
        this.isWanted(this.resolver.exportOf(file, each)) && (this.isType || !this.resolver.isOnlyType(file, each)),
    );
  }

  private nameInScope(): string | undefined {
    const { resolver, user } = this;
    for (const { from, name, local, isType } of declarationsOf(user.file).imports) {
      if (local === "" || (isType && !this.isType)) continue;
      if (this.isWanted(resolver.definitionOf(user.file, local))) return local;
      const whole = name === ALL ? resolver.resolve(user.file, from) : undefined;
      const exported = whole && this.exportedBy(whole);
      if (exported) return exported === "default" && this.style.isCommonJs ? local : `${local}.${exported}`;
    }
    return undefined;
  }

  /** A module that the user imports from already, such as a barrel. */
  private sourceInUse(): Source | undefined {
    const sources = declarationsOf(this.user.file).imports.flatMap(({ from }): Source[] => {
      const file = this.resolver.resolve(this.user.file, from);
      const exported = file && this.exportedBy(file);
      if (file === this.item.file) return [this.direct(from)];
      return file && exported ? [{ specifier: from, file, exported, steps: [] }] : [];
    });
    return sources.find(({ file }) => file === this.item.file) ?? sources[0];
  }

  private newSource(): Source | DeadEnd {
    const { resolver, style, homes } = this;
    const user = this.user.file;
    // What a workspace links needs its dependency too, whatever alias it has.
    const isLinked = homes[0] !== homes[1] && homes[1] && resolver.manifests.workspaceOf(homes[1]) !== undefined;
    const library = isLinked ? undefined : this.aliasedLibrary();
    if (library) return library;
    const barrel = this.usualBarrel();
    const target = barrel?.file ?? this.item.file;
    const alias = aliasSpecifier(resolver, user, target, style);
    const relative = relativeSpecifier(resolver, user, target, style);
    const sourceAt = (specifier: string): Source => (barrel ? { ...barrel, specifier } : this.direct(specifier));
    const crossesByPath = declarationsOf(user).imports.some(
      ({ from }) =>
        isRelative(from) && resolver.manifests.packageOf(resolver.resolve(user, from)?.path ?? user.path) === homes[1],
    );
    const ownEntry = homes[0] === homes[1] && homes[0] && style.namesItself && this.entryWith(homes[0]);
    if (ownEntry && !this.closesCycle(ownEntry)) return ownEntry;
    if (homes[0] === homes[1] || crossesByPath) return sourceAt((style.takesAlias(relative) && alias) || relative);
    const linked = homes[0] && homes[1]?.name ? this.fromPackage(homes[0], homes[1]) : undefined;
    if (linked) return linked;
    if (alias) return sourceAt(alias);
    return { why: "is in a package that this one is not linked to", home: "a package that both depend on" };
  }

  /** The index file of a library that has an alias of its own, unless the user is a part of that library. */
  private aliasedLibrary(): Source | undefined {
    const { resolver, user } = this;
    for (const [specifier] of resolver.manifests.configOf(user.file.path)?.aliases ?? []) {
      const file = specifier.includes("*") ? undefined : resolver.resolve(user.file, specifier);
      const exported = file && !user.file.path.startsWith(folderOf(file.path)) && this.exportedBy(file);
      const source = exported ? { specifier, file, exported, steps: [] } : undefined;
      if (source && !this.closesCycle(source)) return source;
    }
    return undefined;
  }

  /** The index file through which most others import it, unless the user stands behind that too. */
  private usualBarrel(): Source | undefined {
    const { resolver, user, name } = this;
    const file = usualSource(resolver.files, name, (importer, { from }) => resolver.resolve(importer, from));
    const exported = file && /(^|\/)index\.\w+$/.test(file.path) && file !== this.item.file && this.exportedBy(file);
    const source = exported ? { specifier: "", file, exported, steps: [] } : undefined;
    return source && !user.file.path.startsWith(folderOf(source.file.path)) && !this.closesCycle(source)
      ? source
      : undefined;
  }

  private entryWith(home: Package): Source | undefined {
    for (const [specifier, file] of entriesOf(this.resolver, home, this.item.file, this.style)) {
      const exported = this.exportedBy(file);
      if (exported) return { specifier, file, exported, steps: [] };
    }
    return undefined;
  }

  private direct(specifier: string): Source {
    const { file } = this.item;
    const exported = this.exportedBy(file);
    if (exported) return { specifier, file, exported, steps: [] };
    const isCommonJs = declarationsOf(file).habits.includes(Habit.CommonJs) || this.styles.of(file).isCommonJs;
    const step = isCommonJs ? `add \`${this.name}\` to its \`module.exports\`` : `export \`${this.name}\``;
    return { specifier, file, exported: this.name, steps: [step] };
  }

  /** Undefined if the package manager does not link the two. */
  private fromPackage(own: Package, other: Package): Source | DeadEnd | undefined {
    const { resolver, item } = this;
    const { manifests } = resolver;
    const isForTests = TEST_PATH.test(this.user.file.path);
    const isDeclared = own.dependencies.has(other.name) || own.devDependencies.has(other.name);
    const workspace = manifests.workspaceOf(other);
    if (
      !isDeclared &&
      (workspace === undefined || workspace === other.folder || workspace !== manifests.workspaceOf(own))
    )
      return undefined;
    const dependenciesOf = ({ dependencies }: Package): Package[] =>
      [...dependencies].flatMap((name) => manifests.linked(name) ?? []);
    if (!isDeclared && reaches([other], own, dependenciesOf)) return dependsOnUser(other.name);
    const list = isForTests ? "devDependencies" : "dependencies";
    // A package that is bundled keeps all that it imports among its devDependencies.
    const isUsable = own.dependencies.has(other.name) || (isDeclared && (isForTests || this.isImportedIn(own, other)));
    const depend = isUsable ? [] : [`add \`${other.name}\` to the ${list} in ${codeSpan(`${own.folder}package.json`)}`];
    if (!isDeclared && /(^|\/)apps\//.test(other.folder) && !resolver.entryOf(other, other.name))
      return { why: `is in the application \`${other.name}\``, home: "a package that both depend on" };
    const ready = this.entryWith(other);
    if (ready) return { ...ready, steps: depend };
    const entries = entriesOf(resolver, other, item.file, this.style);
    const passesAllOn = (entry: SourceFile): boolean =>
      reaches([entry], item.file, (file) =>
        declarationsOf(file).exports.flatMap(
          ({ name, from }) => (name === ALL && resolver.resolve(file, from ?? "")) || [],
        ),
      );
    const [specifier, file] = entries.find(([, entry]) => passesAllOn(entry)) ?? entries[0] ?? [];
    if (!specifier || !file)
      return {
        why: `is in \`${other.name}\`, which exports none of its sources`,
        home: "a package that both depend on",
      };
    const { exported, steps } = this.direct(specifier);
    const isPassedOn = passesAllOn(file) && exported !== "default";
    const passOn = isPassedOn ? [] : [`re-export \`${this.name}\` from ${codeSpan(file.path)}`];
    return { specifier, file, exported: this.name, steps: [...depend, ...steps, ...passOn] };
  }

  private isImportedIn(own: Package, other: Package): boolean {
    const sources = this.resolver.files.filter(({ path }) => path.startsWith(own.folder) && !TEST_PATH.test(path));
    return sources.some((file) =>
      declarationsOf(file).imports.some(({ from }) => splitSpecifier(from)[0] === other.name),
    );
  }

  private settingSteps(): string[] {
    const { user, item } = this;
    const options = this.resolver.manifests.configOf(user.file.path)?.options;
    const lacksTypes =
      options && isTypeScript(user.file) && !isTypeScript(item.file) && !options.allowJs && !options.checkJs;
    return lacksTypes && !this.styles.mixesLanguages(user.file) ? ["set `allowJs` in tsconfig.json"] : [];
  }

  /** A name that the user's file has for nothing else. */
  private freeName(wanted: string): string {
    const stem = posix.basename(withoutExtension(this.item.file.path).replace(/\/index$/, ""));
    const module = stem.replace(/[^\w$]+(.?)/g, (_, next) => next.toUpperCase()).replace(/^\d/, "_$&");
    if (wanted === "default") return this.freeName(module);
    const joined = `${wanted}From${module[0]?.toUpperCase() ?? ""}${module.slice(1)}`;
    return isTaken(this.user, wanted) ? this.freeName(joined) : wanted;
  }

  private statement({ specifier, exported, file }: Source, local: string): string {
    const { quote, end, isCommonJs } = this.style;
    const from = quote + specifier.replace(/["'\\]/g, "\\$&") + quote;
    const renamed = exported === local ? local : `${exported}${isCommonJs ? ":" : " as"} ${local}`;
    const isWhole = exported === "default" && (!isCommonJs || this.styles.of(file).isCommonJs);
    const bound = isWhole ? local : `{ ${renamed} }`;
    if (isCommonJs) return `const ${bound} = require(${from})${end}`;
    return `import ${this.isType ? "type " : ""}${bound} from ${from}${end}`;
  }
}
