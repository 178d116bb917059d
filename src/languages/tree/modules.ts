// What the shared layout must be told about a language's modules, and the questions about imports that they share.

import { asBuffer } from "../../base/arrays.ts";
import { codeSpan } from "../../base/text.ts";
import type { Site, SourceFile, Unit } from "../../code/unit.ts";
import type { DeadEnd, Route } from "../language.ts";
import { declarationsOf, type Import } from "./declarations.ts";
import { tokenListOf } from "./token-list.ts";

/** A name at the top of one of the project's files. */
export interface Definition {
  file: SourceFile;
  name: string;
}

/** A definition, or words for something outside the project. Undefined if that cannot be told. */
export type Meant = Definition | string | undefined;

export interface Dialect {
  language: string;
  /** How a method names its object. */
  self: string;
  testPath: RegExp;
  /** A test case is one in any file. */
  testsStandAnywhere: boolean;
  /** Names of functions that the language or a common framework dictates. */
  customary: RegExp;
  /** Captures the name of the first base in the head of a class. */
  firstBase: RegExp;
  /** Free names whose meaning no two places share; those that depend on the file; and on the class. */
  unknowable: RegExp;
  ofFile: RegExp;
  ofClass: RegExp;
  /** Names of functions that give a value without state or effects. */
  pureCalls: RegExp;
  /** Names of libraries whose every call only describes something, such as the shape of data. */
  describers?: RegExp;
}

export interface Modules {
  dialect: Dialect;
  /** The start of the names of the file's units. */
  nameOf(file: SourceFile): string;
  packageOf(file: SourceFile): string | undefined;
  visibilityOf(site: Site): string;
  areAlternatives(a: Site, b: Site): boolean;
  /** What a name at the top of the file means, through any imports. */
  definitionOf(file: SourceFile, name: string): Meant;
  /** How `user` gets at `name`, which stands at the top of the item's file, and is or holds the item. */
  importOf(user: Site, item: Site, name: string): Route | DeadEnd;
  /** What it takes for code outside its class to use a member. `isHeir` says that the code is in a subclass. */
  stepsToOpen(member: Site, isHeir: boolean): string[];
  /** After those steps. */
  memberName(member: Site, isInClass: boolean, isHeir: boolean): string;
  /** As `Layout.contrast`, for what is special to the language. */
  contrast?(copy: Site, original: Site): string | undefined;
  /** How the user names the class that it was called on, if the member must be called on that too. */
  ownClassIn?(user: Site, member: Site): string | undefined;
  /** As `Layout.sharedHelper`, where the language has a place for it. */
  sharedHelper?(copy: Site, original: Site): string | undefined;
  /** Can be used above its definition. */
  isHoisted(item: Site): boolean;
  /** What is special to the language. Completes "`name` …". */
  whyNotCallable(item: Site, user: Site): string | undefined;
}

export const CLOSES_CYCLE: DeadEnd = {
  why: "is in a module that imports this one, so importing it would close a cycle",
  home: "a module that imports neither",
};

export const RUNS_SCRIPT: DeadEnd = { why: "is in a script, which an import would run", home: "a module of its own" };

const BESIDE_THE_CODE =
  /^(scripts?|bin|examples?|docs?|bench(marks?)?|demos?|alembic|migrations)\/|^[^/]*\.config\.\w+$/;

/** A package's own code is built and shipped without the tools and examples beside it. `folder` is the package's. */
export function leftBehind(user: Site, item: Site, folder: string, testPath: RegExp): DeadEnd | undefined {
  const [own, other] = [user, item].map(({ file }) => BESIDE_THE_CODE.exec(file.path.slice(folder.length))?.[0]);
  if (!other || own || testPath.test(user.file.path)) return undefined;
  return { why: `is in ${codeSpan(other)}, which is not shipped with this code`, home: "the package's sources" };
}

export function dependsOnUser(name: string): DeadEnd {
  return { why: `is in ${codeSpan(name)}, which depends on this package`, home: "this package" };
}

export function routeBy(path: string, steps: string[], isOtherPackage: boolean = false): Route {
  return { path, steps, stepCount: steps.length, needsValue: false, isOtherPackage };
}

/** Whether following `next` from `from` leads to `to`. */
export function reaches<T>(from: T[], to: T, next: (each: T) => T[]): boolean {
  const seen = new Set(from);
  for (const each of seen) {
    if (each === to) return true;
    for (const further of next(each)) seen.add(further);
  }
  return false;
}

const importersByName = new WeakMap<SourceFile[], Map<string, SourceFile[]>>();

function importersIn(files: SourceFile[]): Map<string, SourceFile[]> {
  const importers = new Map<string, SourceFile[]>();
  for (const file of files)
    for (const { name } of declarationsOf(file).imports) {
      const known = importers.get(name);
      if (!known) importers.set(name, [file]);
      else if (known[known.length - 1] !== file) known.push(file);
    }
  return importers;
}

/** The module that most imports of that name take it from. */
export function usualSource(
  files: SourceFile[],
  name: string,
  resolve: (importer: SourceFile, each: Import) => SourceFile | undefined,
): SourceFile | undefined {
  const sources = (importersByName.getOrInsertComputed(files, importersIn).get(name) ?? []).flatMap((file) =>
    declarationsOf(file).imports.flatMap((each) => (each.name === name && resolve(file, each)) || []),
  );
  return [...Map.groupBy(sources, (source) => source).values()].sort((a, b) => b.length - a.length)[0]?.[0];
}

/** Whether an import of `name` would collide with something in the user's file. The copy itself is about to go. */
export function isTaken(user: Site, name: string): boolean {
  const { file, unit } = user;
  const { names, imports } = declarationsOf(file);
  const isCopy = unit.name === name && unit.owner === "" && unit.within === "" && unit.scopes.length === 0;
  if ((!isCopy && names.includes(name)) || imports.some(({ local }) => local === name)) return true;
  if (!(decoratorsOf(user) + textOf(user, unit.startByte, unit.endByte)).normalize("NFKC").includes(name)) return false;
  const { keys, roles } = tokenListOf(user, unit);
  return keys.some((key, at) => key === name && roles[at] === "variable");
}

export function textOf({ file }: Site, from: number, to: number): string {
  return asBuffer(file.syntax.source).toString("utf8", from, to);
}

/** A unit's text up to its body, without decorators. */
export function headOf(site: Site): string {
  return textOf(site, site.unit.startByte, site.unit.bodyByte);
}

const bases = new WeakMap<Unit, string>();

/** The name of a class's first base; else empty. */
export function baseOf({ firstBase }: Dialect, type: Site): string {
  return bases.getOrInsertComputed(type.unit, () => firstBase.exec(headOf(type))?.[1] ?? "");
}

export function decoratorsOf(site: Site): string {
  const { startByte } = site.unit;
  return textOf(site, declarationsOf(site.file).decorated[startByte] ?? startByte, startByte);
}
