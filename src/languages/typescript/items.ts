// Which nodes of a TypeScript file are units, and what they are called.

import { branchOf, type Context, type Item, isShouted, itemOf, SMALLEST_NESTED } from "../tree/item.ts";
import { wholeOf } from "../tree/outline.ts";
import { NONE, ROOT, type Tree } from "../tree/tree.ts";
import { anonymousItem, callbackItem } from "./callbacks.ts";
import { functionIn, functionItem, TRANSPARENT, textOf, unwrapped, visibilityOf } from "./functions.ts";
import { requiredBy } from "./uses.ts";

export const ITEM_TYPES = `function_declaration generator_function_declaration function_expression generator_function
  arrow_function method_definition class_declaration abstract_class_declaration class interface_declaration
  type_alias_declaration enum_declaration variable_declarator assignment_expression pair public_field_definition
  export_statement expression_statement internal_module module ambient_declaration if_statement try_statement`;

const DATA = new Set(["object", "array", "regex", "string", "template_string", "number", "new_expression"]);
const IDENTIFIER = /^#?[\p{ID_Continue}$]+$/u;

export function itemAt(tree: Tree, node: number, context: Context): Item | Context | undefined {
  switch (tree.types[node]) {
    case "function_declaration":
    case "generator_function_declaration":
      return functionItem(tree, wholeOf(tree, node), context, tree.field(node, "name"), node);
    case "method_definition":
      return memberItem(tree, node, context, tree.field(node, "name"), node);
    case "pair":
    case "public_field_definition": {
      const value = functionIn(tree, tree.field(node, "value"));
      const name = tree.field(node, tree.types[node] === "pair" ? "key" : "name");
      return value === NONE ? undefined : memberItem(tree, node, context, name, value);
    }
    case "variable_declarator":
      return variableItem(tree, node, context);
    case "assignment_expression":
      return assignedItem(tree, node, context);
    case "export_statement":
      return defaultItem(tree, node, context);
    case "expression_statement":
      return callbackItem(tree, node, context);
    case "class_declaration":
    case "abstract_class_declaration":
    case "interface_declaration":
    case "enum_declaration":
    case "type_alias_declaration":
      return typeItem(tree, wholeOf(tree, node), context, tree.field(node, "name"), node);
    case "class":
      return context.owner === "" ? { ...context, owner: tree.text(tree.field(node, "name")) || "class" } : undefined;
    case "internal_module":
    case "module":
      return { ...context, scopes: [...context.scopes, textOf(tree, tree.field(node, "name"))] };
    case "ambient_declaration":
      return tree.has(node, "'global") ? { ...context, scopes: [...context.scopes, "global"] } : undefined;
    case "if_statement":
    case "try_statement":
      return branchOf(tree, node, context);
    default:
      return anonymousItem(tree, node, context);
  }
}

export function isOverload(tree: Tree, node: number, name: string): boolean {
  const signature = tree.types[node] === "export_statement" ? tree.field(node, "declaration") : node;
  return (
    /^(function|method)_signature$/.test(tree.type(signature)) && tree.text(tree.field(signature, "name")) === name
  );
}

/** Of a class or an object. */
function memberItem(tree: Tree, node: number, context: Context, name: number, value: number): Item | undefined {
  const holder = tree.parents[node];
  const isInClass = tree.types[holder] === "class_body";
  if (!isInClass && tree.size(value) < SMALLEST_NESTED) return undefined;
  const text = textOf(tree, name);
  const visibility = text.startsWith("#") ? "private" : visibilityOf(tree, node);
  // A method's decorators stand beside it.
  let from = node;
  while (tree.type(tree.siblingBefore(from)) === "decorator") from = tree.siblingBefore(from);
  if (
    tree.fields[holder] === "right" &&
    tree.text(tree.parents[holder] + 1) === "module.exports" &&
    IDENTIFIER.test(text)
  )
    return functionItem(tree, node, context, name, value, { visibility: "exported" });
  const isDictated = visibility !== "private" && text !== "constructor";
  const isOwned = isInClass || tree.types[tree.parent(wrapperOf(tree, holder))] === "variable_declarator";
  return functionItem(tree, node, isOwned ? context : { ...context, owner: "" }, name, value, {
    from,
    visibility: !isOwned || !IDENTIFIER.test(text) ? "inline" : isInClass ? visibility : "",
    isMethod: isInClass && text !== "constructor" && !tree.has(node, "'static"),
    contract: isInClass ? (isDictated ? baseOf(tree, tree.parents[holder]) : "") : typeOfObject(tree, holder),
  });
}

/** The interface that an object is declared or returned as. Any key fits a `Record`, so that dictates nothing. */
function typeOfObject(tree: Tree, object: number): string {
  let holder = tree.parents[object];
  if (tree.types[holder] === "return_statement") holder = tree.parent(tree.parents[holder]);
  const annotation = Math.max(tree.field(holder, "type"), tree.field(holder, "return_type"));
  const type = tree.types[holder] === "satisfies_expression" ? tree.parts(holder)[1] : tree.firstPart(annotation);
  return /^(?!Record\b|Promise\b)[A-Z][\w$]*(?=$|<)/.exec(tree.text(type))?.[0] ?? "";
}

function wrapperOf(tree: Tree, node: number): number {
  return TRANSPARENT.has(tree.type(tree.parent(node))) ? wrapperOf(tree, tree.parent(node)) : node;
}

/** The class that a class extends, else the first interface that it implements. */
function baseOf(tree: Tree, node: number): string {
  const base = tree.firstPart(tree.firstPart(tree.child(node, "class_heritage")));
  return /^[\w$.]*/.exec(tree.text(base))?.[0].split(".").at(-1) ?? "";
}

function typeItem(tree: Tree, whole: number, context: Context, nameNode: number, node: number): Item | undefined {
  const body = Math.max(tree.field(node, "body"), tree.field(node, "value"));
  if (body === NONE) return undefined;
  const heritage = Math.max(tree.child(node, "class_heritage"), tree.child(node, "extends_type_clause"));
  return itemOf(
    tree,
    whole,
    { ...context, owner: "" },
    {
      kind: "type",
      name: tree.text(nameNode).replace(/^module\.exports$|^.*\./, "") || "default",
      signature: heritage === NONE ? body : heritage,
      body,
      visibility: visibilityOf(tree, whole),
      ...(whole !== node && tree.types[node + 1] === "decorator" && { first: whole + 1 }),
    },
  );
}

function variableItem(tree: Tree, node: number, context: Context): Item | Context | undefined {
  const declaration = tree.parents[node];
  const isAlone = tree.afters[declaration] - tree.afters[node] <= 1 && node === declaration + 2;
  const whole = isAlone ? wholeOf(tree, declaration) : node;
  const [name, wrapped] = [tree.field(node, "name"), tree.field(node, "value")];
  if (tree.type(name) !== "identifier" || wrapped === NONE || requiredBy(tree, wrapped) >= 0) return undefined;
  const visibility = visibilityOf(tree, wholeOf(tree, declaration));
  const plain = context.owner === "" ? context : { ...context, owner: "" };
  const inner = functionIn(tree, wrapped);
  if (inner !== NONE) return functionItem(tree, whole, plain, name, inner, { visibility });
  const value = unwrapped(tree, wrapped);
  if (tree.types[value] === "class") return typeItem(tree, whole, plain, name, value);
  const isAtTop = context.within === "" && isTopLevel(tree, wholeOf(tree, declaration));
  const isConstant = isAtTop
    ? visibility !== "" || tree.isCapitalised(name) || isShouted(tree.text(name)) || isData(tree, declaration, value)
    : tree.size(value) >= SMALLEST_NESTED && isShouted(tree.text(name));
  if (!isConstant) return tree.types[value] === "object" ? { ...context, owner: tree.text(name) } : undefined;
  const [result, bodyMark] = [tree.field(node, "type"), tree.child(node, "'=")];
  return itemOf(tree, whole, plain, {
    kind: "constant",
    name: tree.text(name),
    result,
    bodyMark,
    body: wrapped,
    visibility,
  });
}

function isTopLevel(tree: Tree, statement: number): boolean {
  const parent = tree.parents[statement];
  return parent === ROOT || tree.type(tree.parent(parent)) === "internal_module";
}

/** A small value with a plain name, or one that is awaited, is a script's variable. */
function isData(tree: Tree, declaration: number, value: number): boolean {
  const least = DATA.has(tree.types[value]) ? SMALLEST_NESTED / 2 : SMALLEST_NESTED;
  return (
    tree.types[declaration + 1] === "'const" && tree.types[value] !== "await_expression" && tree.size(value) >= least
  );
}

/** `exports.name = function`, `Type.prototype.name = function` and `socket.onclose = () => …`. */
function assignedItem(tree: Tree, node: number, context: Context): Item | undefined {
  const statement = tree.parents[node];
  if (tree.types[statement] !== "expression_statement") return undefined;
  const [left, right] = [tree.field(node, "left"), tree.field(node, "right")];
  const value = functionIn(tree, right);
  if (value === NONE || tree.types[left] !== "member_expression") return undefined;
  const holder = tree.text(tree.field(left, "object"));
  const name = tree.field(left, "property");
  if (tree.text(left) === "module.exports") {
    const own = tree.text(tree.field(value, "name")) || "default";
    return functionItem(tree, statement, context, name, value, { name: own, visibility: "default" });
  }
  if (/^(module\.)?exports$/.test(holder))
    return functionItem(tree, statement, context, name, value, { visibility: "exported" });
  const owner = /^([\w$]+)\.prototype$/.exec(holder)?.[1] ?? "";
  const particulars = { isMethod: owner !== "", visibility: owner === "" ? "inline" : "" };
  return functionItem(tree, statement, { ...context, owner }, name, value, particulars);
}

/** `export default` with a value that has no name. */
function defaultItem(tree: Tree, node: number, context: Context): Item | undefined {
  const value = unwrapped(tree, tree.field(node, "value"));
  if (value === NONE || tree.types[value] === "identifier") return undefined;
  if (tree.types[value] === "class") return typeItem(tree, node, context, NONE, value);
  const inner = functionIn(tree, value);
  if (inner === NONE)
    return itemOf(tree, node, context, { kind: "constant", name: "default", body: value, visibility: "default" });
  return functionItem(tree, node, context, NONE, inner, { name: tree.text(tree.field(inner, "name")) || "default" });
}
