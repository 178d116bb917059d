// Proves that two places do the same, or says what stands in the way. Whatever cannot be told counts against.

import type { Site } from "../../code/unit.ts";
import type { Layout, Meaning } from "../../languages/language.ts";
import { wholeOf } from "../match/corpus.ts";
import { type Code, codeOf, isTooLong } from "./code.ts";

/** A name that both places write, and that does not provably mean the same in both. */
export interface Homonym {
  name: string;
  here: Meaning;
  there: Meaning;
}

/** Helpers can call helpers without end, so one proof looks at only so many pairs of them. */
const MOST_PAIRS = 40;
const TYPE_NAME = /^\p{Lu}[\p{ID_Continue}$]*$/u;

/** The pairs that a proof has entered. Taking those as equal is sound, since any one failure fails it all. */
type Entered = [Site, Site][];

/** Both are whole units. */
export function areSameUnits(layout: Layout, a: Code, b: Code, entered: Entered = [[a.site, b.site]]): boolean {
  return areSameTokens(layout, a, b, entered) && layout.contrast?.(a.site, b.site) === undefined;
}

/** Equal but for the names of variables, which correspond one to one, and with every other name meaning the same. */
export function areSameTokens(layout: Layout, a: Code, b: Code, entered: Entered = []): boolean {
  if (a.keys.length !== b.keys.length) return false;
  const [forth, back] = [new Map<string, string>(), new Map<string, string>()];
  const names = new Map<string, [string, string]>();
  for (let at = 0; at < a.keys.length; at++) {
    const [role, mine, theirs] = [a.roles[at], a.keys[at], b.keys[at]];
    // A paste of a function that calls itself may still call the original.
    if (role === "free" && b.roles[at] === "own" && isSite(layout.meaningOf(a.site, mine), b.site)) continue;
    if (role !== b.roles[at]) return false;
    if (role === "variable") {
      if ((forth.get(mine) ?? theirs) !== theirs || (back.get(theirs) ?? mine) !== mine) return false;
      forth.set(mine, theirs);
      back.set(theirs, mine);
    } else if (role === "free") names.set(`${mine} ${theirs}`, [mine, theirs]);
    else if (role !== "own" && mine !== theirs) return false;
  }
  for (const [at, keys] of a.annotations) {
    const others = b.annotations.get(at) ?? keys;
    if (others.length !== keys.length) return false;
    for (const [index, mine] of keys.entries()) {
      if (mine === others[index]) continue;
      // A type that was pasted along with the code may have been given another name.
      if (!TYPE_NAME.test(mine) || !TYPE_NAME.test(others[index])) return false;
      names.set(`${mine} ${others[index]}`, [mine, others[index]]);
    }
  }
  for (const name of annotatedNames(a, b)) names.set(`${name} ${name}`, [name, name]);
  return names
    .values()
    .every(([mine, theirs]) =>
      meanTheSame(layout, layout.meaningOf(a.site, mine), layout.meaningOf(b.site, theirs), entered),
    );
}

/** The copy, with each name that only it writes spelled as the original spells the same thing: `std::fs::read`, `read`. */
export function respelled(layout: Layout, a: Code, b: Code): Code {
  const [mine, theirs] = [freeNamesOf(a), freeNamesOf(b)];
  const endOf = (name: string): string => /[\p{ID_Continue}!]*$/u.exec(name)?.[0] ?? name;
  const others = Map.groupBy(theirs, endOf);
  const spellings = new Map<string, string>();
  for (const name of mine.difference(theirs)) {
    const isSame = (other: string): boolean =>
      meanTheSame(layout, layout.meaningOf(a.site, name), layout.meaningOf(b.site, other), [[a.site, b.site]]);
    const other = others.get(endOf(name))?.find(isSame);
    if (other) spellings.set(name, other);
  }
  if (spellings.size === 0) return a;
  return { ...a, keys: a.keys.map((key, at) => (a.roles[at] === "free" && spellings.get(key)) || key) };
}

function freeNamesOf({ keys, roles }: Code): Set<string> {
  return new Set(keys.filter((_, at) => roles[at] === "free"));
}

export function homonymsOf(layout: Layout, a: Code, b: Code): Homonym[] {
  if (a.site === b.site) return [];
  const [mine, theirs] = [freeNamesOf(a), freeNamesOf(b)];
  const shared = new Set([
    ...mine.intersection(theirs),
    ...(a.keys.length === b.keys.length ? annotatedNames(a, b) : []),
  ]);
  return [...shared]
    .map((name) => ({ name, here: layout.meaningOf(a.site, name), there: layout.meaningOf(b.site, name) }))
    .filter(({ here, there }) => !meanTheSame(layout, here, there, [[a.site, b.site]]));
}

/** The first two that stand at the same token and are not the same. Where only one place has one, nothing is at odds. */
export function annotationsAtOdds(a: Code, b: Code): [string, string] | undefined {
  for (const [at, keys] of a.annotations) {
    const [mine, theirs] = [keys, b.annotations.get(at)].map((each) => each?.join(" "));
    if (theirs !== undefined && mine !== theirs) return [asWritten(mine as string), asWritten(theirs)];
  }
  return undefined;
}

function asWritten(keys: string): string {
  return keys.replace(/ (?=[[\]<>),.:])|(?<=[[<(.]) /g, "");
}

function annotatedNames(a: Code, b: Code): string[] {
  const shared = [...a.annotations].flatMap(([at, keys]) => keys.filter((key) => b.annotations.get(at)?.includes(key)));
  return shared.filter((key) => /^[\p{ID_Start}_$]/u.test(key));
}

function isSite(meaning: Meaning, { file, unit }: Site): boolean {
  return typeof meaning === "object" && meaning.unit === unit && meaning.file.path === file.path;
}

function meanTheSame(layout: Layout, here: Meaning, there: Meaning, entered: Entered): boolean {
  if (typeof here !== "object" || typeof there !== "object") return here !== undefined && here === there;
  if (isSite(here, there) || entered.some(([x, y]) => isSite(x, here) && isSite(y, there))) return true;
  if (isTooLong(here) || isTooLong(there)) return false;
  if (entered.push([here, there]) > MOST_PAIRS || here.unit.kind !== there.unit.kind) return false;
  return areSameUnits(layout, codeOf(layout, wholeOf(here)), codeOf(layout, wholeOf(there)), entered);
}
