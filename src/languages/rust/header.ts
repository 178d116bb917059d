// Reduces an item to the text that needs a tree: brackets emptied, names and values replaced.

import { KEYWORD_TEXT, Word } from "./keywords.ts";
import { LONGEST_HEADER } from "./quota.ts";
import { isOpener, Kind, type Tokens } from "./tokens.ts";

/** The piece as tree-sitter gets it, and the token that each word stands for. */
export function headerOf(tokens: Tokens, from: number, to: number): { words: string[]; positions: number[] } {
  const { kinds, hashes, lasts } = tokens;
  const words: string[] = [];
  const positions: number[] = [];
  const add = (word: string, at: number): void => {
    words.push(word);
    positions.push(at);
  };
  let isImport = false;
  for (let at = from; at < to && words.length <= LONGEST_HEADER; at++) {
    const kind = kinds[at];
    if (kind === Kind.Word) {
      // The grammar has `macro_rules!` as one word. And `static ref`, in lazy_static!, is a static to us.
      if (hashes[at] === Word.macro_rules && kinds[at + 1] === Kind.Bang) add("macro_rules!", at++);
      else if (hashes[at] !== Word.ref) add(KEYWORD_TEXT.get(hashes[at]) ?? "a", at);
      if (hashes[at] === Word.pub && kinds[at + 1] === Kind.OpenParen) at = lasts[at + 1];
      else if (hashes[at] === Word.use && kinds[at + 1] !== Kind.Less) isImport = true;
    } else if (isOpener(kind) && !isImport) {
      // Empty square brackets are no type, so they become round ones.
      add(kind === Kind.OpenBrace ? "{" : "(", at);
      at = lasts[at];
      add(kind === Kind.OpenBrace ? "}" : ")", at);
    } else if (kind === Kind.Equals && kinds[to - 1] === Kind.Semicolon && isValue(words)) {
      // A constant's value needs no tree either.
      add("=", at);
      add("0", at + 1);
      at = Math.max(at, to - 2);
    } else if (kind === Kind.Text) add('""', at);
    else if (kind === Kind.Number) add("0", at);
    else if (kind === Kind.Lifetime) add("'a", at);
    else if (kind < Kind.Bang) add(tokens.text(at), at);
    else add(String.fromCharCode(kind), at);
  }
  return { words, positions };
}

function isValue(words: string[]): boolean {
  return words.slice(0, 2).some((word) => word === "const" || word === "static") && !words.includes("fn");
}
