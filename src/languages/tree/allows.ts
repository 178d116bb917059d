// Reads a file's `precedent: allow` comments, and finds what each one keeps.

import { type Allow, allowReasonIn } from "../../code/allows.ts";
import { ROOT, type Tree } from "./tree.ts";

interface Comment extends Allow {
  /** Where the code after it starts. */
  next: number;
  /** The nodes that it keeps. */
  from: number;
  to: number;
}

const OPENING = /^(?:\{?\/\*+|\/\/[/!]?|#)/;

export class Allows {
  private readonly comments: Comment[] = [];

  constructor(private readonly tree: Tree) {
    const { source, comments } = tree;
    if (!source.includes("precedent:")) return;
    let next = ROOT + 1;
    for (let at = 0; at < comments.length; at += 2) {
      const [start, end] = [comments[at], comments[at + 1]];
      const reason = allowReasonIn(source.toString("utf8", start, end).replace(OPENING, "").replace(/\*\/$/, ""));
      if (reason === undefined) continue;
      // In markup, a comment stands in braces of its own.
      while (next < tree.count && (tree.starts[next] < end || /^\s*\}?$/.test(tree.text(next).slice(0, 200)))) next++;
      const comment = { line: tree.lineAt(start), reason, covers: undefined, next: tree.starts[next], from: 0, to: 0 };
      const isForFile = next === ROOT + 1 && /^[ \t]*\r?\n\s*\n/.test(source.toString("latin1", end, comment.next));
      const whole = { to: tree.count, covers: { startLine: 1, endLine: tree.lineCount } };
      this.comments.push(isForFile && next < tree.count ? { ...comment, ...whole } : comment);
    }
  }

  get list(): Allow[] {
    return this.comments.map(({ line, reason, covers }) => ({ line, reason, covers }));
  }

  /** Offers an item or a statement, outer ones first. A comment may stand above its decorators, or above `first`. */
  cover(from: number, to: number, first: number = from): void {
    const { tree, comments } = this;
    for (const [at, comment] of comments.entries()) {
      if (comment.covers || comment.next < tree.starts[from] || comment.next > tree.starts[first]) continue;
      const covers = { startLine: tree.lineAt(tree.starts[first]), endLine: tree.lineAt(tree.ends[to - 1] - 1) };
      comments[at] = { ...comment, from, to, covers };
    }
  }

  keeps(from: number, to: number = from + 1): boolean {
    return this.comments.some((comment) => comment.from <= from && to <= comment.to);
  }
}
