// Finds what a helper for two places would take as parameters, and whether that difference is why both exist.

import { codeSpan, shortened } from "../../base/text.ts";
import type { Layout } from "../../languages/language.ts";
import { bodyRange, type Code, textOf } from "./code.ts";
import { type Edit, isSwap } from "./edits.ts";

/** What one place writes where the other has something else of the same kind. */
export interface Variation {
  mine: string;
  theirs: string;
}

const LONGEST_VALUE = 40;
/** With more than this, two places are no longer one with parameters. */
const MOST_PARAMETERS = 3;
/** Two people who name one job differ in words like these, so they show no purpose. */
const PLAIN_WORDS = new Set(
  `a an as at by for from in into is of the to with get fetch load read make build create new compute calculate calc run
  exec execute do check ensure find resolve parse format fmt render convert str string text bytes size value data item
  entry helper util impl inner internal local safe simple copy 2`.split(/\s+/),
);

/** Undefined unless the two differ only in single values, names and operators. */
export function variationsOf(a: Code, b: Code, edits: Edit[]): Variation[] | undefined {
  const variations = new Map<string, Variation>();
  for (const edit of edits) {
    const { from, to, oldFrom, oldTo } = edit;
    if (to - from !== oldTo - oldFrom || a.roles.slice(from, to).includes("mark")) return undefined;
    if (isSwap(edit) && a.roles[from] === "variable" && b.roles[oldFrom] === "variable") continue;
    const [mine, theirs] = [valueAt(a, from, to), valueAt(b, oldFrom, oldTo)];
    if (mine !== "" && theirs !== "") variations.set(`${mine}\0${theirs}`, { mine, theirs });
  }
  return [...variations.values()];
}

/** A string with variables in it is several tokens, and is quoted whole. */
function valueAt(code: Code, from: number, to: number): string {
  const { roles, starts, ends } = code;
  const joins = (at: number): boolean =>
    starts[at] === ends[at - 1] &&
    [roles[at - 1], roles[at]].includes("literal") &&
    /[{}]/.test(textOf(code, at - 1, at + 1)) &&
    ![roles[at - 1], roles[at]].some((role) => role === "mark" || role === "other");
  let [first, end] = [from, to];
  while (first > 0 && joins(first)) first--;
  while (end < roles.length && joins(end)) end++;
  return textOf(code, first, end);
}

/** Such as "with `"stop"` or `"start"` as a parameter". */
export function parametersPhrase(variations: Variation[]): string {
  const shown = (text: string): string => codeSpan(shortened(text, LONGEST_VALUE));
  const isUnclear = variations.some(({ mine, theirs }) => mine !== theirs && shown(mine) === shown(theirs));
  if (variations.length > MOST_PARAMETERS || isUnclear) return "with what differs as its parameters";
  const pairs = variations.map(({ mine, theirs }) =>
    mine === theirs ? shown(mine) : `${shown(mine)} or ${shown(theirs)}`,
  );
  return `with ${pairs.length > 1 ? "parameters" : "a parameter"} for ${pairs.join(", and for ")}`;
}

/** Whether the words that set the two names apart are what sets the two bodies apart, as with `start` and `stop`. */
export function areSiblings(layout: Layout, a: Code, b: Code, edits: Edit[]): boolean {
  // `undo::run` and `redo::run` are told apart by where they stand.
  const areNamesakes = a.site.unit.name === b.site.unit.name;
  const [mine, theirs] = [a, b].map(({ site }) => wordsOf(areNamesakes ? layout.nameOf(site) : site.unit.name));
  const [onlyMine, onlyTheirs] = [
    mine.filter((word) => !theirs.includes(word)),
    theirs.filter((word) => !mine.includes(word)),
  ];
  if ([...onlyMine, ...onlyTheirs].every((word) => PLAIN_WORDS.has(word))) return false;
  const mentions = (words: string[], code: Code, from: number, to: number): boolean =>
    code.keys
      .slice(from, to)
      .some(
        (key, offset) =>
          code.roles[from + offset] !== "variable" &&
          wordsOf(key).some((word) => words.some((each) => word.startsWith(each))),
      );
  const isMine = edits.some((edit) => mentions(onlyMine, a, edit.from, edit.to));
  const isTheirs = edits.some((edit) => mentions(onlyTheirs, b, edit.oldFrom, edit.oldTo));
  if ((isMine || onlyMine.length === 0) && (isTheirs || onlyTheirs.length === 0)) return true;
  const isOneWordApart = mine.length === theirs.length && mine.filter((word, at) => word !== theirs[at]).length === 1;
  if (areNamesakes || !isOneWordApart) return false;
  const literals = edits
    .filter((edit) => isSwap(edit) && a.roles[edit.from] === "literal")
    .map(({ from }) => a.keys[from]);
  const values = variationsOf(a, b, edits)?.map(({ mine: text }) => text) ?? literals;
  // A message in other words is no purpose.
  return isMine || isTheirs || values.some((text) => !/\w\w \w\w/.test(text));
}

/** A parameter of the copy's that stands where the original has a literal or a constant. */
export function fixedValueOf(a: Code, b: Code, edits: Edit[]): Variation | undefined {
  if (edits.length > 2 * MOST_PARAMETERS) return undefined;
  const [myBody, theirBody] = [bodyRange(a).from, bodyRange(b).from];
  const added = edits.flatMap(({ from, to, oldFrom, oldTo }) =>
    from < myBody && to - from > oldTo - oldFrom ? [a.keys.slice(Math.max(0, from - 1), to)] : [],
  );
  const edit = edits.find(
    ({ from, to, oldFrom, oldTo }) =>
      from >= myBody &&
      oldFrom >= theirBody &&
      to - from === 1 &&
      oldTo > oldFrom &&
      a.roles[from] === "variable" &&
      added.some((keys) => keys.includes(a.keys[from])) &&
      b.roles.slice(oldFrom, oldTo).every((role) => role === "literal" || role === "free"),
  );
  return edit && { mine: a.keys[edit.from], theirs: textOf(b, edit.oldFrom, edit.oldTo) };
}

/** The copy's further parameters, if it has all of the original's too. A call to the original could not pass them on. */
export function addedParameters(a: Code, b: Code): string[] {
  const [mine, theirs] = [a, b].map((code) => {
    const names = code.keys.slice(0, bodyRange(code).from).filter((_, at) => code.roles[at] === "variable");
    return new Set(names.filter((name) => /^[\p{Ll}_]/u.test(name)));
  });
  return theirs.isSubsetOf(mine) ? [...mine.difference(theirs)] : [];
}

function wordsOf(text: string): string[] {
  return (text.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{Lo}+|\d+/gu) ?? []).map((word) => word.toLowerCase());
}
