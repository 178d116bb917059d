// `precedent: allow` comments, as every language reports them.

/** 1-based and inclusive. */
export interface Lines {
  startLine: number;
  endLine: number;
}

export interface Allow {
  /** The line of the comment. */
  line: number;
  /** The writer's own text; empty for a bare comment. */
  reason: string;
  /** The lines that it keeps: of an item, a block, or the whole file. Undefined if no unit or statement is among them. */
  covers: Lines | undefined;
}

const ALLOW = /^\s*precedent:\s*allow(?![\w-])[\s:]*/;

/** `comment` is the text after the comment's opening mark. Undefined if that is no allow comment. */
export function allowReasonIn(comment: string): string | undefined {
  const mark = ALLOW.exec(comment)?.[0];
  return mark === undefined ? undefined : comment.slice(mark.length).trimEnd();
}

/** The nearest of the comments that keep any of the lines. `allows` are in the order of their lines. */
export function allowOver(allows: Allow[], { startLine, endLine }: Lines): Allow | undefined {
  const touching = allows.filter(({ covers }) => covers && covers.startLine <= endLine && startLine <= covers.endLine);
  return touching.findLast(({ line }) => line < startLine) ?? touching[0];
}
