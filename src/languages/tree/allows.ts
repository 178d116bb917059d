// Reads a file's `precedent: allow` comments, and finds what each one keeps.

import { type Allow, allowReasonIn, type Lines } from "../../code/allows.ts";
import type { Item } from "./item.ts";
import { Trait } from "./table.ts";
import { ROOT, type Tree } from "./tree.ts";

const OPENING = /^(?:\/\*+|\/\/[/!]?|#)/;
const BLANK_LINE = /\n[ \t]*\r?\n/;

export class Allows {
  private readonly comments: (Omit<Allow, "covers"> & { next: number })[] = [];
  /** By the byte at which the code after a comment starts. */
  private readonly covered = new Map<number, Lines | undefined>();
  /** 1 for each node that is kept. */
  private readonly kept: Uint8Array;

  constructor(private readonly tree: Tree) {
    const { source, comments } = tree;
    const hasAny = source.includes("precedent:");
    this.kept = new Uint8Array(hasAny ? tree.count : 0);
    for (let at = 0, next = ROOT + 1; hasAny && at < comments.length; at += 2) {
      const [start, end] = [comments[at], comments[at + 1]];
      const reason = allowReasonIn(source.toString("utf8", start, end).replace(OPENING, "").replace(/\*\/$/, ""));
      if (reason === undefined) continue;
      while (next < tree.count && (tree.starts[next] < end || this.isFiller(next))) next++;
      const isApart = next < tree.count && BLANK_LINE.test(source.toString("latin1", end, tree.starts[next]));
      const isForFile = next <= this.firstCode() && (isApart || source.toString("latin1", start, start + 3) === "//!");
      const key = isForFile ? -1 : next < tree.count ? tree.starts[next] : source.length;
      this.comments.push({ line: tree.lineAt(start), reason, next: key });
      this.covered.set(key, isForFile ? { startLine: 1, endLine: tree.lineCount } : undefined);
      if (isForFile) this.kept.fill(1);
    }
  }

  get list(): Allow[] {
    return this.comments.map(({ line, reason, next }) => ({ line, reason, covers: this.covered.get(next) }));
  }

  /** Offers an item or a statement, outer ones first. A comment may stand above its decorators, or above `first`. */
  cover(from: number, to: number, first: number = from): void {
    const { tree, covered } = this;
    for (let node = from; covered.size > 0 && node <= first; node++) {
      if (!covered.has(tree.starts[node]) || covered.get(tree.starts[node])) continue;
      covered.set(tree.starts[node], {
        startLine: tree.lineAt(tree.starts[first]),
        endLine: tree.lineAt(tree.ends[to - 1] - 1),
      });
      this.kept.fill(1, from, to);
    }
  }

  /** Offers what is no item but holds some, such as a namespace or the object that a module exports. */
  coverHolders(items: Item[]): void {
    const { tree } = this;
    for (const { from } of this.covered.size > 0 ? items : [])
      for (let node = tree.parents[from]; node > ROOT; node = tree.parents[node])
        if (tree.parents[node] === ROOT) this.cover(node, tree.afters[node]);
  }

  keeps(from: number, to: number = from + 1): boolean {
    return this.kept[from] === 1 && !this.kept.subarray(from, to).includes(0);
  }

  /** The first statement that is more than a string, as a docstring or a directive is. */
  private firstCode(): number {
    const { tree } = this;
    let node = ROOT + 1;
    while (node + 2 < tree.count && tree.traits[node + 2] & Trait.Quote) node = tree.afters[node];
    return node;
  }

  /** In markup, a comment stands in braces of its own, with a line break after them. */
  private isFiller(node: number): boolean {
    const { tree } = this;
    const isInBraces = tree.types[node] === "'}" && tree.types[node - 1] === "'{";
    return isInBraces || ((tree.traits[node] & Trait.Text) !== 0 && tree.text(node).trim() === "");
  }
}
