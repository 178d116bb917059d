// Fills the bags of a file's units from their text. It knows only what the languages share; a slip costs one key.

import { COMMON_WORDS, RELATED_TYPES } from "../../config/words.ts";
import { asBuffer, grownNumbers } from "../base/arrays.ts";
import { hashText, mix } from "../base/hash.ts";
import { Bag, keyOf } from "./bags.ts";
import { keysKnownFrom } from "./known-bags.ts";
import { eachStem, firstOfEachLine, stemOf } from "./stems.ts";
import { Term } from "./terms.ts";
import type { Syntax, Unit } from "./unit.ts";

/** A helper says what it does early. The limits also bound the work for a huge unit. */
const MOST_CHARACTERS = 3000;
const MOST_TERMS = 500;
const DOC_OPENING = 240;
const LONGEST_LITERAL = 40;

/** Its groups are the insides of three kinds of quotes, and a number. */
const COMMENT_OR_LITERAL =
  /\/\/.*|# .*|"((?:[^"\\\n]|\\.)*)"|(?<![&<])'((?:[^'\\\n]|\\.)*)'|`([^`]*)`|(?<![\w.])(\d[\d_]*(?:\.\d+)?(?:e-?\d+)?(?:[xo][\da-fA-F_]+)?)/g;
/** Of a placeholder only the format counts, such as `.1`. */
const PLACEHOLDER = /\$?\{[^{}:]*:?([^{}]*)\}/;
const TYPE_TOKEN = /[\p{L}_][\p{L}\p{N}_]*(?:::|\.)?|[-=]>|[[\]<>(){},:=]/gu;
const NO_TYPES = new Set(["mut", "dyn", "impl", "where", "readonly", "static", "typeof", "keyof"]);
const NO_PARAMETERS = new Set([")", "self", "cls", "mut"]);
const SLOTS = 1 << 14;

let relatedTypes: Map<string, string> | undefined;
let keys: Int32Array = new Int32Array(1 << 12);
let count = 0;
/** Which keys the present unit has already. */
const slotKeys = new Int32Array(SLOTS);
const slotRounds = new Int32Array(SLOTS);
let round = 0;

/** `docIn` is the language's. A unit that `earlier` has too gets its keys from there. */
export function withBags(syntax: Omit<Syntax, "bags">, docIn: (text: string) => string, earlier?: Syntax): Syntax {
  const { units, source } = syntax;
  const knownKeysOf = earlier && keysKnownFrom(earlier, syntax);
  const bytes = asBuffer(source);
  // Line ends and indentation must not decide what is cut off.
  const text = (from: number, to: number): string => {
    if (from >= to) return "";
    const whole = bytes.toString("utf8", from, Math.min(to, from + 4 * MOST_CHARACTERS));
    return whole.length > MOST_CHARACTERS ? whole.replace(/\s*\n\s*/g, "\n").slice(0, MOST_CHARACTERS) : whole;
  };
  count = units.length + 1;
  if (keys.length < count) keys = grownNumbers(keys, count);
  units.forEach((unit, index) => {
    keys[index] = count;
    round++;
    if (unit.kind === "stray" || unit.isTestCase) return;
    const known = knownKeysOf?.(unit);
    if (known) {
      addAll(known);
      return;
    }
    const doc = docIn(text(unit.docStartByte, unit.docEndByte));
    addProse(unit, doc.replace(/\s+/g, " ").slice(0, DOC_OPENING));
    const signature = text(unit.startByte, unit.resultByte);
    const result = text(unit.resultByte, unit.bodyByte);
    const hasDocInside = unit.docStartByte >= unit.bodyByte && unit.docEndByte > unit.bodyByte;
    const body = text(hasDocInside ? unit.docEndByte : unit.bodyByte, unit.endByte);
    for (const part of [signature, result, body]) eachStem(part, part.length, addWord);
    if (unit.kind === "function") addTypes(unit, signature, result);
    addLiterals(body);
    for (let at = unit.body; at < Math.min(unit.to, unit.body + MOST_TERMS); at++)
      if (syntax.kinds[at] === Term.Name || syntax.kinds[at] === Term.Call) add(syntax.words[at], Bag.Uses);
  });
  keys[units.length] = count;
  return { ...syntax, bags: keys.slice(0, count) };
}

/** The keys that are common in any project. */
export function commonKeys(): number[] {
  const words = COMMON_WORDS.trim().split(/\s+/);
  return [
    ...words.flatMap((word) => [
      keyOf(hashText(word), Bag.Takes),
      keyOf(hashText(word), Bag.Gives),
      keyOf(stemOf(word), Bag.Words),
    ]),
    ...[0, 1, 2, 3].map((parameters) => keyOf(arityOf(parameters), Bag.Takes)),
  ];
}

function arityOf(parameters: number): number {
  return mix(1, parameters);
}

function add(hash: number, bag: number): void {
  const key = keyOf(hash, bag);
  let slot = Math.imul(key, 0x9e3779b1) >>> 18;
  for (; slotRounds[slot] === round; slot = (slot + 1) & (SLOTS - 1)) if (slotKeys[slot] === key) return;
  slotRounds[slot] = round;
  slotKeys[slot] = key;
  if (count === keys.length) keys = grownNumbers(keys, count + 1);
  keys[count++] = key;
}

function addAll(known: Int32Array): void {
  if (count + known.length > keys.length) keys = grownNumbers(keys, count + known.length);
  keys.set(known, count);
  count += known.length;
}

function addWord(stem: number): void {
  add(stem, Bag.Words);
}

function addAbout(stem: number): void {
  add(stem, Bag.About);
  add(stem, Bag.Words);
}

function addProse({ name, owner }: Unit, doc: string): void {
  eachStem(name, Math.min(name.length, DOC_OPENING), (stem) => {
    add(stem, Bag.Name);
    addAbout(stem);
  });
  eachStem(doc, doc.length, addAbout);
  eachStem(owner, Math.min(owner.length, DOC_OPENING), addWord);
}

/** A parameter's type stands between its colon and the next comma or `=`. */
function addTypes(unit: Unit, signature: string, result: string): void {
  if (unit.isMethod) addType(unit, unit.owner, Bag.Takes);
  let [depth, isType, parameters] = [0, false, Number(unit.isMethod)];
  let startsParameter = true;
  for (const token of signature
    .slice(Math.max(0, signature.indexOf("(", signature.indexOf(unit.name))))
    .match(TYPE_TOKEN) ?? []) {
    if (depth === 1 && startsParameter && !NO_PARAMETERS.has(token)) parameters++;
    if (depth === 1 && token !== "mut") startsParameter = token === ",";
    if (depth === 1 && token.length === 1 && ",:=".includes(token)) isType = token === ":";
    else if (isType) addType(unit, token, Bag.Takes);
    if ("([<{".includes(token)) depth++;
    else if (")]>}".includes(token)) depth--;
  }
  add(arityOf(parameters), Bag.Takes);
  for (const token of result.split(/\bwhere\b/)[0].match(TYPE_TOKEN) ?? []) addType(unit, token, Bag.Gives);
}

function addType({ owner }: Unit, token: string, bag: number): void {
  if (token.length < 2 || NO_TYPES.has(token) || !/[\p{L}\p{N}]$/u.test(token)) return;
  relatedTypes ??= firstOfEachLine(RELATED_TYPES, (word) => word);
  const name = (token === "Self" ? owner : token).toLowerCase();
  add(hashText(relatedTypes.get(name) ?? name), bag);
}

function addLiterals(body: string): void {
  for (let match = COMMENT_OR_LITERAL.exec(body); match; match = COMMENT_OR_LITERAL.exec(body)) {
    const value = match[4] === undefined ? 0 : Number(match[4].replaceAll("_", ""));
    if (value > 1) add(hashText(String(value)), Bag.Literals);
    const text = match[1] ?? match[2] ?? match[3];
    if (text?.includes("{")) text.split(PLACEHOLDER).forEach(addFixedText);
    else if (text) addFixedText(text);
  }
}

function addFixedText(text: string): void {
  const fixed = text.trim();
  if (fixed !== "" && fixed.length <= LONGEST_LITERAL && !fixed.includes("\n")) add(hashText(fixed), Bag.Literals);
}
