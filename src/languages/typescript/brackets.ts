// Which round brackets say nothing, so that a formatter or a cast may add them.

import type { Tree } from "../tree/tree.ts";
import { TRANSPARENT } from "./functions.ts";

/** Whatever stands directly in one of these is a whole value. */
const HOLDS_VALUES =
  /^(return_statement|throw_statement|variable_declarator|arguments|array|pair|spread_element|arrow_function|jsx_expression|template_substitution|parenthesized_expression)$/;
const WHOLE_FIELDS = /^(assignment_expression right|augmented_\w+ right|ternary_expression (consequence|alternative))$/;
const OPERAND = /^(identifier|this|string|array|(member|call|subscript)_expression|jsx_(self_closing_)?element)$/;
/** From the loosest to the tightest. `**` is left out: it groups to the right. */
const OPERATORS = [
  "?? ||",
  "&&",
  "|",
  "^",
  "&",
  "== != === !==",
  "< > <= >= in instanceof",
  "<< >> >>>",
  "+ -",
  "* / %",
];
const TIGHTNESS = new Map(OPERATORS.flatMap((row, at) => row.split(" ").map((each) => [`'${each}`, at])));

export function areOptionalBrackets(tree: Tree, node: number): boolean {
  const { types, parents, fields } = tree;
  if (types[node] !== "parenthesized_expression") return false;
  const around = types[parents[node]];
  let inner = node + 2;
  while (TRANSPARENT.has(types[inner]) || types[inner] === "non_null_expression") inner = tree.firstPart(inner);
  if (types[inner] === "sequence_expression") return false;
  if (HOLDS_VALUES.test(around) || WHOLE_FIELDS.test(`${around} ${fields[node]}`)) return true;
  if (!around.endsWith("_expression")) return false;
  // Brackets end an optional chain, and keep a call from being that of `new`.
  if (around !== "binary_expression" && around !== "ternary_expression")
    return OPERAND.test(types[inner]) && around !== "new_expression" && !tree.text(inner).includes("?.");
  if (OPERAND.test(types[inner])) return true;
  const outer = around === "ternary_expression" ? -1 : tightnessOf(tree, parents[node]);
  const own = /^(await|unary)_expression$/.test(types[inner]) ? OPERATORS.length : tightnessOf(tree, inner);
  return own > outer || (own === outer && fields[node] === "left");
}

/** NaN, which is neither more nor less than any, for what is not in the table. */
function tightnessOf({ types, afters }: Tree, node: number): number {
  return (types[node] === "binary_expression" ? TIGHTNESS.get(types[afters[node + 1]]) : undefined) ?? Number.NaN;
}
