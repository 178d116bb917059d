// Says what differs between two places, in whole statements or expressions, with what changes behaviour first.

import { align } from "../../base/align.ts";
import { codeSpan } from "../../base/text.ts";
import { bodyRange, type Code } from "./code.ts";
import type { Alignment } from "./edits.ts";
import { type Piece, Pieces } from "./pieces.ts";

/** A piece of the copy, the original's in its place, or both. */
interface Change {
  mine?: Piece;
  theirs?: Piece;
  /** The same piece stands in both, in another order. */
  isMoved?: boolean;
  /** What differs inside its blocks is a change of its own, so they are left empty. */
  isHead?: boolean;
  /** The piece holds, in a block, what the other place has without it. */
  isWrapper?: boolean;
  /** Stands before the quote, as in "adds the parameter `x`". */
  noun?: string;
}

interface Walk {
  a: Pieces;
  b: Pieces;
  changes: Change[];
}

/** A statement up to this long is quoted whole. Of a longer one, only the part that differs is. */
const SHORT = 60;
const LONGEST_QUOTE = 90;
/** Two statements that share this much are one that was edited. */
const ALIKE = 0.4;
/** Pairing is quadratic, so in a long run of changed pieces each looks only so far. */
const LOOKAHEAD = 12;
const LOGGING = /^(console|logger|logging|log|tracing)\b|^(e?print(ln)?|debug|info|warn|trace)!?$/;
const Weight = { Renamed: 0, Wording: 1, Signature: 2, Behaviour: 3, FirstOfSignature: 4 } as const;

/** Each is made when it is asked for, since a note shows only the first few. */
export function differencesOf(a: Code, b: Code, { values }: Alignment, areFunctions: boolean): (() => string)[] {
  const walk: Walk = { a: new Pieces(a, values[0]), b: new Pieces(b, values[1]), changes: [] };
  const [mine, theirs] = [a, b].map((code) => (areFunctions ? bodyRange(code) : { from: 0, to: code.keys.length }));
  if (areFunctions) compareSignatures(walk, mine.from, theirs.from);
  const [myList, theirList] = [walk.a.listIn(mine), walk.b.listIn(theirs)];
  compareLists(walk, levelledWith(walk, walk.a, myList, theirList), levelledWith(walk, walk.b, theirList, myList));
  const weighed = walk.changes.map((change) => ({ change, weight: weightOf(walk, change) }));
  const telling = weighed.filter(({ weight }) => weight > Weight.Renamed);
  const distinct = Map.groupBy(telling.length > 0 ? telling : weighed, ({ change: { mine, theirs } }) =>
    [mine && walk.a.hashOf(mine), theirs && walk.b.hashOf(theirs)].join(),
  );
  return Array.from(distinct.values(), ([first]) => first)
    .sort((x, y) => y.weight - x.weight)
    .map(
      ({ change }) =>
        () =>
          phraseOf(walk, change),
    );
}

/** A run of fields may be held against a body that is one literal. Then that literal's fields are what to compare. */
function levelledWith(walk: Walk, pieces: Pieces, list: Piece[], others: Piece[]): Piece[] {
  const other = pieces === walk.a ? walk.b : walk.a;
  const group = list.length === 1 && others.length > 1 ? pieces.groupsOf(list[0]).at(-1) : undefined;
  if (group?.to !== list[0]?.to || !group) return list;
  const inner = pieces.listIn({ from: group.from + 1, to: group.to - 1 });
  const known = new Set(others.map((each) => other.hashOf(each)));
  const isLiteral =
    pieces.code.keys[group.to - 1] === "}" &&
    group.from === list[0].from + 1 &&
    pieces.code.roles[list[0].from] === "free";
  return isLiteral && inner.some((each) => known.has(pieces.hashOf(each))) ? inner : list;
}

function compareSignatures(walk: Walk, myBody: number, theirBody: number): void {
  const [mine, theirs] = [partsOf(walk.a, myBody), partsOf(walk.b, theirBody)];
  const compare = (noun: string, a: Piece[], b: Piece[]): void => {
    const inner: Walk = { ...walk, changes: [] };
    compareLists(inner, a, b, true);
    walk.changes.push(...inner.changes.map((change) => ({ ...change, noun })));
  };
  compare("", mine.modifiers, theirs.modifiers);
  compare("the parameter ", mine.parameters, theirs.parameters);
  compare("the result ", mine.result, theirs.result);
  compare("", mine.generics, theirs.generics);
}

function partsOf(pieces: Pieces, body: number): Record<"modifiers" | "generics" | "parameters" | "result", Piece[]> {
  const { keys, roles, starts, site } = pieces.code;
  const end = keys[body - 1] === "{" ? body - 1 : body;
  const groups = pieces.groupsOf({ from: 0, to: end });
  const list = groups.findLast(({ from }) => keys[from] === "(" && starts[from] < site.unit.resultByte) ?? {
    from: end,
    to: end,
  };
  const own = roles.indexOf("own");
  const name = own >= 0 && own < list.from ? own : list.from;
  const some = (from: number, to: number): Piece[] =>
    from < to && pieces.lengthOf({ from, to }) > to - from - 1 ? [{ from, to }] : [];
  return {
    modifiers: name === own ? keys.slice(0, name).map((_, from) => ({ from, to: from + 1 })) : some(0, name),
    generics: some(name + 1, list.from),
    parameters: pieces.listIn({ from: list.from + 1, to: list.to - 1 }),
    result: some(keys[list.to] === "->" ? list.to + 1 : list.to, end),
  };
}

/** With `isWhole`, an edited piece is not taken apart. */
function compareLists(walk: Walk, mine: Piece[], theirs: Piece[], isWhole: boolean = false): void {
  const [a, b] = [
    Int32Array.from(mine, (each) => walk.a.hashOf(each)),
    Int32Array.from(theirs, (each) => walk.b.hashOf(each)),
  ];
  const partners = new Int32Array(a.length);
  align(a, a.length, b, b.length, partners);
  const paired = new Set(partners);
  const myRest = new Set(a.filter((_, at) => partners[at] < 0));
  const moved = myRest.intersection(new Set(b.filter((_, at) => !paired.has(at))));
  for (let to = 0, from = 0, oldFrom = 0; to <= a.length; to++) {
    const oldTo = to < a.length ? partners[to] : b.length;
    if (oldTo < 0) continue;
    const added = mine.slice(from, to).filter((_, offset) => !moved.has(a[from + offset]));
    const lacking = theirs.slice(oldFrom, oldTo).filter((_, offset) => !moved.has(b[oldFrom + offset]));
    for (let at = from; at < to; at++) if (moved.has(a[at])) walk.changes.push({ mine: mine[at], isMoved: true });
    compareGap(walk, added, lacking, isWhole);
    [from, oldFrom] = [to + 1, oldTo + 1];
  }
}

function compareGap(walk: Walk, mine: Piece[], theirs: Piece[], isWhole: boolean): void {
  if (!isWhole && compareUnwrapped(walk, mine, theirs)) return;
  let next = 0;
  mine.forEach((piece, index) => {
    const shares = theirs.slice(next, next + LOOKAHEAD).map((other) => shareOf(walk, piece, other));
    const best = Math.max(...shares);
    const offset = shares.indexOf(best);
    const isOutdone =
      mine.length > theirs.length &&
      index + 1 < mine.length &&
      offset >= 0 &&
      shareOf(walk, mine[index + 1], theirs[next + offset]) > best;
    const isInStep = mine.length === theirs.length && next === index;
    if (!isInStep && (best < ALIKE || isOutdone)) {
      walk.changes.push({ mine: piece });
      return;
    }
    const at = isInStep && (best < ALIKE || shares[0] >= ALIKE) ? next : next + offset;
    for (const other of theirs.slice(next, at)) walk.changes.push({ theirs: other });
    if (isWhole || shares[at - next] < ALIKE) walk.changes.push({ mine: piece, theirs: theirs[at] });
    else comparePair(walk, piece, theirs[at]);
    next = at + 1;
  });
  for (const other of theirs.slice(next)) walk.changes.push({ theirs: other });
}

/** Where one side has put shared statements into a `try`, an `if` or a callback, those are neither added nor lacking. */
function compareUnwrapped(walk: Walk, mine: Piece[], theirs: Piece[]): boolean {
  for (const isMine of [true, false]) {
    const [own, list, other, others] = isMine ? [walk.a, mine, walk.b, theirs] : [walk.b, theirs, walk.a, mine];
    if (others.length === 0) return false;
    const known = new Set(others.map((each) => other.hashOf(each)));
    const shells = new Set(others.map((each) => other.shellOf(each, "([{")));
    for (const [at, piece] of list.slice(0, LOOKAHEAD).entries()) {
      const isShared = (inner: Piece[]): boolean =>
        2 * sizeOf(inner.filter((each) => known.has(own.hashOf(each)))) > Math.min(sizeOf([piece]), sizeOf(others));
      const inner = shells.has(own.shellOf(piece, "([{")) ? undefined : own.blocksIn(piece).find(isShared);
      if (!inner) continue;
      walk.changes.push({ [isMine ? "mine" : "theirs"]: piece, isHead: true, isWrapper: true });
      const opened = list.toSpliced(at, 1, ...inner);
      compareLists(walk, isMine ? opened : mine, isMine ? theirs : opened);
      return true;
    }
  }
  return false;
}

function sizeOf(pieces: Piece[]): number {
  return pieces.reduce((sum, { from, to }) => sum + to - from, 0);
}

/** Goes down to the smallest whole pieces that hold the difference, until they are short. */
function comparePair(walk: Walk, mine: Piece, theirs: Piece): void {
  const { a, b, changes } = walk;
  if (isShort(a, mine) && isShort(b, theirs)) {
    changes.push({ mine, theirs });
    return;
  }
  const [myLinks, theirLinks] = [a.linksOf(mine), b.linksOf(theirs)];
  const areChains = myLinks.length > 1 && theirLinks.length > 1;
  if (areChains || (myLinks.length + theirLinks.length > 2 && a.hashOf(myLinks[0]) === b.hashOf(theirLinks[0]))) {
    compareLists(walk, myLinks, theirLinks);
    return;
  }
  const isBlock = (pieces: Pieces) => (group: Piece) => pieces.isBlock(group.from);
  let [myGroups, theirGroups] = [a.groupsOf(mine), b.groupsOf(theirs)];
  if (a.shellOf(mine, "([{") !== b.shellOf(theirs, "([{")) {
    changes.push({ mine, theirs, isHead: true });
    [myGroups, theirGroups] = [myGroups.filter(isBlock(a)), theirGroups.filter(isBlock(b))];
  }
  myGroups.slice(0, theirGroups.length).forEach((group, index) => {
    const other = theirGroups[index];
    if (a.hashOf(group) === b.hashOf(other)) return;
    const [call, otherCall] = [a.callOf(group), b.callOf(other)];
    const inside = ({ from, to }: Piece): Piece => ({ from: from + 1, to: to - 1 });
    if (call && otherCall && isShort(a, call) && isShort(b, otherCall)) changes.push({ mine: call, theirs: otherCall });
    else compareLists(walk, a.listIn(inside(group)), b.listIn(inside(other)));
  });
}

function isShort(pieces: Pieces, piece: Piece): boolean {
  return piece.to - piece.from <= SHORT && pieces.lengthOf(piece) <= SHORT;
}

function shareOf({ a, b }: Walk, mine: Piece, theirs: Piece): number {
  const [x, y] = [a.valuesIn(mine), b.valuesIn(theirs)];
  return (2 * x.intersection(y).size) / (x.size + y.size);
}

function weightOf({ a, b, changes }: Walk, change: Change): number {
  const { mine, theirs, isMoved, noun } = change;
  if (noun && mine && theirs && a.text(mine) === b.text(theirs)) return Weight.Renamed;
  // The note shows the existing signature anyway, so one of its differences is enough to begin with.
  if (noun !== undefined) return change === changes[0] ? Weight.FirstOfSignature : Weight.Signature;
  const sides = [[a, mine, b, theirs] as const, [b, theirs, a, mine] as const];
  if (sides.every(([{ code }, piece]) => !piece || LOGGING.test(code.keys[piece.from]))) return Weight.Wording;
  if (!mine || !theirs || isMoved) return Weight.Behaviour;
  const [myKeys, theirKeys] = [a.code.keys.slice(mine.from, mine.to), b.code.keys.slice(theirs.from, theirs.to)];
  if (myKeys.length !== theirKeys.length) return Weight.Behaviour;
  if (Bun.deepEquals(myKeys, theirKeys)) return Weight.Renamed;
  const changed = sides.flatMap(([own, piece, other, otherPiece]) => {
    const { from, to } = piece as Piece;
    const there = other.valuesIn(otherPiece as Piece);
    return own.code.keys
      .slice(from, to)
      .flatMap((key, offset) =>
        there.has(own.values[from + offset]) ? [] : [{ key, role: own.code.roles[from + offset], other }],
      );
  });
  if (changed.length === 0) return Weight.Behaviour;
  // A variable that only one side has is a name for something that the other calls otherwise.
  const real = changed.filter(({ key, role, other }) => role !== "variable" || other.code.keys.includes(key));
  if (real.length === 0) return Weight.Renamed;
  return real.every(({ key, role }) => role === "literal" && /\w\w \w\w/.test(key)) ? Weight.Wording : Weight.Behaviour;
}

function phraseOf({ a, b }: Walk, { mine, theirs, isMoved, isHead, isWrapper, noun = "" }: Change): string {
  let [myText, theirText] = [
    mine && a.excerpt(mine, LONGEST_QUOTE, isHead),
    theirs && b.excerpt(theirs, LONGEST_QUOTE, isHead),
  ];
  if (isMoved) return `has ${noun}${quoted(myText as string, 0)} at another point`;
  const around = isWrapper ? " around shared code" : "";
  if (!mine || !theirs)
    return `${mine ? "adds" : "lacks"} ${noun}${quoted(myText ?? (theirText as string), 0)}${around}`;
  if (myText === theirText) [myText, theirText] = [a.text(mine), b.text(theirs)];
  const [x, y] = [myText as string, theirText as string];
  if (x === y) return `${noun}${quoted(x, 0)} is put to another use in each`;
  let common = 0;
  while (common < x.length && x[common] === y[common]) common++;
  // Two long messages may only part ways near their end.
  const skipped =
    Math.max(x.length, y.length) > LONGEST_QUOTE && common > SHORT
      ? x.lastIndexOf(" ", common - 20) + 1 || common - 20
      : 0;
  return `${noun}${quoted(x, skipped)} instead of ${quoted(y, skipped)}`;
}

function quoted(text: string, from: number): string {
  const shown = text.slice(from, from + LONGEST_QUOTE).toWellFormed();
  return codeSpan(`${from > 0 ? "…" : ""}${shown}${text.length > from + LONGEST_QUOTE ? "…" : ""}`);
}
