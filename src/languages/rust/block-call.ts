// Whether a call can take the place of a block that has the same tokens as a function's body.

import type { Site, Span } from "../../code/unit.ts";
import type { TokenList } from "../language.ts";
import type { Names } from "./names.ts";
import { tokenListOf } from "./token-list.ts";
import { PRIMITIVES } from "./variables.ts";

/** Types are not inferred, so this holds only where both signatures spell them out. */
export function fitsAsCall(names: Names, user: Site, block: Span, helper: Site): boolean {
  const [mine, theirs] = [user, helper].map(({ file, unit }) => tokenListOf(file.syntax, unit, unit));
  // Anything but a plain `fn name(`: generic, `async`, `unsafe` or `const`.
  if (theirs.keys[0] !== "fn" || theirs.keys[2] !== "(" || mine.keys[0] === "const") return false;
  const [first, end] = [indexAt(mine, block.startByte), indexAt(mine, block.endByte)];
  const [myBody, theirBody] = [indexAt(mine, user.unit.bodyByte), indexAt(theirs, helper.unit.bodyByte)];
  const [myResult, theirResult] = [indexAt(mine, user.unit.resultByte), indexAt(theirs, helper.unit.resultByte)];
  const typeOf = (site: Site, list: TokenList, from: number, to: number): string =>
    list.keys
      .slice(from, to)
      .map((key, offset) => (list.roles[from + offset] === "free" ? names.targetOf(site, key).id : key))
      .join(" ");
  const body = theirs.keys.slice(theirBody + 1, -1);
  if (end - first !== body.length) return false;
  const isTail = end === mine.keys.length - 1 && [";", "{", "}"].includes(mine.keys[first - 1]);
  if (isTail) {
    if (typeOf(user, mine, myResult, myBody) !== typeOf(helper, theirs, theirResult, theirBody)) return false;
    // A `return` or `?` would leave the helper, and a variable would be dropped early or missed afterwards.
  } else if (theirResult < theirBody || body.some((key) => ["return", "?", "let"].includes(key))) return false;

  const myParameters = parametersIn(mine, myResult);
  return (
    [...parametersIn(theirs, theirResult)].every(([name, [from, to]]) => {
      const use = body.findIndex((key, at) => key === name && theirs.roles[theirBody + 1 + at] === "variable");
      const argument = use < 0 ? "" : mine.keys[first + use];
      const declared = myParameters.get(argument);
      if (!declared || typeOf(user, mine, ...declared) !== typeOf(helper, theirs, from, to)) return false;
      const isMovable =
        isTail || (theirs.keys[from - 3] !== "mut" && (theirs.keys[from] === "&" || PRIMITIVES.has(theirs.keys[from])));
      return isMovable && !isBoundAgain(mine, argument, myBody, first);
    }) &&
    theirs.keys.slice(3, theirResult).filter((key) => key === ":").length === parametersIn(theirs, theirResult).size
  );
}

function indexAt({ starts }: TokenList, byte: number): number {
  const index = starts.findIndex((start) => start >= byte);
  return index < 0 ? starts.length : index;
}

/** The tokens of each plain parameter's type, by its name. `result` is the token after the list. */
function parametersIn({ keys, roles }: TokenList, result: number): Map<string, [number, number]> {
  const begins = (at: number): boolean => ["(", ","].includes(keys[at - 1] === "mut" ? keys[at - 2] : keys[at - 1]);
  const names = keys
    .slice(0, result)
    .flatMap((_, at) => (roles[at] === "variable" && keys[at + 1] === ":" && begins(at) ? [at] : []));
  const endOf = (next: number | undefined): number => (next === undefined ? result - 1 : keys.lastIndexOf(",", next));
  return new Map(names.map((at, index) => [keys[at], [at + 2, endOf(names[index + 1])]]));
}

/** Errs towards yes: only a use that no pattern can hold counts as none. */
function isBoundAgain({ keys, roles }: TokenList, name: string, from: number, to: number): boolean {
  for (let at = from; at < to; at++) {
    if (keys[at] !== name || roles[at] !== "variable") continue;
    if (keys[at + 1] !== "." && keys[at + 1] !== "[" && roles[at - 1] !== "literal") return true;
  }
  return false;
}
