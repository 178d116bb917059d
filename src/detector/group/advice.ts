// The action for a copy, and the line of the note that says how to take it.

import { codeSpan } from "../../base/text.ts";
import type { Comparison } from "../../code/findings.ts";
import type { Site } from "../../code/unit.ts";
import type { Layout, Route } from "../../languages/language.ts";
import { isTooLong } from "./code.ts";
import { parametersPhrase, type Variation } from "./purpose.ts";

/**
 * `block-of-helper`: the copy is a block that restates the whole body of the original.
 * `helper-of-block`: the copy is a whole function, and the original a block in another.
 */
export type Shape = "whole" | "block-of-helper" | "helper-of-block" | "blocks";

/** What the copy is to the original. */
export type Relation =
  /** Proved. */
  | { kind: "same" }
  /** A block with the same code as a helper, where a call is not proved to fit. */
  | { kind: "unfitted" }
  /** `variations` is there if the two differ in nothing else. For siblings, the difference is each one's purpose.
   * A partly shown copy is an edited one with more differences than the note has room for. */
  | { kind: "edited" | "partly-shown" | "siblings"; variations: Variation[] | undefined }
  /** It takes as a parameter what the original fixes. */
  | { kind: "general"; fixed: Variation }
  /** Only the original is `async`. */
  | { kind: "blocking" }
  | { kind: "rewritten" };

type Advice = Pick<Comparison, "action" | "advice">;

/** How one place could use another: by a route, after a move, or not at all. `why` and `obstacle` complete "`name` …". */
type Access = { effort: number } & ({ route: Route } | { why: string; move: string } | { obstacle: string });

/** Each step before a call adds less than it takes to reach the next of these. */
export const EFFORT = { step: 10, extract: 100, move: 200, moveOutOfTests: 300, lastResort: 400 } as const;

/** Lower is easier. */
export function effortToReuse(layout: Layout, copy: Site, original: Site): number {
  return isOverrideOfDefault(copy, original) ? 0 : accessTo(layout, copy, original, false).effort;
}

export function advise(layout: Layout, copy: Site, original: Site, shape: Shape, relation: Relation): Advice {
  const name = codeSpan(layout.nameOf(original));
  const extract = (text: string): Advice => ({ action: "extract", advice: text });
  const helper = (): string => helperFor(layout, copy, original, relation);
  if (shape === "blocks")
    return extract(`extract ${isPlain(relation) ? "the block" : "what the blocks share"} into ${helper()}`);
  if (relation.kind === "siblings") return extract(`keep both, and extract ${helper()}`);
  if (relation.kind === "blocking")
    return extract(`${name} is async and this is not: keep both, and extract what does not wait into ${helper()}`);
  if (relation.kind === "general") {
    const { mine, theirs } = relation.fixed;
    return extract(
      `${name} fixes ${codeSpan(theirs)} where this takes ${codeSpan(mine)}: make this one ${helper()}, and have both use it`,
    );
  }
  if (shape === "whole" && layout.areAlternatives(copy, original))
    return extract(
      `each is built only where the other is not: extract what they share into ${helper()}, outside both conditions`,
    );

  const condition = conditionFor(relation, shape);
  const reuse = (text: string, route?: Route): Advice => ({
    action: relation.kind === "same" && !route?.isConditional ? "replace" : "compare",
    advice: condition + (route ? withSteps(route, text) : text),
  });
  if (shape === "helper-of-block") {
    // The new function is the helper that the old code lacked, so the call goes the other way.
    const access = accessTo(layout, original, copy, true);
    if (!("route" in access)) return extract(`extract the block in ${name} into ${helper()}`);
    return reuse(`${useOf(access.route, copy)} in place of the block in ${name}`, access.route);
  }
  const isBlock = shape === "block-of-helper";
  if (!isBlock && isOverrideOfDefault(copy, original))
    return reuse(`remove this override, and rely on the default ${name}`);
  if (relation.kind !== "same" && calls(layout, original, copy))
    return extract(`${name} calls this one, so this cannot call it: extract what they share into ${helper()}`);
  const access = accessTo(layout, copy, original, isBlock);
  const isFunction = original.unit.kind === "function";
  const isGuess = relation.kind === "rewritten";
  if ("obstacle" in access) {
    const shared = isFunction ? helper() : "one definition that both use";
    if (isGuess) return { action: "compare", advice: `${name} ${access.obstacle}: ${condition}extract ${shared}` };
    return extract(`${name} ${access.obstacle}: extract ${isPlain(relation) ? "" : "what they share into "}${shared}`);
  }
  if ("move" in access) {
    const advice = `${name} ${access.why}: ${condition}move it ${access.move}, and ${isFunction ? "call" : "use"} it from both places`;
    return { action: isGuess ? "compare" : "extract", advice };
  }
  // Lifting a build condition is too much to ask for what is only a guess.
  if (isGuess && access.route.isConditional)
    return { action: "compare", advice: `${name} is built under other conditions: ${condition}extract ${helper()}` };
  const use = useOf(access.route, original);
  let text = relation.kind === "same" ? `${use}, or extract a shared helper` : `${use} instead`;
  if (isBlock) text = `${use} in place of this block`;
  else if (copy.unit.contract !== "") text = `keep this ${codeSpan(copy.unit.contract)} item, and have it ${use}`;
  else if (!isFunction) text = `${use}, and remove this copy`;
  const otherwise = isFunction ? "; else extract what they share" : "; else keep both";
  return reuse(text + ("variations" in relation && !isBlock ? otherwise : ""), access.route);
}

function calls(layout: Layout, caller: Site, callee: Site): boolean {
  const { name, kind, owner } = callee.unit;
  if (kind !== "function" || isTooLong(caller)) return false;
  const { keys, roles } = layout.tokensOf(caller, caller.unit);
  const isKin = owner !== "" && owner === caller.unit.owner && caller.file === callee.file;
  return keys.some((key, at) => {
    if (!key.endsWith(name)) return false;
    if (roles[at] === "member")
      return isKin && key === name && /^(self|this)$/.test(keys[at - 2]) && keys[at + 1] === "(";
    const meaning = roles[at] === "free" ? layout.meaningOf(caller, key) : undefined;
    return typeof meaning === "object" && meaning.unit === callee.unit;
  });
}

/** What must hold before the advice is followed. Empty only where the two are proved the same. */
function conditionFor({ kind }: Relation, shape: Shape): string {
  if (kind === "same") return "";
  if (kind === "unfitted") return "if its parameters and result fit, ";
  const first = kind === "partly-shown" ? "read both, since not all differences are shown; " : "";
  if (shape !== "whole" && kind !== "rewritten") return `${first}if its parameters and result cover the difference, `;
  return kind === "edited" ? "if the difference does not matter, " : `${first}if it does this job, `;
}

/** Whether one helper could stand for all of both. */
function isPlain(relation: Relation): boolean {
  return "variations" in relation
    ? relation.variations !== undefined
    : relation.kind === "same" || relation.kind === "unfitted";
}

function helperFor(layout: Layout, copy: Site, original: Site, relation: Relation): string {
  const helper = layout.sharedHelper(copy, original);
  const variations = "variations" in relation ? relation.variations : undefined;
  if (variations?.length) return `${helper}, ${parametersPhrase(variations)}`;
  return relation.kind === "siblings" ? `${helper}, with what differs as its parameters` : helper;
}

function accessTo(layout: Layout, user: Site, item: Site, isBlock: boolean): Access {
  const { within, isTestCase } = item.unit;
  const route = layout.route(user, item);
  if ("why" in route && route.isLastResort)
    return { why: route.why, move: `to ${route.home}`, effort: EFFORT.lastResort };
  if (layout.isTest(item) && !layout.isTest(user))
    return { why: "is test-only code", move: "out of the tests", effort: EFFORT.moveOutOfTests };
  const obstacle = isTestCase ? "is a test" : layout.whyNotCallable(user, item, isBlock);
  if (obstacle) return { obstacle, effort: EFFORT.extract };
  if ("why" in route) return { why: route.why, move: `to ${route.home}`, effort: EFFORT.move };
  if (within !== "")
    return { why: `is local to ${codeSpan(within)}`, move: "out of that function", effort: EFFORT.extract };
  const steps = route.stepCount + Number(route.needsValue);
  const distance = route.isOtherPackage ? 2 : Number(user.file !== item.file);
  return { route, effort: Math.min(steps * EFFORT.step + distance, EFFORT.extract - 1) };
}

function useOf(route: Route, { unit }: Site): string {
  const remarks = [
    route.needsValue && `a method of ${codeSpan(unit.owner)}`,
    route.import && codeSpan(route.import),
  ].filter(Boolean);
  return `${unit.kind === "function" ? "call" : "use"} ${codeSpan(route.path)}${remarks.length > 0 ? ` (${remarks.join("; ")})` : ""}`;
}

function isOverrideOfDefault({ unit: copy }: Site, { unit: original }: Site): boolean {
  const isDefault = original.contract !== "" && original.contract === original.owner;
  return (
    isDefault && copy.contract === original.contract && copy.owner !== copy.contract && copy.name === original.name
  );
}

function withSteps({ steps }: Route, action: string): string {
  return steps.length > 0 ? `${steps.join(", ")}, then ${action}` : action;
}
