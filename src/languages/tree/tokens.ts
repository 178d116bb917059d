// Writes down where a file's tokens are and what they do, so that two places can be compared without the parser.
//
// A token is two numbers: its start, with its kind above that; and its end. For a variable, the second is where its
// scope starts instead.

import { grownNumbers } from "../../base/arrays.ts";
import type { Names } from "./names.ts";
import { Implied, Mode, type Table, Trait, USE_WITHOUT_FLAGS, Use } from "./table.ts";
import { NONE, ROOT, type Tree } from "./tree.ts";

export const Token = {
  /** Is not written down. */
  Dropped: 0,
  /** A keyword, operator or mark. */
  Plain: 1,
  Variable: 2,
  Free: 3,
  Member: 4,
  /** The member that a shorthand stands for. The variable follows. */
  Shorthand: 5,
  /** The same for a parameter that a caller may name. */
  Nameable: 6,
  Literal: 7,
  /** Text in which a backslash before a quote depends on the kind of quotes. */
  Text: 8,
  /** Text in markup, where line breaks and indentation do not count. */
  Prose: 9,
  Quote: 10,
  /** Marks that need not be written. */
  Open: 11,
  Close: 12,
  End: 13,
  OpenRound: 14,
  CloseRound: 15,
  /** A use of a name that the body of a class gives a value. It is stored as a variable is. */
  Attribute: 16,
  /** A `return` that need not be written. */
  Return: 17,
  /** The brace that opens a space in markup, which a formatter writes as a value at the end of a line. */
  Space: 18,
  Number: 19,
  /** Flag. */
  Annotation: 32,
} as const;

export const KIND_SHIFT = 24;

/** Reused from one file to the next. */
let tokens: Int32Array = new Int32Array(1 << 12);
let count = 0;

export function tokenTableOf(tree: Tree, names: Names, table: Table): Int32Array {
  const { traits, afters, starts, ends, parents } = tree;
  const { modes } = names;
  count = 0;
  const impliedAround = (node: number): number =>
    (traits[parents[node]] & Trait.Implying && table.impliedAround?.(tree, node)) || Implied.Nothing;
  for (let node = ROOT + 1; node < tree.count; ) {
    const own = traits[node];
    const flag = modes[node] === Mode.Annotation ? Token.Annotation : 0;
    const next = modes[node] === Mode.Ignored ? afters[node] : node + 1;
    const implied = impliedAround(node);
    if (implied !== Implied.Nothing) add(Token.Open, starts[node], starts[node]);
    if (implied === Implied.Return) add(Token.Return, starts[node], starts[node]);
    if (modes[node] === Mode.Ignored) {
      // Gives nothing, but may be the last thing in a statement.
    } else if (own & Trait.Name) {
      const use = names.uses[node];
      if (use & (Use.Shorthand | Use.Named)) add(Token.Shorthand | flag, starts[node], ends[node]);
      else if (use & Use.Nameable) add(Token.Nameable, starts[node], ends[node]);
      else if (use & Use.Lone) add(Token.OpenRound, starts[node], starts[node]);
      const kind = kindOfName(tree, names, node);
      add(kind | flag, starts[node], hasScope(kind) ? starts[names.homes[node]] : ends[node]);
      if (use & Use.Lone) add(Token.CloseRound, ends[node], ends[node]);
    } else if (own & Trait.Indented) add(Token.Open, starts[node], starts[node]);
    else if (own & Trait.Format || next === afters[node]) {
      const kind = table.tokenOf(tree, node) ?? kindOfLeaf(own);
      if (kind !== Token.Dropped) add(kind | flag, starts[node], ends[node]);
    }
    for (let ended = node; ended !== ROOT && afters[ended] === next; ended = parents[ended]) {
      if (modes[ended] === Mode.Ignored) continue;
      if (traits[ended] & Trait.Statement) add(Token.End, ends[ended], ends[ended]);
      else if (traits[ended] & Trait.Indented) add(Token.Close, ends[ended], ends[ended]);
      const around = impliedAround(ended);
      if (around === Implied.Return) add(Token.End, ends[ended], ends[ended]);
      if (around !== Implied.Nothing) add(Token.Close, ends[ended], ends[ended]);
    }
    node = next;
  }
  return tokens.slice(0, count);
}

function add(kind: number, start: number, end: number): void {
  if (count === tokens.length) tokens = grownNumbers(tokens, count + 2);
  tokens[count++] = start | (kind << KIND_SHIFT);
  tokens[count++] = end;
}

export function hasScope(kind: number): boolean {
  return kind === Token.Variable || kind === Token.Attribute;
}

function kindOfName({ traits }: Tree, { uses, homes, origins }: Names, name: number): number {
  const home = homes[name];
  if ((uses[name] & USE_WITHOUT_FLAGS) === Use.Member) return Token.Member;
  if (home === NONE || home === ROOT || origins[name] === Use.Imports) return Token.Free;
  if (!(traits[home] & Trait.Members)) return Token.Variable;
  return (uses[name] & USE_WITHOUT_FLAGS) === Use.Reference ? Token.Attribute : Token.Member;
}

function kindOfLeaf(traits: number): number {
  if (traits & Trait.Quote) return Token.Quote;
  if (traits & Trait.Text) return Token.Text;
  return traits & (Trait.Literal | Trait.Format) ? Token.Literal : Token.Plain;
}
