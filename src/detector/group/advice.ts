// The line of a note that says how to get rid of a copy.

import type { Site } from "../../code/unit.ts";
import type { Layout, Route } from "../../languages/language.ts";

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
  if (shape === "blocks") return `extract the block into ${layout.sharedHelper(copy, original)}`;
  if (shape === "helper-of-block") return adviceForOldBlock(layout, copy, original);
  return adviceForItem(layout, copy, original, shape === "block-of-helper", differs).text;
}

function adviceForItem(layout: Layout, copy: Site, original: Site, isBlock: boolean, differs: boolean = false): Advice {
  const { kind, within } = original.unit;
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
    const shared = kind === "function" ? layout.sharedHelper(copy, original) : "one definition that both use";
    return { text: `${name} ${obstacle}: extract ${shared}`, effort: EFFORT.extract };
  }
  const route = layout.route(copy, original);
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
  const { needsValue } = route;
  const call = `${verb} \`${route.path}\`${needsValue ? ` (a method of \`${original.unit.owner}\`)` : ""}`;
  let text = `${call}${differs ? " if the difference does not matter" : ""}, or extract a shared helper`;
  if (isBlock) text = `${call} in place of this block`;
  else if (copy.unit.contract !== "") text = `keep this \`${copy.unit.contract}\` item, and have it ${call}`;
  else if (kind !== "function") text = `${call}, and remove this copy`;
  const steps = route.stepCount + Number(needsValue);
  const distance = route.isOtherPackage ? 2 : Number(copy.file !== original.file);
  return { text: withSteps(route, text), effort: Math.min(steps * EFFORT.step + distance, EFFORT.extract - 1) };
}

/** The new function is the helper that the old code lacked, so the call goes the other draft. */
function adviceForOldBlock(layout: Layout, copy: Site, original: Site): string {
  const name = `\`${layout.nameOf(original)}\``;
  const route = layout.route(original, copy);
  const isOutOfReach = copy.unit.within !== "" || (layout.isTest(copy) && !layout.isTest(original));
  if ("why" in route || isOutOfReach || whyNotCallable(layout, original, copy, true)) {
    return `extract the block in ${name} into ${layout.sharedHelper(copy, original)}`;
  }
  return withSteps(route, `call \`${route.path}\` in place of the block in ${name}`);
}

function isOverrideOfDefault({ unit: copy }: Site, { unit: original }: Site): boolean {
  const isDefault = original.contract !== "" && original.contract === original.owner;
  return (
    isDefault && copy.contract === original.contract && copy.owner !== copy.contract && copy.name === original.name
  );
}

/** Completes "`name` …". */
function whyNotCallable(layout: Layout, user: Site, item: Site, isBlock: boolean): string | undefined {
  return item.unit.isTestCase ? "is a test" : layout.whyNotCallable(user, item, isBlock);
}

function withSteps({ steps }: Route, action: string): string {
  return steps.length > 0 ? `${steps.join(", ")}, then ${action}` : action;
}
