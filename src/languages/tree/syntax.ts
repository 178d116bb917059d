// From a file's bytes to its units, for a language with a table. Source text never causes a failure: at worst the
// file is skipped, with a reason.

import { asBuffer } from "../../base/arrays.ts";
import { hashRange, hashText, mix } from "../../base/hash.ts";
import { withBags } from "../../code/fill-bags.ts";
import { type Syntax, skippedSyntax, type Unit } from "../../code/unit.ts";
import { partHashesOf } from "../common/name-parts.ts";
import { parserFor } from "../common/tree-sitter.ts";
import { vocabularyOf } from "../common/vocabulary.ts";
import type { Parser } from "../language.ts";
import { Allows } from "./allows.ts";
import type { FileFacts } from "./declarations.ts";
import { type Item, itemOf, MODULE_CODE, TOP } from "./item.ts";
import { Names } from "./names.ts";
import { firstOverloadOf, outlineOf } from "./outline.ts";
import { readTree } from "./read-tree.ts";
import { Reader, Refusal } from "./reader.ts";
import type { Range } from "./repair.ts";
import { Statements } from "./statements.ts";
import type { Table } from "./table.ts";
import { Terms } from "./terms.ts";
import { tokenTableOf } from "./tokens.ts";
import { NONE, ROOT, Tree } from "./tree.ts";

export interface TreeLanguage {
  table: Table;
  docIn(text: string): string;
  /** The path of the embedded grammar for an extension. */
  grammarFor(extension: string): string;
  /** The extension whose grammar is worth loading ahead of time. */
  usualExtension: string;
  /** Why the file is no work of a person or an agent, if its text shows that. */
  whyLeftOut(source: Buffer): string | undefined;
}

/** Further broken statements count as stray, wherever they stand. */
const MOST_PLACED = 200;

const tree = new Tree();
const names = new Names();

export function treeParser({ table, docIn, grammarFor, usualExtension, whyLeftOut }: TreeLanguage): Parser {
  const terms = new Terms(tree, names, table);
  const readers = new Map<string, Promise<Reader>>();
  const readerFor = (extension: string): Promise<Reader> => {
    const grammar = grammarFor(extension);
    const reader = readers.get(grammar) ?? parserFor(grammar).then((parser) => new Reader(parser, table));
    readers.set(grammar, reader);
    return reader;
  };
  return {
    async parse(source, extension, earlier) {
      const bytes = asBuffer(source);
      const reason = isBinary(bytes) ? "not UTF-8 text" : whyLeftOut(bytes);
      if (reason) return skippedSyntax(reason);
      const reader = await readerFor(extension);
      try {
        return withBags(syntaxOf(table, terms, readTree(reader, table.repair, bytes, tree)), docIn, earlier);
      } catch (error) {
        if (error instanceof Refusal) return skippedSyntax(error.message);
        throw error;
      }
    },
    warmUp: async () => void (await readerFor(usualExtension)),
  };
}

/** A string may hold the odd zero byte. UTF-16 and the video files that end in `.ts` are full of them. */
function isBinary(bytes: Buffer): boolean {
  return bytes.includes(0) && bytes.filter((byte) => byte === 0).length > bytes.length / 500;
}

function syntaxOf(table: Table, terms: Terms, broken: Range[]): Omit<Syntax, "bags"> {
  names.read(tree, table);
  terms.reset();
  const items = outlineOf(tree, table);
  const allows = new Allows(tree);
  const overloads: FileFacts["overloads"] = {};
  for (const item of items) {
    const from = firstOverloadOf(tree, table, item);
    if (from < item.from) overloads[tree.starts[item.first]] = [tree.starts[from], tree.endBefore(item.from)];
    if (item.name !== MODULE_CODE) allows.cover(from, item.to, item.first);
  }
  allows.coverHolders(items);
  const statements = new Statements(tree, terms, table, allows);
  const rest = itemOf(tree, ROOT, TOP, { kind: "stray", name: "", body: ROOT + 1, first: ROOT + 1 });
  const brokenIn = Map.groupBy(broken, (range, at) => (at < MOST_PLACED && functionAround(items, range)) || rest);
  const units = (tree.count > ROOT + 1 || broken.length > 0 ? [...items, rest] : []).map((item, at) => {
    const [from, firstStatement] = [terms.count, statements.count];
    terms.add(item, directlyIn(item, items, item === rest ? 0 : at + 1));
    if (item.kind === "function") statements.add(item);
    for (const range of brokenIn.get(item) ?? []) terms.addBroken(range);
    const rows = { firstStatement, endStatement: statements.count };
    const unit = unitOf(item, terms, from, rows, allows.keeps(item.from, item.to));
    return Object.assign(unit, item.docstring === NONE && docOfOverloads(item, table));
  });
  const decorated = items
    .filter(({ from, first }) => tree.starts[from] < tree.starts[first])
    .map(({ from, first }) => [tree.starts[first], tree.starts[from]]);
  const words = terms.words.slice(0, terms.count);
  const kinds = terms.kinds.slice(0, terms.count);
  return {
    source: tree.source,
    lines: tree.lineCount,
    units,
    allows: allows.list,
    declarations: {
      ...table.declarationsOf(tree),
      names: names.ofFile.map((node) => tree.text(node)),
      broken,
      decorated: Object.fromEntries(decorated),
      overloads,
    } satisfies FileFacts,
    tokens: tokenTableOf(tree, names, table),
    skipped: undefined,
    words,
    details: terms.details.slice(0, terms.count),
    kinds,
    statements: new Int32Array(statements.table),
    vocabulary: vocabularyOf(units, words, kinds),
  };
}

/** With overloads, the doc comment stands above the first. */
function docOfOverloads(item: Item, table: Table): Pick<Unit, "docStartByte" | "docEndByte"> | undefined {
  const first = firstOverloadOf(tree, table, item);
  if (first === item.from) return undefined;
  const [docStartByte, docEndByte] = [tree.endBefore(first), tree.starts[first]];
  return tree.source.toString("latin1", docStartByte, docEndByte).trim() === ""
    ? undefined
    : { docStartByte, docEndByte };
}

function functionAround(items: Item[], [start]: Range): Item | undefined {
  const inner = items.findLast(({ first, to }) => tree.starts[first] < start && start < tree.ends[to - 1]);
  return inner?.kind === "function" ? inner : undefined;
}

/** Nested items are units of their own, so each term belongs to one unit. `start` is the first of `items` that may be inside. */
function directlyIn(outer: Item, items: Item[], start: number): Item[] {
  const nested: Item[] = [];
  for (let at = start, end = 0; at < items.length && items[at].from < outer.to; at++) {
    if (items[at].from < end) continue;
    nested.push(items[at]);
    end = items[at].to;
  }
  return nested;
}

/** Its terms, from `from` on, are the last that were added. */
function unitOf(
  item: Item,
  terms: Terms,
  from: number,
  rows: Pick<Unit, "firstStatement" | "endStatement">,
  isAllowed: boolean,
): Unit {
  const { starts, ends, source } = tree;
  const to = terms.count;
  const isStray = item.kind === "stray";
  const startByte = isStray ? 0 : starts[item.first];
  // Brackets that were closed for the writer may stand past the end.
  const endByte = isStray ? source.length : Math.min(ends[item.to - 1], source.length);
  const bodyByte = isStray ? 0 : starts[item.bodyMark];
  const isNamed = !isStray && item.name !== MODULE_CODE;
  const name = Buffer.from(isNamed ? item.name : "");
  const shape = hashRange(terms.words, from, to);
  return {
    from,
    to,
    startByte,
    endByte,
    startLine: tree.lineAt(startByte),
    endLine: tree.lineAt(endByte - 1),
    kind: item.kind,
    name: item.name,
    scopes: item.scopes,
    owner: item.owner,
    contract: item.contract,
    within: item.within,
    visibility: item.visibility,
    conditions: item.conditions,
    isMethod: item.isMethod,
    isTestCase: item.isTestCase,
    isAllowed,
    body: Math.max(from, Math.min(to, terms.before[item.body])),
    firstStatement: rows.firstStatement,
    endStatement: rows.endStatement,
    shape,
    hash: mix(shape, hashRange(terms.details, from, to)),
    word: isStray ? 0 : hashText(item.name),
    nameWords: partHashesOf(name, 0, name.length),
    docStartByte: item.docstring !== NONE ? starts[item.docstring] : isNamed ? tree.endBefore(item.from) : startByte,
    docEndByte: item.docstring !== NONE ? ends[item.docstring] : isNamed ? starts[item.from] : startByte,
    resultByte: item.result === NONE ? bodyByte : starts[item.result],
    bodyByte,
  };
}
