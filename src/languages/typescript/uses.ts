// What a name does where it stands in TypeScript: declares a variable, refers to one, or names a member.

import { Trait, Use } from "../tree/table.ts";
import { ROOT, type Tree } from "../tree/tree.ts";

export function useOf(tree: Tree, name: number): number {
  switch (tree.types[name]) {
    case "property_identifier":
    case "private_property_identifier":
    case "statement_identifier":
      return Use.Member;
    case "shorthand_property_identifier":
      return Use.Reference | Use.Shorthand;
    case "shorthand_property_identifier_pattern":
      return useOfTarget(tree, name) | Use.Shorthand;
    case "this":
    case "super":
      return Use.Reference;
    default:
      return useOfTarget(tree, name);
  }
}

/** For a name, or for the pattern that it stands in. */
function useOfTarget(tree: Tree, node: number): number {
  const parent = tree.parents[node];
  const field = tree.fields[node];
  switch (tree.types[parent]) {
    case "object_pattern":
    case "array_pattern":
    case "rest_pattern":
      return useOfTarget(tree, parent);
    case "pair_pattern":
      return field === "value" ? useOfTarget(tree, parent) : Use.Reference;
    case "assignment_pattern":
    case "object_assignment_pattern":
      return field === "left" ? useOfTarget(tree, parent) : Use.Reference;
    case "variable_declarator":
      if (field !== "name") return Use.Reference;
      if (requiredBy(tree, tree.field(parent, "value")) >= 0 && isAtTop(tree, tree.parents[parent])) return Use.Imports;
      return tree.types[tree.parents[parent]] === "variable_declaration" ? Use.Hoists : Use.Declares;
    case "for_in_statement":
      if (field !== "left") return Use.Reference;
      if (tree.has(parent, "'var")) return Use.Hoists;
      return tree.has(parent, "'const") || tree.has(parent, "'let") ? Use.Declares : Use.Reference;
    case "required_parameter":
    case "optional_parameter":
      if (field !== "pattern" && field !== "name") return Use.Reference;
      // `constructor(private name)` declares a field too.
      return tree.has(parent, "accessibility_modifier") || tree.has(parent, "'readonly")
        ? Use.Parameter | Use.Named
        : Use.Parameter;
    case "arrow_function":
      return field === "parameter" ? Use.Parameter | Use.Lone : Use.Reference;
    case "catch_clause":
      return Use.Declares;
    case "import_clause":
    case "namespace_import":
    case "import_require_clause":
      return Use.Imports;
    case "import_specifier":
      return field === "alias" || tree.field(parent, "alias") < 0 ? Use.Imports : Use.Member;
    case "jsx_opening_element":
    case "jsx_closing_element":
    case "jsx_self_closing_element":
      return tree.isCapitalised(node) ? Use.Reference : Use.Member;
    case "nested_type_identifier":
    case "index_signature":
      return field === "name" ? Use.Member : Use.Reference;
    case "type_parameter":
    case "mapped_type_clause":
      return field === "name" ? Use.Declares : Use.Reference;
    default:
      return field === "name" && DECLARATIONS.has(tree.types[parent]) ? Use.Declares : Use.Reference;
  }
}

function isAtTop({ parents, types }: Tree, declaration: number): boolean {
  return parents[declaration] === ROOT || types[parents[declaration]] === "export_statement";
}

const STATEMENTS = [
  ...["function_declaration", "generator_function_declaration", "class_declaration", "abstract_class_declaration"],
  ...["interface_declaration", "type_alias_declaration"],
];
const DECLARATIONS = new Set([
  ...STATEMENTS,
  "enum_declaration",
  "internal_module",
  "function_expression",
  "generator_function",
  "class",
]);
const NAMED_OUTSIDE = new Set(STATEMENTS);

/** The name of a declaration belongs to the scope around it, and so does a method's computed one. */
export function standsOutside({ fields, types, parents, traits }: Tree, node: number): boolean {
  const parent = parents[node];
  if (fields[node] !== "name" || !(traits[parent] & (Trait.Scope | Trait.Function))) return false;
  return NAMED_OUTSIDE.has(types[parent]) || types[parent] === "method_definition";
}

export function isCalled({ fields, parents }: Tree, name: number): boolean {
  return fields[fields[name] === "property" ? parents[name] : name] === "function";
}

/** The string in `require("…")`, `require("…").name` or `await import("…")`; negative for anything else. */
export function requiredBy(tree: Tree, value: number): number {
  const inner = tree.type(value) === "member_expression" ? tree.field(value, "object") : value;
  const call = tree.type(inner) === "await_expression" ? inner + 2 : inner;
  if (tree.type(call) !== "call_expression" || tree.size(call + 1) > 0) return -1;
  const callee = tree.text(call + 1);
  return callee === "require" || callee === "import" ? tree.child(tree.field(call, "arguments"), "string") : -1;
}
