// TypeScript's and JavaScript's node types, for the walker.

import { Mode, type Rows, type Table } from "../tree/table.ts";
import { Token } from "../tree/tokens.ts";
import type { Tree } from "../tree/tree.ts";
import { declarationsIn, isPreamble } from "./declarations.ts";
import { ITEM_TYPES, itemAt } from "./items.ts";
import { isCalled, requiredBy, standsOutside, useOf } from "./uses.ts";
import { SYNONYMS, WORDS } from "./words.ts";

/** An object with fewer fields is no block. */
const FEWEST_FIELDS = 3;

export const TABLE: Table = {
  types: {
    Comment: "comment html_comment hash_bang_line",
    Opaque: "meta_property optional_chain accessibility_modifier override_modifier",
    Name: `identifier type_identifier property_identifier private_property_identifier statement_identifier this super
      shorthand_property_identifier shorthand_property_identifier_pattern`,
    Literal: "number regex",
    Text: "string_fragment escape_sequence jsx_text html_character_reference",
    Quote: "'\" '' '`",
    Scope: `statement_block for_statement for_in_statement catch_clause switch_body class class_declaration
      abstract_class_declaration interface_declaration type_alias_declaration function_type constructor_type
      function_signature method_signature abstract_method_signature call_signature construct_signature`,
    Function: `function_declaration generator_function_declaration function_expression generator_function
      arrow_function method_definition class_static_block`,
    Statement: `expression_statement lexical_declaration variable_declaration return_statement throw_statement
      break_statement continue_statement do_statement debugger_statement type_alias_declaration
      public_field_definition property_signature method_signature`,
    List: "statement_block switch_body switch_case switch_default object jsx_element arrow_function",
    Container: "array object string",
    Item: ITEM_TYPES,
    Silent: "decorator import_statement export_clause jsx_closing_element",
    Annotation: `type_annotation type_predicate_annotation asserts_annotation type_arguments type_parameters
      omitting_type_annotation adding_type_annotation opting_type_annotation`,
    Modal:
      "as_expression satisfies_expression non_null_expression optional_parameter public_field_definition property_signature",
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
  isPreamble,
  declarationsOf: declarationsIn,
  repair: {
    patch,
    continues: /^([)\]}>.?:|&=,*+]|\{\s*$|(else|catch|finally|extends|implements)\b)/,
    opensBody: /\{[ \t]*(\/\/.*)?\r?\n/g,
    keyword:
      /^(async|await|break|case|catch|class|const|continue|default|delete|do|else|export|extends|false|finally|for|function|if|in|instanceof|let|new|null|of|return|switch|throw|true|try|typeof|undefined|var|while|yield)$/,
    noCode: /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`/g,
    longQuotes: /\\.|`|(?<=^|\s)\/\*|\*\/(?=\s|$)/g,
  },
};

/** `as T`, `satisfies T`, `!` and the `?` of what is optional are annotations. */
function modeOf({ types, parents }: Tree, node: number): number {
  const parent = parents[node];
  switch (types[parent]) {
    case "as_expression":
    case "satisfies_expression":
    case "non_null_expression":
      return node === parent + 1 ? Mode.Code : Mode.Annotation;
    case "optional_parameter":
      return types[node] === "'?" ? Mode.Annotation : Mode.Code;
    case "property_signature":
    case "public_field_definition":
      return types[node] === "'?" ? Mode.Silent : Mode.Code;
    default:
      return Mode.Code;
  }
}

function tokenOf(tree: Tree, leaf: number): number | undefined {
  const { types, parents, afters } = tree;
  const parent = parents[leaf];
  switch (types[leaf]) {
    case "';":
      return types[parent] === "empty_statement" || types[parent] === "for_statement" ? undefined : Token.Dropped;
    case "',": {
      if (types[parent] === "object_type" || types[parent] === "interface_body") return Token.Dropped;
      // A comma after another, or after the bracket, leaves a hole in an array.
      const isTrailing = leaf + 2 === afters[parent] && types[leaf - 1] !== "'," && types[leaf - 1] !== "'[";
      return isTrailing && /^'[)\]}>]$/.test(types[leaf + 1]) ? Token.Dropped : undefined;
    }
    case "'(":
    case "')":
      return areOptionalBrackets(tree, parent) ? Token.Dropped : undefined;
    case "'|":
      return leaf === parent + 1 ? Token.Dropped : undefined;
    case "meta_property":
      // The environment is the same for all files.
      return tree.text(tree.field(parent, "property")) === "env" ? undefined : Token.Free;
    case "jsx_text":
    case "html_character_reference":
      if (types[parent] === "string") return Token.Literal;
      return /^[ \t]*\r?\n[ \t\r\n]*$/.test(tree.text(leaf)) ? Token.Dropped : Token.Prose;
    case "string_fragment":
    case "escape_sequence":
      // What a path to a module means depends on the file. A tag gets its template as it is written.
      if (tree.source[tree.starts[leaf]] === 46 && requiredBy(tree, tree.parent(parents[parent])) === parent)
        return Token.Free;
      return tree.fields[parent] === "arguments" || types[parents[parent]] === "jsx_attribute"
        ? Token.Literal
        : undefined;
    default:
      return undefined;
  }
}

/** Those that a formatter puts around a whole value when it takes several lines, and those that only a cast needs. */
function areOptionalBrackets({ types, parents, fields }: Tree, node: number): boolean {
  if (types[node] !== "parenthesized_expression") return false;
  const inner = types[node + 2];
  if (inner === "jsx_element" || inner === "jsx_self_closing_element") return true;
  if (inner === "as_expression" && types[node + 3] === "identifier") return true;
  const isWholeValue = types[parents[node]] === "return_statement" || types[parents[node]] === "variable_declarator";
  return isWholeValue && fields[node] !== "name" && inner !== "sequence_expression";
}

function rowsIn(tree: Tree, list: number): Rows | undefined {
  switch (tree.types[list]) {
    case "arrow_function": {
      const body = tree.field(list, "body");
      return body < 0 || tree.types[body] === "statement_block" ? undefined : { nodes: [body] };
    }
    case "object": {
      const nodes = tree.parts(list);
      return nodes.length < FEWEST_FIELDS ? undefined : { nodes, literal: list };
    }
    case "jsx_element":
      return { nodes: tree.parts(list).slice(1, -1) };
    case "switch_case":
      return { nodes: tree.parts(list).slice(1) };
    default:
      return { nodes: tree.parts(list) };
  }
}

const blank = (text: string): string => text.replace(/\S/g, " ");

function patch(text: string): string {
  return text
    .replace(/(?<=\bexport\s+)type(?=\s*\*)/g, blank)
    .replace(/(?<=[<,]\s*)(?:in\s+out|in|out)(?=\s+[A-Z]\w*\s*(?:[,>=]|extends\b))/g, blank)
    .replace(/(?<=(?:[:<|=,]|\b(?:as|typeof))\s*)import\((["'])[^"'\n]*\1\)(?=\.[A-Z]|\s*>)/g, (type) =>
      "z".repeat(type.length),
    )
    .replace(/(?<=\w)<[^<>`\n]*(?:<[^<>`\n]*>[^<>`\n]*)?>(?=`)/g, blank)
    .replace(/(?<![&|])&(?![&=|]|#?\w+;)/g, "|");
}
