// Answers the detector's questions about a project whose files import from each other by name.

import { remembered } from "../../base/arrays.ts";
import { codeSpan } from "../../base/text.ts";
import { sitesOf } from "../../code/sites.ts";
import type { Site, SourceFile, Unit } from "../../code/unit.ts";
import type { DeadEnd, Layout, Route } from "../language.ts";
import { fitsAsCall } from "./block-call.ts";
import { contrast } from "./contrast.ts";
import { MODULE_CODE } from "./item.ts";
import { meaningOf } from "./meaning.ts";
import { baseOf, type Modules, routeBy } from "./modules.ts";
import { reachSince } from "./reach.ts";
import { tokenListOf } from "./token-list.ts";

export function treeLayout(files: SourceFile[], modules: Modules): Layout {
  const { dialect } = modules;
  const hasTestPath = remembered(({ path }: SourceFile) => dialect.testPath.test(path));
  const standsAlone = remembered(({ path }: SourceFile) => STANDS_ALONE.test(path));
  const prefixOf = remembered(modules.nameOf);
  const packageOf = remembered((file: SourceFile) => {
    const name = modules.packageOf(file);
    return name && `package ${name}`;
  });
  return {
    language: dialect.language,
    nameOf: ({ file, unit }) => [prefixOf(file), ...pathOf(unit)].filter((part) => part !== "").join("."),
    packageOf: ({ file }) => packageOf(file),
    visibilityOf: (site) => modules.visibilityOf(site),
    isPublic: (site) => site.unit.within === "" && PUBLIC.includes(modules.visibilityOf(site)),
    isTest: ({ file, unit }) => hasTestPath(file) || (unit.isTestCase && dialect.testsStandAnywhere),
    standsAlone: ({ file }) => standsAlone(file),
    haveDictatedName(a, b) {
      if (a.word !== b.word || a.kind !== "function") return false;
      return (
        (a.contract !== "" && a.contract === b.contract) || a.name === MODULE_CODE || dialect.customary.test(a.name)
      );
    },
    areAlternatives: (a, b) => modules.areAlternatives(a, b),
    tokensOf: tokenListOf,
    meaningOf: (site, name) => meaningOf(modules, site, name),
    contrast: (copy, original) => contrast(modules, copy, original),
    fitsAsCall: (user, block, helper) => fitsAsCall(user, block, helper, dialect.self),
    route: (user, item) => routeOf(modules, user, item),
    whyNotCallable: (user, item, isBlock) => whyNotCallable(modules, user, item, isBlock),
    sharedHelper: (copy, original) => modules.sharedHelper?.(copy, original) ?? sharedHelper(modules, copy, original),
    reachSince: (earlier) => reachSince(dialect, files, earlier),
  };
}

const PUBLIC = ["exported", "public"];
const STANDS_ALONE = /(^|\/)(examples?|benchmarks?|demos?|samples?|templates?)\//;

function pathOf({ scopes, within, owner, name }: Unit): string[] {
  return [...scopes, within, owner, name];
}

function isInSameClass(user: Site, item: Site): boolean {
  const classOf = ({ unit }: Site): string => pathOf(unit).slice(0, -1).join(".");
  return user.file === item.file && item.unit.owner !== "" && classOf(user) === classOf(item);
}

/** Whether the user's class extends the item's, directly or through others. */
function inherits(modules: Modules, user: Site, item: Site): boolean {
  let [file, name]: [SourceFile, string] = [user.file, user.unit.owner];
  for (let depth = 0; depth < 10 && name !== ""; depth++) {
    const type = sitesOf(file).find(({ unit }) => unit.kind === "type" && unit.name === name);
    const base = modules.definitionOf(file, type ? baseOf(modules.dialect, type) : "");
    if (typeof base !== "object") return false;
    if (base.file === item.file && base.name === item.unit.owner) return true;
    [file, name] = [base.file, base.name];
  }
  return false;
}

function routeOf(modules: Modules, user: Site, item: Site): Route | DeadEnd {
  const { unit } = item;
  const condition = unit.conditions.find((each) => user.file !== item.file || !user.unit.conditions.includes(each));
  if (condition)
    return { why: `is defined only under ${codeSpan(condition.replace(/\s+/g, " "))}`, home: "the top of a module" };
  const isKin = isInSameClass(user, item) || (unit.owner !== "" && inherits(modules, user, item));
  const steps = unit.owner !== "" && !isInSameClass(user, item) ? modules.stepsToOpen(item, isKin) : [];
  const name = modules.memberName(item, isInSameClass(user, item), isKin);
  if (isKin && unit.isMethod && user.unit.isMethod) return routeBy(`${modules.dialect.self}.${name}`, steps);
  const ownClass = isKin && modules.ownClassIn?.(user, item);
  if (ownClass) return routeBy(`${ownClass}.${name}`, steps);
  // What is nested in a function must move out first, and then has no more than its own name.
  const [top, ...rest] = unit.within === "" ? pathOf(unit).filter((part) => part !== "") : [unit.name];
  const route = user.file === item.file ? inSameFile(modules, user, item, top) : modules.importOf(user, item, top);
  if ("why" in route) return route;
  if (rest.length > 0) rest[rest.length - 1] = unit.owner === "" ? unit.name : name;
  return {
    ...route,
    path: [route.path, ...rest].join("."),
    steps: [...steps, ...route.steps],
    stepCount: steps.length + route.stepCount,
    needsValue: unit.isMethod,
  };
}

/** Code that runs while its file loads cannot use what is defined further down. */
function inSameFile(modules: Modules, { unit: user }: Site, item: Site, top: string): Route {
  const runsAtLoad = user.within === "" && (user.name === MODULE_CODE || user.kind === "constant");
  const isTooLate = runsAtLoad && item.unit.startByte > user.startByte && !modules.isHoisted(item);
  const steps = isTooLate ? [`move \`${top}\` above this code`] : [];
  return routeBy(top, steps);
}

/** Completes "`name` …". */
function whyNotCallable(modules: Modules, user: Site, item: Site, isBlock: boolean): string | undefined {
  const { name, owner, isMethod, kind } = item.unit;
  if (name === MODULE_CODE) return "is code at the top of a file";
  if (name === "main" && owner === "") return "is an entry point";
  const reason = modules.whyNotCallable(item, user);
  if (reason || owner === "" || kind !== "function") return reason;
  if (modules.dialect.customary.test(name)) return `is called for \`${owner}\` by the language or a framework`;
  if (isInSameClass(user, item) || user.unit.owner === "") return undefined;
  if (inherits(modules, user, item))
    return user.unit.name === name ? "is the method that this one overrides" : undefined;
  if (isMethod) return "is a method of another class";
  return isBlock ? undefined : `belongs to \`${owner}\``;
}

/** Says where the helper can live, when that is not plain. */
function sharedHelper(modules: Modules, copy: Site, original: Site): string {
  const helper = "a shared helper";
  const { testPath } = modules.dialect;
  if (testPath.test(copy.file.path) !== testPath.test(original.file.path)) return `${helper} outside the tests`;
  const [own, other] = [modules.packageOf(copy.file), modules.packageOf(original.file)];
  return own === other ? helper : `${helper} in a package that both can import`;
}
