// TypeScript's and JavaScript's node types, for the walker.

import { Implied, Mode, type Rows, type Table } from "../tree/table.ts";
import { Token } from "../tree/tokens.ts";
import type { Tree } from "../tree/tree.ts";
import { areOptionalBrackets } from "./brackets.ts";
import { declarationsIn, isPreamble } from "./declarations.ts";
import { ITEM_TYPES, isOverload, itemAt } from "./items.ts";
import { isCalled, standsOutside, useOf } from "./uses.ts";
import { SYNONYMS, WORDS } from "./words.ts";

/** An object with fewer fields is no block. */
const FEWEST_FIELDS = 3;
const LOADS = /^(require(\.resolve)?|import|(vi|jest)\.\w+)$/;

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
    Implying: "arrow_function if_statement else_clause for_statement for_in_statement while_statement do_statement",
    Dressing: "export_statement",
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
  impliedAround,
  rowsIn,
  itemAt,
  isOverload,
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
      return types[types[parent] === "empty_statement" ? parents[parent] : parent] === "for_statement"
        ? undefined
        : Token.Dropped;
    case "number":
      return Token.Number;
    case "'{":
      return isSpace(tree, parent) ? Token.Space : undefined;
    case "'}":
      return isSpace(tree, parent) ? Token.Dropped : undefined;
    case "'\"":
    case "''":
      return isPlainKey(tree, parent) || isSpace(tree, parents[parent]) ? Token.Dropped : undefined;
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
      if (isPlainKey(tree, parent)) return Token.Member;
      if (isSpace(tree, parents[parent])) return Token.Dropped;
      // What a path to a module means depends on the file. A tag gets its template as it is written.
      if (tree.source[tree.starts[leaf]] === 46 && leaf === parent + 2 && namesModule(tree, parent)) return Token.Free;
      return tree.fields[parent] === "arguments" || types[parents[parent]] === "jsx_attribute"
        ? Token.Literal
        : undefined;
    default:
      return undefined;
  }
}

/** A key that needs no quotes is the same with them. */
function isPlainKey(tree: Tree, string: number): boolean {
  return tree.fields[string] === "key" && /^["'][A-Za-z_$][\w$]*["']$/.test(tree.text(string));
}

/** `{" "}` between the children of markup. */
function isSpace(tree: Tree, node: number): boolean {
  const isChild = tree.types[node] === "jsx_expression" && tree.types[tree.parents[node]] === "jsx_element";
  return isChild && tree.size(node) === 6 && /^\{["'] ["']\}$/.test(tree.text(node));
}

/** Whether the string, or a sum that starts with it, names a module. */
function namesModule(tree: Tree, string: number): boolean {
  let value = string;
  while (tree.fields[value] === "left") value = tree.parents[value];
  const list = tree.parents[value];
  return tree.types[list] === "arguments" && value === list + 2 && LOADS.test(tree.text(tree.parents[list] + 1));
}

function impliedAround({ types, parents, fields }: Tree, node: number): number {
  const around = types[parents[node]];
  // Without brackets, what the grammar takes for an object here is a block.
  if (types[node] === "statement_block" || types[node] === "object") return Implied.Nothing;
  if (around === "arrow_function") return fields[node] === "body" ? Implied.Return : Implied.Nothing;
  const isBody =
    around === "else_clause"
      ? types[node] !== "'else" && types[node] !== "if_statement"
      : fields[node] === "body" || fields[node] === "consequence";
  return isBody ? Implied.Braces : Implied.Nothing;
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
