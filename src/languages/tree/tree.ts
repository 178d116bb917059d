// A syntax tree as parallel arrays. A node is its index, and its descendants follow it directly.
// Types and fields have the grammar's names. A keyword or mark has its text after a `'`, such as `'class`.

import { grownNumbers } from "../../base/arrays.ts";
import { hashBytes } from "../../base/hash.ts";
import { NEWLINE } from "../common/bytes.ts";

export const ROOT = 0;
/** No node. It has no type, text or children, so a chain of questions needs no check between its steps. */
export const NONE = -1;

/** Reused from one file to the next. */
export class Tree {
  source: Buffer = Buffer.alloc(0);
  count = 0;
  /** The start and end of each comment. Comments are no nodes. */
  comments: number[] = [];
  readonly types: string[] = [];
  readonly fields: string[] = [];
  /** What the language's table says of the node's type. */
  traits: Int32Array = new Int32Array(4096);
  parents: Int32Array = new Int32Array(4096);
  /** The first node that is no descendant. */
  afters: Int32Array = new Int32Array(4096);
  /** In bytes. */
  starts: Int32Array = new Int32Array(4096);
  ends: Int32Array = new Int32Array(4096);
  private lineStarts: number[] = [];

  reset(source: Buffer): void {
    this.source = source;
    this.count = 0;
    this.comments = [];
    this.lineStarts = [0];
    for (let at = source.indexOf(NEWLINE); at >= 0; at = source.indexOf(NEWLINE, at + 1)) this.lineStarts.push(at + 1);
  }

  /** Adds a node without children. To give it some, add them and `close` it. */
  add(type: string, field: string, traits: number, parent: number, start: number, end: number): number {
    const node = this.count++;
    if (node === this.traits.length) this.grow();
    this.types[node] = type;
    this.fields[node] = field;
    this.traits[node] = traits;
    this.parents[node] = parent;
    this.afters[node] = node + 1;
    this.starts[node] = start;
    this.ends[node] = end;
    return node;
  }

  /** A node that was added with a start of -1 gets the extent of its children, and goes if it has none. */
  close(node: number): void {
    const { count, starts, ends } = this;
    this.afters[node] = count;
    if (starts[node] >= 0) return;
    if (count === node + 1) this.count--;
    else [starts[node], ends[node]] = [starts[node + 1], ends[count - 1]];
  }

  /** Lengthens the last node. */
  extendTo(end: number): void {
    this.ends[this.count - 1] = end;
  }

  get lineCount(): number {
    return this.lineStarts.length - Number(this.lineStarts.at(-1) === this.source.length);
  }

  lineAt(byte: number): number {
    const { lineStarts } = this;
    let low = 0;
    for (let high = lineStarts.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (lineStarts[middle] <= byte) low = middle;
      else high = middle;
    }
    return low + 1;
  }

  type(node: number): string {
    return node < 0 ? "" : this.types[node];
  }

  parent(node: number): number {
    return node < 0 ? NONE : this.parents[node];
  }

  text(node: number): string {
    return node < 0 ? "" : this.source.toString("utf8", this.starts[node], this.ends[node]);
  }

  /** As `hashText` of its text. */
  hash(node: number): number {
    return hashBytes(this.source, this.starts[node], this.ends[node]);
  }

  /** The number of its descendants. */
  size(node: number): number {
    return node < 0 ? 0 : this.afters[node] - node - 1;
  }

  isCapitalised(node: number): boolean {
    const first = this.source[this.starts[node]];
    return first >= 65 && first <= 90;
  }

  /** The first child in that field. */
  field(node: number, name: string): number {
    return this.childWith(this.fields, node, name);
  }

  /** The first child of that type. */
  child(node: number, type: string): number {
    return this.childWith(this.types, node, type);
  }

  has(node: number, type: string): boolean {
    return this.child(node, type) !== NONE;
  }

  /** Its children, but for keywords and marks. */
  parts(node: number): number[] {
    const parts: number[] = [];
    const { afters, types } = this;
    for (let child = node + 1; node >= 0 && child < afters[node]; child = afters[child])
      if (types[child][0] !== "'") parts.push(child);
    return parts;
  }

  firstPart(node: number): number {
    return this.parts(node)[0] ?? NONE;
  }

  siblingBefore(node: number): number {
    const parent = this.parents[node];
    let before = node - 1;
    while (before > parent && this.parents[before] !== parent) before = this.parents[before];
    return before > parent ? before : NONE;
  }

  /** Where the code before the node ends. */
  endBefore(node: number): number {
    let before = node - 1;
    while (before > ROOT && this.afters[before] > node) before--;
    return before > ROOT ? this.ends[before] : 0;
  }

  private childWith(names: string[], node: number, name: string): number {
    const { afters } = this;
    for (let child = node + 1; node >= 0 && child < afters[node]; child = afters[child])
      if (names[child] === name) return child;
    return NONE;
  }

  private grow(): void {
    const length = 2 * this.traits.length;
    this.traits = grownNumbers(this.traits, length);
    this.parents = grownNumbers(this.parents, length);
    this.afters = grownNumbers(this.afters, length);
    this.starts = grownNumbers(this.starts, length);
    this.ends = grownNumbers(this.ends, length);
  }
}
