// Cuts the inside of a bracket into pieces: items, statements, match arms or fields.

import { Word } from "./keywords.ts";
import { closes, Kind, type Tokens } from "./tokens.ts";

/** Marks that carry an expression or a pattern on past a closing brace. */
const CONTINUES = new Uint8Array(256);
for (const mark of ".?;,=|:+/<>") CONTINUES[mark.charCodeAt(0)] = 1;
CONTINUES[Kind.FatArrow] = 1;
CONTINUES[Kind.Operator] = 1;

/** The end of the tokens inside the group that opens at `opener`. */
export function insideEnd({ kinds, lasts }: Tokens, opener: number): number {
  const last = lasts[opener];
  return closes(kinds[last], kinds[opener]) ? last : last + 1;
}

/** The token after the piece that starts at `from`. In a list, commas end pieces too. */
export function pieceEnd(tokens: Tokens, from: number, end: number, isList: boolean): number {
  const { kinds, hashes, lasts } = tokens;
  let isPattern = isList;
  let at = from;
  while (at < end) {
    const kind = kinds[at];
    at = lasts[at] + 1;
    if (kind === Kind.Semicolon || (isList && kind === Kind.Comma)) break;
    if (kind === Kind.FatArrow) isPattern = false;
    if (kind !== Kind.OpenBrace || isPattern || CONTINUES[kinds[at]] === 1) continue;
    const next = kinds[at] === Kind.Word ? hashes[at] : 0;
    if (next !== Word.else && next !== Word.as && next !== Word.in) break;
  }
  return Math.min(at, end);
}

/** Whether the braces hold match arms or fields, not statements. */
export function isList(tokens: Tokens, opener: number): boolean {
  const { kinds, lasts } = tokens;
  let hasComma = false;
  for (let at = opener + 1; at < lasts[opener]; at = lasts[at] + 1) {
    if (kinds[at] === Kind.Semicolon) return false;
    if (kinds[at] === Kind.FatArrow) return true;
    if (kinds[at] === Kind.Comma) hasComma = true;
  }
  return hasComma;
}
