// Every token of a stretch of code, for comparing two places to the letter.

import { hashText } from "../../base/hash.ts";
import type { Span, Syntax, Unit } from "../../code/unit.ts";
import type { TokenList } from "../language.ts";
import { pairBalanced } from "./brackets.ts";
import { KEYWORD_TEXT, Word } from "./keywords.ts";
import { lex } from "./lexer.ts";
import { isCloser, Kind, Tokens } from "./tokens.ts";

const OWN_NAME = hashText("<itself>");
const BAR = 124;
const tokens = new Tokens();

/** Leaves out what says nothing about being a copy: visibility, the unit's own name, and what rustfmt adds. */
export function tokenListOf({ source }: Syntax, unit: Unit, span: Span): TokenList {
  const bytes = Buffer.from(source.buffer, source.byteOffset + span.startByte, span.endByte - span.startByte);
  lex(bytes, tokens);
  pairBalanced(tokens);
  const { kinds, count } = tokens;
  const ownName = span === unit ? hashText(unit.name) : 0;
  const hashes = new Int32Array(count);
  const isName = new Uint8Array(count);
  const isMark = new Uint8Array(count);
  const places = new Int32Array(2 * count);
  let length = 0;
  for (let at = 0; at < count; at++) {
    const hash = tokens.hashes[at];
    if (tokens.isWord(at, Word.pub)) {
      const isRestricted = kinds[at + 1] === Kind.OpenParen && KEYWORD_TEXT.has(tokens.hashes[at + 2]);
      while (isRestricted && at < count && kinds[at] !== Kind.CloseParen) at++;
    } else if (isOptionalBrace(at)) {
      const closer = tokens.lasts[at];
      kinds[closer] = Kind.None;
      if (kinds[closer - 1] === Kind.Semicolon) kinds[closer - 1] = Kind.None;
    } else if (kinds[at] !== Kind.Comma && kinds[at] !== Kind.None) {
      hashes[length] = hash === ownName ? OWN_NAME : hash;
      isName[length] = kinds[at] === Kind.Word && !KEYWORD_TEXT.has(hash) ? 1 : 0;
      isMark[length] = isCloser(kinds[at]) || kinds[at] === Kind.Semicolon ? 1 : 0;
      places[2 * length] = tokens.starts[at];
      places[2 * length++ + 1] = tokens.ends[at];
    }
  }
  return {
    hashes: hashes.subarray(0, length),
    isName,
    isMark,
    text: (from, to) => bytes.toString("utf8", places[2 * from], places[2 * to - 1]).replace(/\s+/g, " "),
  };
}

/** Around the body of a match arm or a closure, braces come and go with the length of the line. */
function isOptionalBrace(at: number): boolean {
  if (tokens.kinds[at] !== Kind.OpenBrace || at === 0) return false;
  return tokens.kinds[at - 1] === Kind.FatArrow || tokens.source[tokens.starts[at - 1]] === BAR;
}
