// Which nodes of a Python file are units, and what they are called.

import { branchOf, type Context, type Item, isShouted, itemOf, SMALLEST_NESTED } from "../tree/item.ts";
import { wholeOf } from "../tree/outline.ts";
import { NONE, ROOT, type Tree } from "../tree/tree.ts";

export const ITEM_TYPES = `function_definition class_definition assignment type_alias_statement
  if_statement elif_clause else_clause try_statement except_clause`;

const DATA = new Set(["dictionary", "list", "set", "tuple", "string", "concatenated_string"]);
const HOOK = /^(setUp|tearDown|asyncSetUp|asyncTearDown|(setup|teardown)_(method|class|function|module))/;
/** Bases that dictate no method. */
const PLAIN_BASE =
  /^(object|ABC|Generic|Protocol|BaseModel|BaseSettings|NamedTuple|TypedDict|\w*Enum|\w*TestCase|str|int)$/;

export function itemAt(tree: Tree, node: number, context: Context): Item | Context | undefined {
  switch (tree.types[node]) {
    case "function_definition":
      return functionItem(tree, node, context);
    case "class_definition":
      return classItem(tree, node, context);
    case "assignment":
      return constantItem(tree, node, context);
    case "type_alias_statement": {
      const name = /^\w*/.exec(tree.text(tree.field(node, "left")))?.[0] ?? "";
      const [body, bodyMark] = [tree.field(node, "right"), tree.child(node, "'=")];
      return itemOf(tree, node, context, { kind: "type", name, body, bodyMark, visibility: visibilityOf(name) });
    }
    default:
      // Each branch may define the same names.
      return branchOf(tree, node, context);
  }
}

export function isOverload(tree: Tree, node: number, name: string): boolean {
  const isNamed = tree.text(tree.field(tree.field(node, "definition"), "name")) === name;
  return isNamed && /^@(\w+\.)?overload\b/.test(tree.text(node + 1));
}

/** A string that stands by itself does nothing. */
export function isDocstring(tree: Tree, statement: number): boolean {
  const string = statement + 1;
  if (tree.type(statement) !== "expression_statement" || tree.types[string] !== "string") return false;
  return tree.afters[string] === tree.afters[statement] && !tree.has(string, "interpolation");
}

function visibilityOf(name: string): string {
  return name.startsWith("_") && !name.endsWith("__") ? "private" : "public";
}

/** What functions and classes have in common. Undefined for one whose body is yet to be written. */
function definitionOf(tree: Tree, node: number): (Pick<Item, "name" | "body"> & Partial<Item>) | undefined {
  const [name, body] = [tree.text(tree.field(node, "name")), tree.field(node, "body")];
  if (body === NONE) return undefined;
  const docstring = isDocstring(tree, body + 1) ? body + 1 : NONE;
  return { name, body, docstring, first: node, bodyMark: tree.child(node, "':"), visibility: visibilityOf(name) };
}

function functionItem(tree: Tree, node: number, context: Context): Item | Context | undefined {
  const whole = wholeOf(tree, node);
  const definition = definitionOf(tree, node);
  const decorators = tree.source.toString("utf8", tree.starts[whole], tree.starts[node]);
  const isSmallPart = context.within !== "" && context.owner === "" && tree.size(node) < SMALLEST_NESTED;
  if (!definition || isSmallPart || isStub(tree, definition.body)) return undefined;
  const { name } = definition;
  const isMember = context.owner !== "";
  const holder = tree.parent(tree.parents[whole]);
  const isDictated = isMember && visibilityOf(name) === "public" && name !== "__init__";
  return itemOf(tree, whole, context, {
    ...definition,
    kind: "function",
    signature: tree.field(node, "parameters"),
    result: tree.child(node, "'->"),
    contract: isDictated ? baseOf(tree, holder) : "",
    isMethod: isMember && name !== "__init__" && !/@(staticmethod|classmethod)\b/.test(decorators),
    isTestCase:
      context.within === "" &&
      !/@(\w+\.)*fixture\b/.test(decorators) &&
      (isMember
        ? /^Test|Tests?(Case)?$/.test(context.owner) || /TestCase/.test(tree.text(tree.field(holder, "superclasses")))
        : true) &&
      (/^test(_|[A-Z]|$)/.test(name) || HOOK.test(name)),
  });
}

/** An overload or a protocol's method: a signature with `...`, `pass` or only a docstring. */
function isStub(tree: Tree, body: number): boolean {
  const first = isDocstring(tree, body + 1) ? tree.afters[body + 1] : body + 1;
  const isBlank = tree.types[first] === "pass_statement" || tree.types[first + 1] === "ellipsis";
  return first === tree.afters[body] || (isBlank && tree.afters[first] === tree.afters[body]);
}

function baseOf(tree: Tree, node: number): string {
  const bases = tree.parts(tree.field(node, "superclasses")).filter((base) => tree.types[base] !== "keyword_argument");
  const names = bases.map((base) => /^[\w.]*/.exec(tree.text(base))?.[0].split(".").at(-1) ?? "");
  return names.find((name) => !PLAIN_BASE.test(name)) ?? "";
}

function classItem(tree: Tree, node: number, context: Context): Item | undefined {
  const definition = definitionOf(tree, node);
  if (!definition) return undefined;
  const bases = tree.field(node, "superclasses");
  const signature = bases === NONE ? definition.body : bases;
  return itemOf(tree, wholeOf(tree, node), context, { ...definition, kind: "type", signature });
}

function constantItem(tree: Tree, node: number, context: Context): Item | undefined {
  const statement = tree.parents[node];
  if (tree.types[statement] !== "expression_statement" || tree.types[node + 1] !== "identifier") return undefined;
  const [name, body] = [tree.text(node + 1), tree.field(node, "right")];
  if (body === NONE || name.endsWith("__")) return undefined;
  const isAtTop = context.within === "" && context.owner === "";
  const isLargeData = DATA.has(tree.types[body]) && tree.size(body) >= SMALLEST_NESTED / 2;
  const isConstant = isAtTop
    ? /^_*[A-Z]/.test(name) || (isLargeData && tree.parents[statement] === ROOT)
    : isShouted(name) && tree.size(body) >= (context.owner === "" ? SMALLEST_NESTED : SMALLEST_NESTED / 2);
  if (!isConstant) return undefined;
  const after = tree.afters[statement];
  return itemOf(tree, statement, context, {
    ...{ kind: "constant", name, body, visibility: visibilityOf(name) },
    ...{ result: tree.child(node, "':"), bodyMark: tree.child(node, "'=") },
    docstring: after < tree.afters[tree.parents[statement]] && isDocstring(tree, after) ? after : NONE,
  });
}
