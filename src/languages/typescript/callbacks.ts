// The functions without a name that are units all the same: tests, handlers, and those in a constant's value.

import { type Context, type Item, SMALLEST_NESTED } from "../tree/item.ts";
import { NONE, ROOT, type Tree } from "../tree/tree.ts";
import { FUNCTIONS, functionItem, textOf } from "./functions.ts";

const SUITE = /^[fx]?(describe|suite|context)\b|^test\.describe\b/;
const TEST = /^([fx]?(it|test|bench|specify)|Deno\.test|t\.test|(before|after)(Each|All)?)\b/;
/** A test runner lifts these to the top of their own file, so no helper can stand for one. */
export const MOCK = /^(vi|jest)\.(do)?[mM]ock\b/;

/** A statement that registers a function: a test, a route or a listener. It is named by its title. */
export function callbackItem(tree: Tree, statement: number, context: Context): Item | undefined {
  const call = tree.types[statement + 1] === "await_expression" ? statement + 3 : statement + 1;
  if (tree.types[call] !== "call_expression") return undefined;
  const parts = tree.parts(tree.field(call, "arguments"));
  const callback = parts.findLast((part) => FUNCTIONS.has(tree.types[part]));
  if (callback === undefined) return undefined;
  const isTitled = /string$/.test(tree.types[parts[0]]);
  const callee = tree.source.toString(
    "latin1",
    tree.starts[call],
    Math.min(tree.ends[call + 1], tree.starts[call] + 40),
  );
  if (MOCK.test(callee)) return undefined;
  const [isSuite, isTest] = [
    isTitled && SUITE.test(callee),
    TEST.test(callee) && (isTitled || /^(test\.)?(before|after)/.test(callee)),
  ];
  const title = isTitled ? textOf(tree, parts[0]) : "";
  const method = tree.text(tree.field(call + 1, "property")) || /^[\w$]*/.exec(callee)?.[0];
  if (!isSuite && !isTest && (!isTitled || tree.size(callback) < SMALLEST_NESTED)) return undefined;
  const name = isSuite || isTest ? title || `${method}` : `${method} ${title}`;
  const particulars = {
    name,
    visibility: "inline",
    isTestCase: isSuite || isTest,
    ...(isTitled && { signature: parts[1] }),
  };
  return functionItem(tree, statement, { ...context, owner: "" }, NONE, callback, particulars);
}

/** In a constant's value, a function is named after the key or the constant that it stands under. */
export function anonymousItem(tree: Tree, node: number, context: Context): Item | Context | undefined {
  if (context.within !== "") return undefined;
  // One that is no unit still keeps what is declared in it to itself.
  if (context.owner === "" || tree.size(node) < SMALLEST_NESTED)
    return { ...context, owner: "", within: context.owner || "<callback>" };
  let around = node;
  while (around !== ROOT && !/^(pair|public_field_definition)$/.test(tree.types[around])) around = tree.parents[around];
  const key = textOf(tree, Math.max(tree.field(around, "key"), tree.field(around, "name")));
  const scopes = key === "" ? context.scopes : [...context.scopes, context.owner];
  const particulars = { name: key || context.owner, visibility: "inline", first: node };
  return functionItem(tree, node, { ...context, scopes, owner: "" }, NONE, node, particulars);
}
