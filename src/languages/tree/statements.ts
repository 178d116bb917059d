// Lists where a block may begin and end in a function: statements, cases, record literals and the children of markup.

import { COLUMNS, Column, Flag } from "../../code/statements.ts";
import type { Allows } from "./allows.ts";
import { type Item, MODULE_CODE } from "./item.ts";
import type { Rows, Table } from "./table.ts";
import type { Terms } from "./terms.ts";
import { ROOT, type Tree } from "./tree.ts";

/** A file's statement table while it is being gathered. */
export class Statements {
  readonly table: number[] = [];

  constructor(
    private readonly tree: Tree,
    private readonly terms: Terms,
    private readonly language: Table,
    private readonly allows: Allows,
  ) {}

  get count(): number {
    return this.table.length / COLUMNS;
  }

  /** The item's terms must be the last that were added. */
  add(item: Item): void {
    const { tree } = this;
    if (item.name === MODULE_CODE) {
      const nodes: number[] = [];
      for (let node = item.from; node < item.to && tree.parents[node] === ROOT; node = tree.afters[node])
        nodes.push(node);
      this.addRows({ nodes });
    }
    for (const list of this.terms.lists) {
      const rows = tree.afters[list] > item.body ? this.language.rowsIn(tree, list) : undefined;
      if (rows) this.addRows(rows);
    }
  }

  private addRows({ nodes, literal }: Rows): void {
    const { before } = this.terms;
    const { afters } = this.tree;
    for (const node of nodes) this.allows.cover(node, afters[node]);
    const rows = nodes.filter((node) => before[afters[node]] > before[node]);
    if (literal !== undefined && rows.length > 0) this.addRow(literal, Flag.First | Flag.Literal);
    for (const node of rows) this.addRow(node, node === rows[0] ? Flag.First : 0);
  }

  private addRow(node: number, flags: number): void {
    const { tree, table } = this;
    const { before } = this.terms;
    const at = table.length;
    const end = Math.min(tree.ends[node], tree.source.length);
    table[at + Column.From] = before[node];
    table[at + Column.To] = before[tree.afters[node]];
    table[at + Column.StartByte] = tree.starts[node];
    table[at + Column.EndByte] = end;
    table[at + Column.StartLine] = tree.lineAt(tree.starts[node]);
    table[at + Column.EndLine] = tree.lineAt(end - 1);
    table[at + Column.Flags] = flags | (this.allows.keeps(node) ? Flag.Allowed : 0);
  }
}
