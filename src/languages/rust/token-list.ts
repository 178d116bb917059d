// Every token of a stretch of code, for comparing two places to the letter.

import type { Span, Syntax, Unit } from "../../code/unit.ts";
import type { Role, TokenList } from "../language.ts";
import { pairBalanced } from "./brackets.ts";
import { KEYWORD_TEXT, Word } from "./keywords.ts";
import { lex } from "./lexer.ts";
import { isCloser, isOpener, Kind, Tokens } from "./tokens.ts";

const BAR = 124;
const tokens = new Tokens();

/** Leaves out what says nothing about being a copy: visibility, the unit's own name, and what rustfmt adds. */
export function tokenListOf({ source }: Syntax, unit: Unit, span: Span): TokenList {
  const bytes = Buffer.from(source.buffer, source.byteOffset + span.startByte, span.endByte - span.startByte);
  lex(bytes, tokens);
  pairBalanced(tokens);
  const { kinds, count } = tokens;
  const list: TokenList = { keys: [], roles: [], starts: [], ends: [] };
  for (let at = 0; at < count; at++) {
    if (tokens.isWord(at, Word.pub)) {
      const isRestricted = kinds[at + 1] === Kind.OpenParen && KEYWORD_TEXT.has(tokens.hashes[at + 2]);
      while (isRestricted && at < count && kinds[at] !== Kind.CloseParen) at++;
    } else if (isOptionalBrace(at)) {
      const closer = tokens.lasts[at];
      kinds[closer] = Kind.None;
      if (kinds[closer - 1] === Kind.Semicolon) kinds[closer - 1] = Kind.None;
    } else if (kinds[at] !== Kind.Comma && kinds[at] !== Kind.None) {
      const key = tokens.text(at);
      list.keys.push(key);
      list.roles.push(span === unit && key === unit.name ? "own" : roleAt(at));
      list.starts.push(span.startByte + tokens.starts[at]);
      list.ends.push(span.startByte + tokens.ends[at]);
    }
  }
  return list;
}

function roleAt(at: number): Role {
  const kind = tokens.kinds[at];
  if (kind === Kind.Word) return KEYWORD_TEXT.has(tokens.hashes[at]) ? "other" : "free";
  if (kind === Kind.Text || kind === Kind.Number) return "literal";
  return isOpener(kind) || isCloser(kind) || kind === Kind.Semicolon ? "mark" : "other";
}

/** Around the body of a match arm or a closure, braces come and go with the length of the line. */
function isOptionalBrace(at: number): boolean {
  if (tokens.kinds[at] !== Kind.OpenBrace || at === 0) return false;
  return tokens.kinds[at - 1] === Kind.FatArrow || tokens.source[tokens.starts[at - 1]] === BAR;
}
