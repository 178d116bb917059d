// Python's node types, for the walker.

import { Mode, type Rows, type Table } from "../tree/table.ts";
import { Token } from "../tree/tokens.ts";
import type { Tree } from "../tree/tree.ts";
import { declarationsIn, isPreamble } from "./declarations.ts";
import { ITEM_TYPES, isDocstring, isOverload, itemAt } from "./items.ts";
import { isCalled, standsOutside, useOf } from "./uses.ts";
import { SYNONYMS, WORDS } from "./words.ts";

/** A dictionary or a call with fewer named entries is no block. */
const FEWEST_FIELDS = 3;

export const TABLE: Table = {
  types: {
    Comment: "comment line_continuation",
    Name: "identifier",
    Literal: "integer float",
    Text: "string_content",
    Quote: "string_start string_end",
    Format: "format_specifier",
    Scope: "list_comprehension set_comprehension dictionary_comprehension generator_expression",
    Function: "function_definition lambda",
    Members: "class_definition",
    Statement: `expression_statement return_statement raise_statement assert_statement delete_statement pass_statement
      break_statement continue_statement import_statement import_from_statement global_statement nonlocal_statement
      type_alias_statement print_statement exec_statement`,
    Indented: "block",
    List: "block dictionary call",
    Container: "list dictionary string",
    Dressing: "decorated_definition",
    Item: ITEM_TYPES,
    Silent: "decorator import_statement import_from_statement future_import_statement",
    Modal: "expression_statement assignment typed_parameter typed_default_parameter function_definition",
  },
  words: WORDS,
  synonyms: SYNONYMS,
  useOf,
  isCalled,
  standsOutside,
  modeOf,
  tokenOf,
  rowsIn,
  itemAt,
  isOverload,
  isPreamble,
  declarationsOf: declarationsIn,
  repair: {
    // The default of a type parameter.
    patch: (text) =>
      text.replace(/(?<=^[ \t]*(?:async def|def|class|type) \w+\[).*?(?=\][ \t]*[(:=])/gm, (list) =>
        list.replace(/=(?:[^,[\]]|\[[^[\]]*\])*/g, (value) => " ".repeat(value.length)),
      ),
    continues: /^([)\]}#]|(else|elif|except|finally)\b)/,
    opensBody: /:[ \t]*(#.*)?\r?\n/g,
    keyword:
      /^(False|None|True|and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|if|in|is|lambda|not|or|pass|raise|return|try|while|with|yield)$/,
    noCode: /#.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g,
    longQuotes: /\\.|"""|'''/g,
  },
};

function modeOf(tree: Tree, node: number): number {
  const { types, fields, parents } = tree;
  if (types[node] === "expression_statement") return isDocstring(tree, node) ? Mode.Ignored : Mode.Code;
  const isType = fields[node] === "type" || fields[node] === "return_type" || fields[node] === "type_parameters";
  const leadsType = types[node] === "'->" || (types[node] === "':" && types[parents[node]] !== "function_definition");
  return isType || leadsType ? Mode.Annotation : Mode.Code;
}

function tokenOf(tree: Tree, leaf: number): number | undefined {
  const { types, parents, afters } = tree;
  const parent = parents[leaf];
  switch (types[leaf]) {
    case "';":
      return Token.Dropped;
    case "',": {
      const isTrailing = leaf + 2 === afters[parent] && /^'[)\]}]$/.test(types[leaf + 1]);
      // After a lone value, it makes a tuple.
      const makesTuple = /^(tuple|tuple_pattern|subscript)$/.test(types[parent]) && tree.child(parent, "',") === leaf;
      return isTrailing && !makesTuple ? Token.Dropped : undefined;
    }
    case "'(":
    case "')":
      return areOptionalBrackets(tree, parent) ? Token.Dropped : undefined;
    case "integer":
    case "float":
      return Token.Number;
    case "'=":
      // `{a + b = }` prints its own text, which tokens do not keep. As a name, this has no meaning, and proves nothing.
      return types[parent] === "interpolation" ? Token.Free : undefined;
    case "string_content":
      // In a raw string a backslash counts.
      return /r/i.test(tree.text(parent + 1)) ? Token.Literal : undefined;
    default:
      return undefined;
  }
}

/** Whatever stands directly in one of these is a whole value. */
const HOLDS_VALUES =
  /^((return|if|while|assert|for|raise|expression)_statement|(augmented_)?assignment|elif_clause|pair|keyword_argument|argument_list|list|set|tuple|expression_list|(typed_)?default_parameter|parenthesized_expression|with_item)$/;
const HOLDS_TUPLES = /^(return_statement|assignment|for_statement)$/;
const OPERAND = /^(identifier|attribute|call|subscript|string|concatenated_string)$/;
/** Operators of one of these kinds bind more tightly than those of the kinds before it. */
const TIGHTNESS = [
  "conditional_expression",
  "boolean_operator",
  "not_operator",
  "comparison_operator",
  "binary_operator",
];

/** Those that say nothing, so that a formatter may add them where a line is too long. */
function areOptionalBrackets(tree: Tree, node: number): boolean {
  const { types, parents, fields } = tree;
  const around = types[parents[node]];
  switch (types[node]) {
    case "with_clause":
    case "import_from_statement":
      return true;
    case "tuple":
    case "tuple_pattern":
      return (
        tree.parts(node).length > 1 &&
        (HOLDS_TUPLES.test(around) || `${around} ${fields[node]}` === "for_in_clause left")
      );
    case "parenthesized_expression": {
      const inner = types[node + 2];
      if (inner === "yield") return around === "assignment";
      if (HOLDS_VALUES.test(around) || OPERAND.test(inner)) return true;
      return TIGHTNESS.includes(around) && TIGHTNESS.indexOf(inner) > TIGHTNESS.indexOf(around);
    }
    default:
      return false;
  }
}

function rowsIn(tree: Tree, list: number): Rows | undefined {
  if (tree.types[list] === "block") return { nodes: tree.parts(list) };
  const isCall = tree.types[list] === "call";
  const entries = tree.parts(isCall ? tree.field(list, "arguments") : list);
  const nodes = isCall ? entries.filter((entry) => tree.types[entry] === "keyword_argument") : entries;
  return nodes.length < FEWEST_FIELDS ? undefined : { nodes, literal: list };
}
