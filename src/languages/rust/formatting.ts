// What a formatter, an editor or an encoding can change in tokens without changing the code.

import type { Tokens } from "./tokens.ts";
import { KEYWORDS } from "./variables.ts";

/** A formatter adds and drops trailing commas, but for the one that makes `(a,)` a tuple. */
export function isTrailing(tokens: Tokens, texts: string[], comma: number, from: number, to: number): boolean {
  if (comma + 1 < to)
    return texts[comma + 1] === ">" || (texts[comma + 1] === "{" && texts.lastIndexOf("where", comma) >= from);
  const isCall = /^[\w)\]>!?]/.test(texts[from - 2] ?? "") && !KEYWORDS.has(texts[from - 2]);
  if (texts[from - 1] !== "(" || (isCall && texts[from - 2] !== ">")) return true;
  if (texts[from - 2] === ">" && texts[comma + 2] !== ">") return true;
  for (let at = from; at < comma; at = tokens.lasts[at] + 1) if (texts[at] === ",") return true;
  return false;
}

/** The compiler reads CRLF as LF, and skips the white space after a backslash that ends a line. */
export function withoutLineEnds(literal: string, isRaw: boolean): string {
  if (!literal.includes("\n")) return literal;
  const text = literal.replaceAll("\r\n", "\n");
  return isRaw ? text : text.replace(/(\\[^\n])|\\\n[ \t\n]*/g, "$1");
}

/** From one character for each byte to text. */
export function decoded(name: string): string {
  return /[\x80-\xff]/.test(name) ? Buffer.from(name, "latin1").toString() : name;
}
