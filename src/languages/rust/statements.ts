// Lists where a block may begin and end in a function: statements, match arms, their bodies, and struct literals.

import { BOUNDS } from "../../../config/bounds.ts";
import { grownNumbers } from "../../base/arrays.ts";
import { COLUMNS, Column, Flag } from "../../code/statements.ts";
import type { Allows } from "./allows.ts";
import { readAttributes } from "./attributes.ts";
import { insideEnd, isList, pieceEnd } from "./pieces.ts";
import type { Terms } from "./terms.ts";
import { Kind, type Tokens } from "./tokens.ts";

/** Marks the tokens of items nested in the function, whose statements are their own. */
const NESTED = 128;

/** A file's statement table while it is being gathered. Reused from one file to the next. */
export class Statements {
  count = 0;
  table: Int32Array = new Int32Array(4096);
  /** For each token, the flags that a statement around it passes on. */
  private marks: Uint8Array = new Uint8Array(0);
  private allows: Allows | undefined;

  constructor(
    private readonly tokens: Tokens,
    private readonly terms: Terms,
  ) {}

  reset(allows: Allows): void {
    this.allows = allows;
    this.count = 0;
    if (this.marks.length < this.tokens.count) this.marks = new Uint8Array(2 * this.tokens.count);
  }

  /** Adds the rows of the function whose body is the tokens from `from` up to `to`. Its terms must have been added. */
  add(from: number, to: number, nested: { first: number; end: number }[]): void {
    const { kinds } = this.tokens;
    this.marks.fill(0, from, to);
    let filled = 0;
    for (const { first, end } of nested) {
      this.marks.fill(NESTED, Math.max(first, filled), end);
      filled = Math.max(filled, end);
    }
    for (let at = from; at < to && this.count < BOUNDS.statementsPerFile; at++) {
      if (kinds[at] !== Kind.OpenBrace) continue;
      if (this.marks[at] & NESTED) at = this.tokens.lasts[at];
      else this.addInside(at);
    }
  }

  private addInside(opener: number): void {
    const { tokens } = this;
    const { kinds } = tokens;
    const end = insideEnd(tokens, opener);
    const holdsEntries = isList(tokens, opener);
    if (holdsEntries && kinds[opener - 1] === Kind.Word && tokens.isCapitalised(opener - 1)) {
      let path = opener - 1;
      while (kinds[path - 1] === Kind.PathSeparator && kinds[path - 2] === Kind.Word) path -= 2;
      this.addRow(path, tokens.lasts[opener] + 1, Flag.First | Flag.Literal);
    }
    const firstRow = this.count;
    for (let at = opener + 1; at < end; ) {
      const attributes = kinds[at] === Kind.Hash ? readAttributes(tokens, at) : undefined;
      const first = attributes ? attributes.end : at;
      at = Math.max(pieceEnd(tokens, first, end, holdsEntries), at + 1);
      const isConditional =
        attributes !== undefined && attributes.cfgs.length > 0 && !(this.marks[first] & Flag.Conditional);
      for (let inner = first; isConditional && inner < at; inner++) this.marks[inner] |= Flag.Conditional;
      this.addRow(first, at, this.count === firstRow ? Flag.First : 0);
    }
    for (let arrow = opener + 1; holdsEntries && arrow < end; arrow = tokens.lasts[arrow] + 1) {
      if (kinds[arrow] !== Kind.FatArrow || kinds[arrow + 1] === Kind.OpenBrace) continue;
      this.addRow(arrow + 1, pieceEnd(tokens, arrow, end, true), Flag.First);
    }
  }

  private addRow(first: number, end: number, flags: number): void {
    const { tokens, terms, marks } = this;
    const last = tokens.kinds[end - 1] === Kind.Comma ? end - 2 : end - 1;
    if (this.count >= BOUNDS.statementsPerFile || last < first || (marks[first] | marks[last]) & NESTED) return;
    const at = this.count++ * COLUMNS;
    if (at + COLUMNS > this.table.length) this.table = grownNumbers(this.table, at + COLUMNS);
    const { table } = this;
    table[at + Column.From] = terms.before[first];
    table[at + Column.To] = terms.after[last];
    table[at + Column.StartByte] = tokens.starts[first];
    table[at + Column.EndByte] = tokens.ends[last];
    table[at + Column.StartLine] = tokens.lines[first];
    table[at + Column.EndLine] = tokens.endLine(last);
    table[at + Column.Flags] =
      flags | (marks[first] & Flag.Conditional) | (this.allows?.keeps(first) ? Flag.Allowed : 0);
  }
}
