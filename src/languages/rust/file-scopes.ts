// The names that a file declares and imports, scope by scope. It is read only when a proof needs it.

import { BOUNDS } from "../../../config/bounds.ts";
import { addTo } from "../../base/arrays.ts";
import { hashText } from "../../base/hash.ts";
import type { Syntax } from "../../code/unit.ts";
import { pairBalanced, pairByIndentation } from "./brackets.ts";
import { Word } from "./keywords.ts";
import { lex } from "./lexer.ts";
import { insideEnd, pieceEnd } from "./pieces.ts";
import { isOpener, Kind, Tokens } from "./tokens.ts";

/** A name in a scope. A glob is named `*`, and a macro's name ends in `!`. */
export interface Entry {
  /** The keyword that declares it. */
  kind: string;
  visibility: string;
  /** The first byte of its keyword. */
  byte: number;
  /** Of a `use` or an `extern crate`, as written. */
  target: string[];
  /** The variants of an enum, or the functions of a trait. */
  members: string[];
}

/** The file, an inline module, or a block that declares something. */
export interface Scope {
  startByte: number;
  endByte: number;
  entries: Map<string, Entry[]>;
  /** A macro is called among its items, and may declare any name. */
  hasMacroCall: boolean;
}

/** An `impl` or a trait. */
export interface Implementation {
  startByte: number;
  endByte: number;
  /** Its tokens up to the brace. */
  header: string[];
}

export interface FileScopes {
  /** By the names of the inline modules that lead to each, joined with `::`. */
  modules: Map<string, Scope>;
  /** Outer before inner. */
  blocks: Scope[];
  implementations: Implementation[];
}

const DECLARING = new Map(
  (["fn", "const", "static", "struct", "enum", "union", "type", "trait", "mod"] as const).map((word) => [
    Word[word],
    word,
  ]),
);
const EXTERN = hashText("extern");
const known = new WeakMap<Syntax, FileScopes>();
const tokens = new Tokens();

export function scopesOf(syntax: Syntax): FileScopes {
  let found = known.get(syntax);
  if (!found) {
    // A huge file is not read. Like a macro, it may then declare any name.
    const isHuge = syntax.source.length > BOUNDS.provedFileBytes;
    lex(isHuge ? new Uint8Array() : syntax.source, tokens);
    if (pairBalanced(tokens) === undefined) pairByIndentation(tokens);
    const top = { ...newScope(0, syntax.source.length), hasMacroCall: isHuge };
    found = { modules: new Map([["", top]]), blocks: [], implementations: [] };
    readItems(found, 0, tokens.count, () => top, []);
    found.blocks.sort((a, b) => a.startByte - b.startByte);
    known.set(syntax, found);
  }
  return found;
}

function newScope(startByte: number, endByte: number): Scope {
  return { startByte, endByte, entries: new Map(), hasMacroCall: false };
}

/** `scope` is undefined among the members of an `impl`, and `modules` inside a function. */
function readItems(
  file: FileScopes,
  from: number,
  to: number,
  scope: (() => Scope) | undefined,
  modules?: string[],
): void {
  const { kinds, hashes, lasts } = tokens;
  let visibility = "";
  const declare = (name: string, kind: string, at: number, more: Partial<Entry> = {}): void => {
    if (scope)
      addTo(scope().entries, name, { kind, visibility, byte: tokens.starts[at], target: [], members: [], ...more });
  };
  for (let at = from; at < to; at = lasts[at] + 1) {
    if (kinds[at] === Kind.Semicolon || kinds[at] === Kind.OpenBrace) visibility = "";
    if (isOpener(kinds[at])) {
      const isCall = modules !== undefined && kinds[at - 1] === Kind.Bang && kinds[at - 2] === Kind.Word;
      if (isCall && scope) scope().hasMacroCall = true;
      if (isCall) readCall(file, at, scope, modules);
      else if (lasts[at] > at + 3) readBlock(file, at);
    }
    if (kinds[at] !== Kind.Word) continue;
    const keyword = DECLARING.get(hashes[at]);
    if (hashes[at] === Word.pub) {
      const isRestricted = kinds[at + 1] === Kind.OpenParen;
      visibility = isRestricted
        ? textsOf(at, lasts[at + 1] + 1)
            .join("")
            .replace("(in", "(in ")
        : "pub";
    } else if (hashes[at] === Word.use && kinds[at + 1] !== Kind.Less) {
      const end = pieceEnd(tokens, at, to, false);
      for (const [name, target] of importsIn(at + 1, end, [])) declare(name, "use", at, { target });
    } else if (hashes[at] === Word.macro_rules && kinds[at + 1] === Kind.Bang) {
      declare(`${tokens.text(at + 2)}!`, "macro_rules", at);
      at += 3;
    } else if (hashes[at] === Word.impl && beginsItem(at, from)) at = readImplementation(file, at, to);
    else if (modules && kinds[at + 1] === Kind.Word && hashes[at] === EXTERN && tokens.text(at + 1) === "crate") {
      const alias = tokens.isWord(at + 3, Word.as) ? at + 4 : at + 2;
      declare(tokens.text(alias), "use", at, { target: ["", tokens.text(at + 2)] });
    } else if (keyword && kinds[at + 1] === Kind.Word && kinds[at - 1] !== Kind.Star) {
      const name = tokens.isWord(at + 1, Word.mut) || tokens.isWord(at + 1, Word.ref) ? at + 2 : at + 1;
      if ((keyword === "const" || keyword === "static") && kinds[name + 1] !== Kind.Colon) continue;
      const brace = keyword === "enum" || keyword === "trait" || keyword === "mod" ? braceAfter(at, to) : to;
      declare(tokens.text(name), keyword, at, {
        members: brace < to && keyword !== "mod" ? membersIn(brace, keyword) : [],
      });
      if (brace === to || keyword === "enum") continue;
      if (keyword === "trait") readImplementation(file, at, to);
      else if (modules) readModule(file, brace, [...modules, tokens.text(name)]);
      else continue;
      [at, visibility] = [brace, ""];
    }
  }
}

function beginsItem(at: number, first: number): boolean {
  return at === first || [";", "}", "]", "unsafe"].includes(tokens.text(at - 1));
}

/** What `lazy_static!` or `cfg_if!` declares belongs to the module around it. */
function readCall(file: FileScopes, opener: number, scope: (() => Scope) | undefined, modules: string[]): void {
  const end = insideEnd(tokens, opener);
  if (!tokens.isWord(opener + 1, Word.if)) readItems(file, opener + 1, end, scope, modules);
  else {
    for (let at = opener + 1; at < end; at = tokens.lasts[at] + 1)
      if (tokens.kinds[at] === Kind.OpenBrace) readCall(file, at, scope, modules);
  }
}

function readModule(file: FileScopes, brace: number, modules: string[]): void {
  const scope =
    file.modules.get(modules.join("::")) ?? newScope(tokens.starts[brace], tokens.ends[tokens.lasts[brace]]);
  file.modules.set(modules.join("::"), scope);
  readItems(file, brace + 1, insideEnd(tokens, brace), () => scope, modules);
}

function readBlock(file: FileScopes, opener: number): void {
  let scope: Scope | undefined;
  readItems(file, opener + 1, insideEnd(tokens, opener), () => {
    if (scope) return scope;
    scope = newScope(tokens.starts[opener], tokens.ends[tokens.lasts[opener]]);
    file.blocks.push(scope);
    return scope;
  });
}

/** Returns its brace. */
function readImplementation(file: FileScopes, at: number, to: number): number {
  const brace = braceAfter(at, to);
  if (brace === to) return at;
  const endByte = tokens.ends[tokens.lasts[brace]];
  file.implementations.push({ startByte: tokens.starts[at], endByte, header: textsOf(at, brace) });
  readItems(file, brace + 1, insideEnd(tokens, brace), undefined);
  return brace;
}

/** `to` if the item ends without one. */
function braceAfter(from: number, to: number): number {
  for (let at = from; at < to && tokens.kinds[at] !== Kind.Semicolon; at = tokens.lasts[at] + 1)
    if (tokens.kinds[at] === Kind.OpenBrace) return at;
  return to;
}

function membersIn(brace: number, keyword: string): string[] {
  const members: string[] = [];
  for (let at = brace + 1; at < tokens.lasts[brace]; at = tokens.lasts[at] + 1) {
    if (tokens.kinds[at] === Kind.Word && (keyword === "enum" || tokens.isWord(at - 1, Word.fn)))
      members.push(tokens.text(at));
  }
  return members;
}

/** Each name that a tree of imports brings in, with its path. A path that begins with `::` has an empty first part. */
function importsIn(from: number, to: number, prefix: string[]): [string, string[]][] {
  const { kinds, lasts } = tokens;
  const found: [string, string[]][] = [];
  let path = [...prefix];
  let name: string | undefined;
  for (let at = from; at <= to; at = lasts[at] + 1) {
    if (at === to || kinds[at] === Kind.Comma || kinds[at] === Kind.Semicolon) {
      if (name !== undefined) found.push([name, path]);
      if (at === to) break;
      [path, name] = [[...prefix], undefined];
    } else if (kinds[at] === Kind.OpenBrace) {
      found.push(...importsIn(at + 1, insideEnd(tokens, at), path));
      name = undefined;
    } else if (tokens.isWord(at, Word.as)) name = tokens.text(++at);
    else if (kinds[at] === Kind.Star) name = "*";
    else if (kinds[at] === Kind.Word) {
      if (!tokens.isWord(at, Word.self) || path.length === 0) path.push(tokens.text(at));
      name = path.at(-1);
    } else if (path.length === 0) path.push("");
  }
  return found;
}

function textsOf(from: number, to: number): string[] {
  return Array.from({ length: to - from }, (_, offset) => tokens.text(from + offset));
}
