// Finds the function in a value, and describes it as a unit.

import { type Context, type Item, itemOf, SMALLEST_NESTED } from "../tree/item.ts";
import { NONE, type Tree } from "../tree/tree.ts";

const LONGEST_NAME = 100;
export const FUNCTIONS = new Set(["arrow_function", "function_expression", "generator_function"]);
/** These say something about a value, and leave it as it is. */
export const TRANSPARENT = new Set(["parenthesized_expression", "as_expression", "satisfies_expression"]);
/** Calls that give back the function that they get, or one that stands for it. */
const WRAPPER = /(^|\.)(memo|forwardRef|observer|useCallback|useEffectEvent|cache|memoize|debounce|throttle|once)$/;

export function visibilityOf(tree: Tree, whole: number): string {
  if (tree.types[whole] === "export_statement") return tree.has(whole, "'default") ? "default" : "exported";
  return /_definition$/.test(tree.types[whole]) ? tree.text(tree.child(whole, "accessibility_modifier")) : "";
}

/** Of a name, or of a string that stands for one. */
export function textOf(tree: Tree, node: number): string {
  const text = tree.text(node);
  return /string$/.test(tree.type(node)) ? text.slice(1, -1) : text;
}

export function unwrapped(tree: Tree, value: number): number {
  return TRANSPARENT.has(tree.type(value)) ? unwrapped(tree, tree.firstPart(value)) : value;
}

/** The function that the value is, or that it wraps. */
export function functionIn(tree: Tree, wrapped: number): number {
  const value = unwrapped(tree, wrapped);
  if (FUNCTIONS.has(tree.type(value))) return value;
  if (tree.type(value) !== "call_expression" || tree.size(value + 1) > 3) return NONE;
  return WRAPPER.test(tree.text(value + 1)) ? functionIn(tree, tree.firstPart(tree.field(value, "arguments"))) : NONE;
}

export function functionItem(
  tree: Tree,
  whole: number,
  context: Context,
  nameNode: number,
  node: number,
  particulars: Partial<Item> = {},
): Item | undefined {
  const body = tree.field(node, "body");
  const isPart = context.within !== "" && !particulars.isTestCase && tree.type(tree.parents[whole]) !== "class_body";
  if (body === NONE || (isPart && tree.size(node) < SMALLEST_NESTED)) return undefined;
  return itemOf(tree, whole, context, {
    kind: "function",
    signature: Math.max(tree.field(node, "parameters"), tree.field(node, "parameter")),
    result: tree.field(node, "return_type"),
    bodyMark: tree.types[node] === "arrow_function" ? tree.child(node, "'=>") : body,
    body,
    visibility: visibilityOf(tree, whole),
    ...particulars,
    // A key or a title may be any text.
    name: (particulars.name ?? textOf(tree, nameNode)).slice(0, LONGEST_NAME).toWellFormed().replace(/\s+/g, " "),
  });
}
