// Splits code that does not parse into tokens, and guesses what each is by its neighbours. Nothing reaches past a line end.

import { asAscii } from "./read-tree.ts";
import type { Range } from "./repair.ts";

interface Guess {
  kind: "text" | "number" | "name" | "call" | "variable" | "mark";
  start: number;
  end: number;
  text: string;
}

const TOKEN =
  /(?<=\s)(?:\/\/|#) .*|(?<quote>(?:\bf)?(?<end>["'`]))(?:\\.|(?!\k<end>)[^\\\n]){0,2000}\k<end>|(?<number>\d[\w.]*)|(?<word>[\w$]+)|(?<mark>[=!]==?|&&|\|\||\?[?.]?|\.\.\.|\*\*|([-+*/%^])[=+-]?)/g;
const PLACEHOLDER = /\$?\{([^{}]*)\}|$/g;

export function guessTokens(source: Buffer, [start, end]: Range, keyword: RegExp): Generator<Guess> {
  return tokensIn(asAscii(source.subarray(start, end)), start, keyword);
}

function* tokensIn(code: string, offset: number, keyword: RegExp): Generator<Guess> {
  for (const { 0: text, index, groups } of code.matchAll(TOKEN)) {
    const { quote, number, word, mark } = groups ?? {};
    const place = { start: offset + index, end: offset + index + text.length, text };
    if (quote)
      yield* partsOfString(text.slice(quote.length, -1), place.start + quote.length, /[f`]/.test(quote), keyword);
    else if (number) yield { ...place, kind: "number" };
    else if (mark) yield { ...place, kind: "mark" };
    else if (word)
      yield {
        ...place,
        kind: kindOfWord(word, code.slice(Math.max(0, index - 2), index), code[index + word.length], keyword),
      };
  }
}

function kindOfWord(word: string, before: string, next: string | undefined, keyword: RegExp): Guess["kind"] {
  const isMember = /[^.]\.$/.test(before);
  if (!isMember && keyword.test(word)) return "mark";
  if (/^[A-Z]/.test(word)) return "name";
  const isKey = (next === ":" && /([{,] ?|\s\s)$/.test(before)) || next === "=";
  return next === "(" ? "call" : isMember || isKey ? "name" : "variable";
}

function* partsOfString(text: string, offset: number, isTemplate: boolean, keyword: RegExp): Generator<Guess> {
  let at = 0;
  for (const { 0: placeholder, 1: code = "", index } of text.matchAll(isTemplate ? PLACEHOLDER : /$/g)) {
    yield { kind: "text", start: offset + at, end: offset + index, text };
    at = index + placeholder.length;
    yield* tokensIn(code, offset + at - code.length - 1, keyword);
  }
}
