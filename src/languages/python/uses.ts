// What a name does where it stands in Python: binds a variable, refers to one, or names a member.

import { Trait, Use } from "../tree/table.ts";
import type { Tree } from "../tree/tree.ts";

const STAR = 42;
/** In nodes. Further on, a parameter is taken for one that callers must name. */
const LONGEST_LIST = 2000;

export function useOf(tree: Tree, name: number): number {
  const parent = tree.parents[name];
  switch (tree.types[parent]) {
    case "attribute":
      return tree.fields[name] === "attribute" ? Use.Member : Use.Reference;
    case "keyword_argument":
    case "keyword_pattern":
      return name === parent + 1 ? Use.Member : Use.Reference;
    case "dotted_name":
      return useInDottedName(tree, name);
    case "aliased_import":
      return Use.Imports;
    case "global_statement":
      return Use.Global;
    case "nonlocal_statement":
      return Use.Outer;
    case "function_definition":
    case "class_definition":
    case "splat_pattern":
      return Use.Hoists;
    case "as_pattern":
      return name === parent + 1 ? Use.Reference : Use.Hoists;
    case "named_expression":
      return name === parent + 1 ? Use.Hoists : Use.Reference;
    case "type":
      return tree.fields[tree.parents[parent]] === "type_parameters" || isAliasName(tree, parent)
        ? Use.Declares
        : Use.Reference;
    case "generic_type":
      return isAliasName(tree, tree.parents[parent]) ? Use.Declares : Use.Reference;
    default:
      return useOfTarget(tree, name);
  }
}

function isAliasName({ fields, types, parents }: Tree, type: number): boolean {
  return fields[type] === "left" && types[parents[type]] === "type_alias_statement";
}

/** For a name, or for the pattern that it stands in. */
function useOfTarget(tree: Tree, node: number): number {
  const parent = tree.parents[node];
  switch (tree.types[parent]) {
    case "pattern_list":
    case "tuple_pattern":
    case "list_pattern":
    case "list_splat_pattern":
    case "dictionary_splat_pattern":
    case "tuple":
    case "list":
    case "list_splat":
    case "parenthesized_expression":
      return useOfTarget(tree, parent);
    case "as_pattern_target":
      return Use.Hoists;
    case "assignment":
    case "augmented_assignment":
    case "for_statement":
      return tree.fields[node] === "left" ? Use.Hoists : Use.Reference;
    case "for_in_clause":
      return tree.fields[node] === "left" ? Use.Declares : Use.Reference;
    case "default_parameter":
    case "typed_default_parameter":
    case "typed_parameter":
      return node === parent + 1 ? useOfParameter(tree, parent, node) : Use.Reference;
    case "parameters":
    case "lambda_parameters":
      return useOfParameter(tree, node, node);
    default:
      return Use.Reference;
  }
}

/** After a `*`, callers must name it. */
function useOfParameter(tree: Tree, parameter: number, target: number): number {
  const list = tree.parents[parameter];
  if (tree.types[target] !== "identifier") return Use.Parameter;
  for (let before = list + 1; before < parameter; before = tree.afters[before])
    if (tree.source[tree.starts[before]] === STAR || before > list + LONGEST_LIST) return Use.Parameter | Use.Named;
  return tree.types[list] === "parameters" ? Use.Parameter | Use.Nameable : Use.Parameter;
}

function useInDottedName(tree: Tree, name: number): number {
  const dotted = tree.parents[name];
  if (name !== dotted + 1) return Use.Member;
  switch (tree.types[tree.parents[dotted]]) {
    case "import_statement":
    case "import_from_statement":
      return tree.fields[dotted] === "name" ? Use.Imports : Use.Member;
    case "aliased_import":
    case "relative_import":
    case "future_import_statement":
      return Use.Member;
    case "class_pattern":
      return Use.Reference;
    default:
      // In a `case`, a name without a dot captures.
      return tree.size(dotted) === 1 ? Use.Hoists : Use.Reference;
  }
}

/** A definition's name, bases and default values, and what a comprehension first runs over, are read around it. */
export function standsOutside(tree: Tree, node: number): boolean {
  const { fields, types, parents, traits } = tree;
  const parent = parents[node];
  switch (fields[node]) {
    case "name":
    case "superclasses":
      return (traits[parent] & (Trait.Function | Trait.Members)) !== 0;
    case "value":
      return types[parent] === "default_parameter" || types[parent] === "typed_default_parameter";
    case "right":
      return types[parent] === "for_in_clause" && tree.child(parents[parent], "for_in_clause") === parent;
    default:
      return false;
  }
}

export function isCalled({ fields, parents }: Tree, name: number): boolean {
  return fields[fields[name] === "attribute" ? parents[name] : name] === "function";
}
