// From a file's bytes to its units. Source text never causes a failure: at worst the file is skipped, with a reason.

import { LIMITS } from "../../../config/limits.ts";
import { hashRange, mix } from "../../base/hash.ts";
import { withBags } from "../../code/fill-bags.ts";
import { COLUMNS } from "../../code/statements.ts";
import { type Syntax, skippedSyntax, type Unit } from "../../code/unit.ts";
import { partHashesOf } from "../common/name-parts.ts";
import { vocabularyOf } from "../common/vocabulary.ts";
import type { Parser } from "../language.ts";
import { Allows } from "./allows.ts";
import { pairBalanced, pairByIndentation } from "./brackets.ts";
import type { Declarations } from "./declarations.ts";
import { docIn } from "./docs.ts";
import { saysItIsGenerated } from "./generated.ts";
import { Word } from "./keywords.ts";
import { lex } from "./lexer.ts";
import { type Item, outlineOf } from "./outline.ts";
import { answers, loadParser, ParserNeeded } from "./parser.ts";
import { Statements } from "./statements.ts";
import { Terms } from "./terms.ts";
import { Kind, Tokens } from "./tokens.ts";

/** The lexer finds them again faster than a cache gives them. */
const NO_TOKENS = new Int32Array(0);
/** In bytes. The arrays that such a file needed are up to fifty times its size, so they are not kept for the next. */
const HUGE = 1 << 20;
let tokens = new Tokens();
let terms = new Terms();
let statements = new Statements(tokens, terms);

export const rustParser: Parser = {
  async parse(source, _, earlier) {
    if (source.length > HUGE) await loadParser();
    try {
      return readSyntax(source, earlier);
    } catch (error) {
      if (!(error instanceof ParserNeeded)) throw error;
      await loadParser();
      return readSyntax(source, earlier);
    } finally {
      if (source.length > HUGE) releaseArrays();
    }
  },
  warmUp: loadParser,
  memo: answers,
};

function releaseArrays(): void {
  tokens = new Tokens();
  terms = new Terms();
  statements = new Statements(tokens, terms);
  // Left to itself, the collector lets several such files pile up.
  Bun.gc(true);
}

/** May throw ParserNeeded, until `loadParser` has finished. */
export function readSyntax(source: Uint8Array, earlier?: Syntax): Syntax {
  if (source.includes(0)) return skippedSyntax("not UTF-8 text");
  let nesting = lex(source, tokens) ? pairBalanced(tokens) : undefined;
  if (nesting === undefined) {
    lex(source, tokens, true);
    nesting = pairByIndentation(tokens);
  }
  if (saysItIsGenerated(tokens.source)) return skippedSyntax("generated");
  if (nesting > LIMITS.nesting) return skippedSyntax(`brackets nested deeper than ${LIMITS.nesting}`);
  const allows = new Allows(tokens);
  const { items, declarations, reexports, cfgs } = outlineOf(tokens, allows);
  terms.reset(tokens);
  statements.reset(allows);
  const units = items.map((item, index) => unitOf(item, nestedIn(items, index), allows.keeps(item.first)));
  if (tokens.count > 0) units.push(unitOf(wholeFile(), items, false));
  const words = terms.words.slice(0, terms.count);
  const kinds = terms.kinds.slice(0, terms.count);
  const syntax = {
    source,
    lines: tokens.lineCount,
    units,
    allows: allows.list(),
    declarations: { modules: declarations, reexports, cfgs, traitNames: traitNames() } satisfies Declarations,
    tokens: NO_TOKENS,
    skipped: undefined,
    words,
    details: terms.details.slice(0, terms.count),
    kinds,
    statements: statements.table.slice(0, statements.count * COLUMNS),
    vocabulary: vocabularyOf(units, words, kinds),
  };
  return withBags(syntax, docIn, earlier);
}

function traitNames(): string[] {
  const { hashes, kinds, count } = tokens;
  const [trait, as] = [Word.trait, Word.as];
  const names = new Set<string>();
  for (let at = 1; at < count; at++)
    if ((hashes[at - 1] === trait || hashes[at - 1] === as) && kinds[at] === Kind.Word) names.add(tokens.text(at));
  return [...names];
}

function nestedIn(items: Item[], index: number): Item[] {
  let end = index + 1;
  while (end < items.length && items[end].first < items[index].end) end++;
  return items.slice(index + 1, end);
}

/** What is left of it, once the items are taken out, is the stray unit. */
function wholeFile(): Item {
  const scope = { modules: [], owner: "", trait: "", within: "", cfgs: [] };
  const bounds = { lead: 0, first: 0, name: -1, result: -1, body: 0, end: tokens.count };
  return { kind: "stray", scope, visibility: "", isMethod: false, isTestCase: false, ...bounds };
}

/** Nested items are units of their own, so each term belongs to one unit. */
function unitOf(item: Item, nested: Item[], isAllowed: boolean): Unit {
  const isNamed = item.name >= 0;
  const word = isNamed ? tokens.hashes[item.name] : 0;
  const own: number[] = [];
  let at = item.name + 1;
  for (const inner of nested) {
    if (inner.first > at) own.push(at, inner.first);
    at = Math.max(at, inner.end);
  }
  own.push(at, item.end);
  const from = terms.count;
  const firstStatement = statements.count;
  for (let index = 0; index < own.length; index += 2) {
    terms.add(tokens, own[index], own[index + 1], word);
  }
  if (item.kind === "constant") terms.addForLoneString(tokens, item.body, item.end);
  const to = terms.count;
  if (item.kind === "function") statements.add(item.body, item.end, nested);
  const nameWords = isNamed ? partHashesOf(tokens.source, tokens.starts[item.name], tokens.ends[item.name]) : [];
  const bodyByte = tokens.starts[Math.min(item.body, item.end - 1)];
  const { modules, owner, trait, within, cfgs } = item.scope;
  const shape = hashRange(terms.words, from, to);
  return {
    from,
    to,
    startByte: tokens.starts[item.first],
    endByte: tokens.ends[item.end - 1],
    startLine: tokens.lines[item.first],
    endLine: tokens.endLine(item.end - 1),
    kind: item.kind,
    name: isNamed ? tokens.text(item.name) : "",
    scopes: modules,
    owner,
    contract: trait,
    within,
    visibility: item.visibility,
    conditions: cfgs,
    isMethod: item.isMethod,
    isTestCase: item.isTestCase,
    isAllowed,
    body: isNamed && item.body < own[1] ? terms.before[item.body] : from,
    firstStatement,
    endStatement: statements.count,
    shape,
    hash: mix(shape, hashRange(terms.details, from, to)),
    word,
    nameWords,
    docStartByte: item.lead > 0 ? tokens.ends[item.lead - 1] : 0,
    docEndByte: tokens.starts[item.first],
    resultByte: item.result >= 0 && item.result < item.body ? tokens.starts[item.result] : bodyByte,
    bodyByte,
  };
}
