// What keeps one TypeScript or JavaScript file from importing another, however the import is written.

import { codeSpan } from "../../base/text.ts";
import type { Site, Syntax } from "../../code/unit.ts";
import type { DeadEnd } from "../language.ts";
import { declarationsOf } from "../tree/declarations.ts";
import { MODULE_CODE } from "../tree/item.ts";
import { leftBehind, RUNS_SCRIPT, textOf } from "../tree/modules.ts";
import { frameworkObstacle } from "./frameworks.ts";
import type { Resolver } from "./resolver.ts";
import { isTypeScript, type Styles } from "./style.ts";

export const TEST_PATH =
  /(^|\/)(__tests__|__mocks__|tests?|e2e|test-utils|fixtures)\/|[._-](test|spec|stories|bench)\.\w+$/;
const TEST_FILE = /[._-](test|spec)\.\w+$/;
/** A line at the top of a file that starts a program, a server or a page. */
const STARTS =
  /^((await|void) )?((main|run|start|bootstrap|(ReactDOM\.)?(createRoot|render))\(|[\w$]+\.(listen|parseAsync)\(|program\.parse\()/m;

/** With `isType`, the import is gone at run time. */
export function obstacleTo(
  resolver: Resolver,
  styles: Styles,
  user: Site,
  item: Site,
  isType: boolean,
): DeadEnd | undefined {
  if (resolver.loadedBy(user.file).includes(item.file)) return isType ? undefined : forbidden(resolver, user, item);
  if (isTypeScript(item.file) && !isTypeScript(user.file) && !styles.mixesLanguages(user.file))
    return { why: "is TypeScript, which this JavaScript file cannot import as it is", home: "a JavaScript module" };
  return (
    (isType ? undefined : (forbidden(resolver, user, item) ?? atRunTime(resolver, styles, user, item))) ??
    outOfBuild(resolver, user, item)
  );
}

function forbidden({ manifests }: Resolver, user: Site, item: Site): DeadEnd | undefined {
  const why = frameworkObstacle(user, item, manifests.packageOf(item.file.path));
  return why ? { why, home: "a module of its own" } : undefined;
}

const scripts = new WeakMap<Syntax, boolean>();

function isScript(item: Site): boolean {
  const { syntax } = item.file;
  const text = textOf(item, 0, syntax.source.length);
  const runsCode = syntax.units.some(({ name }) => name === MODULE_CODE) || text.startsWith("#!");
  return (runsCode && declarationsOf(item.file).exports.length === 0) || STARTS.test(text);
}

function atRunTime({ manifests }: Resolver, styles: Styles, user: Site, item: Site): DeadEnd | undefined {
  const { path, syntax } = item.file;
  if (TEST_FILE.test(path)) return { ...RUNS_SCRIPT, why: "is in a test file, whose tests an import would run" };
  if (scripts.getOrInsertComputed(syntax, () => isScript(item))) return RUNS_SCRIPT;
  const isModule =
    /\.m[jt]s$/.test(path) || (!/\.c[jt]s$/.test(path) && manifests.scopeOf(path)?.json.type === "module");
  return isModule && (styles.of(user.file).isCommonJs || user.file.path.endsWith(".cts"))
    ? {
        why: "is in an ES module, which CommonJS can require only in a recent Node",
        home: "a module that both can load",
      }
    : undefined;
}

function outOfBuild({ manifests }: Resolver, user: Site, item: Site): DeadEnd | undefined {
  const home = manifests.packageOf(user.file.path);
  if (home !== manifests.packageOf(item.file.path)) return undefined;
  const config = manifests.configOf(user.file.path);
  const root = `${config?.options.rootDir ?? "."}`.replace(/\/?$/, "/");
  if (!config?.hasReferences && user.file.path.startsWith(root) && !item.file.path.startsWith(root))
    return { why: "is outside this file's `rootDir`", home: codeSpan(root) };
  return leftBehind(user, item, home?.folder ?? "", TEST_PATH);
}
