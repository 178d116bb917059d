// What React's directives and the routers of Next.js and SvelteKit forbid, although the compiler would allow it.

import type { Site, SourceFile } from "../../code/unit.ts";
import { declarationsOf } from "../tree/declarations.ts";
import { Habit } from "./declarations.ts";
import type { Package } from "./manifests.ts";

/** The build fails if one of these exports a name that the router does not know. */
const NEXT_ROUTE = /(^|\/)app\/(.*\/)?(page|layout|route)\.[jt]sx?$/;
const SVELTE_ROUTE = /(^|\/)\+(page|layout|server)(\.server)?\.[jt]s$/;

function has(file: SourceFile, habit: string): boolean {
  return declarationsOf(file).habits.includes(habit);
}

/** Why the user must not import the item from where it is. Completes "`name` …". */
export function frameworkObstacle(user: Site, item: Site, home: Package | undefined): string | undefined {
  const { file, unit } = item;
  const usesNext = home?.dependencies.has("next") || home?.devDependencies.has("next");
  if ((usesNext && NEXT_ROUTE.test(file.path)) || SVELTE_ROUTE.test(file.path))
    return "is in a route file, which may export only what its framework asks for";
  const isInClient = has(user.file, Habit.Client);
  const isComponentOrHook = unit.kind === "function" && /^(use)?[A-Z]/.test(unit.name);
  if (has(file, Habit.Client) && !isInClient && !isComponentOrHook)
    return 'is in a "use client" module, which code on the server cannot use';
  if (has(file, Habit.Server) && (isInClient || unit.visibility === ""))
    return 'is in a "use server" module, whose every export is an endpoint';
  const isServerOnly = declarationsOf(file).imports.some(({ from }) => from === "server-only");
  return isServerOnly && isInClient ? "is in a module that only the server may import" : undefined;
}

/** As `Layout.contrast`. */
export function actionAtOdds({ file, unit }: Site, original: Site): string | undefined {
  const isAction = has(file, Habit.Server) && /^(exported|default)$/.test(unit.visibility);
  return isAction && !has(original.file, Habit.Server) ? "only this one is a server action" : undefined;
}
