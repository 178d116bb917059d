// Lists where a block may begin and end in a function: statements, match arms, their bodies, and struct literals.

import { Flag } from "../code/statements.ts";
import { readAttributes } from "./attributes.ts";
import { insideEnd, isList, pieceEnd } from "./pieces.ts";
import type { Terms } from "./terms.ts";
import { Kind, type Tokens } from "./tokens.ts";

/** Appends the rows for the braces that open between `from` and `to`. `isOwn` is false for tokens of nested items. */
export function addStatements(
  rows: number[],
  tokens: Tokens,
  terms: Terms,
  from: number,
  to: number,
  isOwn: (at: number) => boolean,
): void {
  const { kinds } = tokens;
  const addRow = (first: number, end: number, flags: number): boolean => {
    const last = kinds[end - 1] === Kind.Comma ? end - 2 : end - 1;
    if (last < first || !isOwn(first) || !isOwn(last)) return false;
    const { starts, ends, lines } = tokens;
    rows.push(
      terms.before[first],
      terms.after[last],
      starts[first],
      ends[last],
      lines[first],
      tokens.endLine(last),
      flags,
    );
    return true;
  };
  for (let opener = from; opener < to; opener++) {
    if (kinds[opener] !== Kind.OpenBrace) continue;
    const end = insideEnd(tokens, opener);
    const holdsEntries = isList(tokens, opener);
    if (holdsEntries && kinds[opener - 1] === Kind.Word && tokens.isCapitalised(opener - 1)) {
      let path = opener - 1;
      while (kinds[path - 1] === Kind.PathSeparator && kinds[path - 2] === Kind.Word) path -= 2;
      addRow(path, tokens.lasts[opener] + 1, Flag.First | Flag.Literal);
    }
    const armBodies: number[] = [];
    let flags: number = Flag.First;
    for (let at = opener + 1; at < end; ) {
      let first = at;
      if (holdsEntries) flags |= Flag.Entry;
      if (kinds[at] === Kind.Hash || tokens.allowed.size > 0) {
        const attributes = readAttributes(tokens, at);
        first = attributes.end;
        if (attributes.isAllowed) flags |= Flag.Allowed;
        if (attributes.cfgs.length > 0) flags |= Flag.Conditional;
      }
      at = Math.max(pieceEnd(tokens, first, end, holdsEntries), at + 1);
      flags = addRow(first, at, flags) ? 0 : flags & Flag.First;
      for (let arrow = first; holdsEntries && arrow < at; arrow = tokens.lasts[arrow] + 1) {
        if (kinds[arrow] === Kind.FatArrow && kinds[arrow + 1] !== Kind.OpenBrace) armBodies.push(arrow + 1, at);
      }
    }
    for (let index = 0; index < armBodies.length; index += 2)
      addRow(armBodies[index], armBodies[index + 1], Flag.First);
  }
}
