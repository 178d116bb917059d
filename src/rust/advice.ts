// The line of a note that says how to get rid of a copy.

import type { Site } from "../code/unit.ts";
import { findEntrance } from "./entrance.ts";
import type { Layout } from "./layout.ts";
import { findRoute, isSameType, type Route } from "./route.ts";

/**
 * `block-of-helper`: the copy is a block that restates the whole body of the original.
 * `helper-of-block`: the copy is a whole function, and the original a block in another.
 */
export type Shape = "whole" | "block-of-helper" | "helper-of-block" | "blocks";

interface Advice {
  text: string;
  effort: number;
}

/** Each step before a call adds less than it takes to reach the next of these. */
const EFFORT = { step: 10, extract: 100, move: 200, moveOutOfTests: 300 };

/** Lower is easier. */
export function effortToReuse(layout: Layout, copy: Site, original: Site): number {
  return adviceForItem(layout, copy, original, false).effort;
}

/** `differs` says that calls, types or literals differ, so that the original may not do as it stands. */
export function advise(layout: Layout, copy: Site, original: Site, shape: Shape, differs: boolean = false): string {
  if (shape === "blocks") return `extract the block into ${sharedHelper(layout, copy, original)}`;
  if (shape === "helper-of-block") return adviceForOldBlock(layout, copy, original);
  return adviceForItem(layout, copy, original, shape === "block-of-helper", differs).text;
}

function adviceForItem(layout: Layout, copy: Site, original: Site, isBlock: boolean, differs: boolean = false): Advice {
  const { kind, within, isMethod } = original.unit;
  const name = `\`${layout.nameOf(original)}\``;
  const verb = kind === "function" ? "call" : "use";
  if (layout.isTest(original) && !layout.isTest(copy)) {
    const text = `${name} is test-only code: move it out of the tests, and ${verb} it from both places`;
    return { text, effort: EFFORT.moveOutOfTests };
  }
  if (!isBlock && isOverrideOfDefault(copy, original)) {
    return { text: `remove this override, and rely on the default ${name}`, effort: 0 };
  }
  const obstacle = whyNotCallable(layout, copy, original, isBlock);
  if (obstacle) {
    const shared = kind === "function" ? sharedHelper(layout, copy, original) : "one definition that both use";
    return { text: `${name} ${obstacle}: extract ${shared}`, effort: EFFORT.extract };
  }
  const route = findRoute(layout, copy, original);
  if ("why" in route) {
    return {
      text: `${name} ${route.why}: move it to ${route.home}, and ${verb} it from both places`,
      effort: EFFORT.move,
    };
  }
  if (within !== "") {
    const text = `${name} is local to \`${within}\`: move it out of that function, and ${verb} it from both places`;
    return { text, effort: EFFORT.extract };
  }
  const needsValue = isMethod && !route.path.startsWith("self.");
  const call = `${verb} \`${route.path}\`${needsValue ? ` (a method of \`${original.unit.owner}\`)` : ""}`;
  let text = `${call}${differs ? " if the difference does not matter" : ""}, or extract a shared helper`;
  if (isBlock) text = `${call} in place of this block`;
  else if (copy.unit.trait !== "") text = `keep this \`${copy.unit.trait}\` item, and have it ${call}`;
  else if (kind !== "function") text = `${call}, and remove this copy`;
  const steps = route.steps.length + route.cfgs.length + Number(needsValue);
  const distance = route.isOtherCrate ? 2 : Number(copy.file !== original.file);
  return { text: withSteps(route, text), effort: Math.min(steps * EFFORT.step + distance, EFFORT.extract - 1) };
}

/** The new function is the helper that the old code lacked, so the call goes the other way. */
function adviceForOldBlock(layout: Layout, copy: Site, original: Site): string {
  const name = `\`${layout.nameOf(original)}\``;
  const route = findRoute(layout, original, copy);
  const isOutOfReach = copy.unit.within !== "" || (layout.isTest(copy) && !layout.isTest(original));
  if ("why" in route || isOutOfReach || whyNotCallable(layout, original, copy, true)) {
    return `extract the block in ${name} into ${sharedHelper(layout, copy, original)}`;
  }
  return withSteps(route, `call \`${route.path}\` in place of the block in ${name}`);
}

/** Completes "`name` …". */
function whyNotCallable(layout: Layout, user: Site, item: Site, isBlock: boolean): string | undefined {
  const { name, owner, trait, within, isTestCase, isMethod, kind } = item.unit;
  if (isTestCase) return "is a test";
  if (name === "main" && owner === "" && item.unit.modules.length === 0) return "is an entry point";
  if (owner === "" || within !== "") return undefined;
  if (trait === owner) return "is a default of its trait";
  if (trait !== "") return `belongs to an impl of \`${trait}\``;
  if (isSameType(layout, user, item) || user.unit.owner === "" || kind !== "function") return undefined;
  // A block may restate another type's constructor; a whole function that does is about its own type.
  return isMethod || !isBlock ? "is a method of another type" : undefined;
}

function isOverrideOfDefault({ unit: copy }: Site, { unit: original }: Site): boolean {
  const isDefault = original.trait !== "" && original.trait === original.owner;
  return isDefault && copy.trait === original.trait && copy.owner !== copy.trait && copy.name === original.name;
}

/** Says where the helper can live, when that is not plain. */
function sharedHelper(layout: Layout, copy: Site, original: Site): string {
  const helper = "a shared helper";
  const isTestOnly = layout.isTest(original) && !layout.isTest(copy);
  const [user, host] = isTestOnly ? [original, copy] : [copy, original];
  const entrance = findEntrance(layout, user, host);
  if ("why" in entrance) return `${helper} in ${entrance.home}`;
  if (entrance.name === "crate") return isTestOnly ? `${helper} outside the tests` : helper;
  return [`${helper} in crate \`${layout.crateOf(host)}\``, ...entrance.steps].join(", and ");
}

function withSteps({ steps, cfgs }: Route, action: string): string {
  const gates = cfgs.map((cfg) => `\`cfg(${cfg})\``).join(" and ");
  const first = cfgs.length > 0 ? [...steps, `lift the original's ${gates} or match it here`] : steps;
  return first.length > 0 ? `${first.join(", ")}, then ${action}` : action;
}
