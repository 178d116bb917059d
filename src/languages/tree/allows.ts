// Reads a file's `precedent: allow` comments, and finds what each one keeps.

import { type Allow, allowReasonIn, type Lines } from "../../code/allows.ts";
import { Trait } from "./table.ts";
import { ROOT, type Tree } from "./tree.ts";

const OPENING = /^(?:\/\*+|\/\/[/!]?|#)/;
const BLANK_LINE = /^[ \t]*\r?\n[ \t]*\r?\n/;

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
      const isForFile =
        next === ROOT + 1 && next < tree.count && BLANK_LINE.test(source.toString("latin1", end, end + 200));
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

  keeps(from: number, to: number = from + 1): boolean {
    return this.kept[from] === 1 && !this.kept.subarray(from, to).includes(0);
  }

  /** In markup, a comment stands in braces of its own, with a line break after them. */
  private isFiller(node: number): boolean {
    const { tree } = this;
    const isInBraces = tree.types[node] === "'}" && tree.types[node - 1] === "'{";
    return isInBraces || ((tree.traits[node] & Trait.Text) !== 0 && tree.text(node).trim() === "");
  }
}
