// Finds a file's items, wherever they stand: in modules, impls, function bodies and macro calls.

import { hashText } from "../../base/hash.ts";
import type { UnitKind } from "../../code/unit.ts";
import type { Allows } from "./allows.ts";
import { type Attributes, filesOf, readAttributes, stringAt } from "./attributes.ts";
import type { ModuleDeclaration, Reexport } from "./declarations.ts";
import { headerOf } from "./header.ts";
import { Word } from "./keywords.ts";
import type { Header } from "./parser.ts";
import { insideEnd, pieceEnd } from "./pieces.ts";
import { Quota } from "./quota.ts";
import { asVisibility } from "./shown.ts";
import { isOpener, Kind, type Tokens } from "./tokens.ts";

/** What an item inherits from the items around it. */
interface Scope {
  modules: string[];
  owner: string;
  trait: string;
  within: string;
  cfgs: string[];
}

/** A unit, by token positions. */
export interface Item {
  kind: UnitKind;
  scope: Scope;
  visibility: string;
  isMethod: boolean;
  isTestCase: boolean;
  /** The first of its attributes; else the same as `first`. */
  lead: number;
  first: number;
  name: number;
  /** The token after a function's parameters; else -1. */
  result: number;
  body: number;
  end: number;
}

export interface Outline {
  /** In source order, outer before inner. */
  items: Item[];
  declarations: ModuleDeclaration[];
  reexports: Reexport[];
  cfgs: string[];
}

interface Walk {
  tokens: Tokens;
  allows: Allows;
  quota: Quota;
  outline: Outline;
  /** The keywords that begin items, in order, and how many of them are behind us. */
  keywords: number[];
  passed: number;
}

const INCLUDE = hashText("include");
/** A branch of cfg_if! knows of this many before it. */
const MOST_FAILED = 12;

const UNIT_KINDS: Record<string, UnitKind | undefined> = {
  function_item: "function",
  const_item: "constant",
  static_item: "constant",
  struct_item: "type",
  enum_item: "type",
  union_item: "type",
  type_item: "type",
  macro_definition: "macro",
};

export function outlineOf(tokens: Tokens, allows: Allows): Outline {
  const outline: Outline = { items: [], declarations: [], reexports: [], cfgs: readAttributes(tokens, 0).innerCfgs };
  const scope: Scope = { modules: [], owner: "", trait: "", within: "", cfgs: [] };
  visitPieces(
    { tokens, allows, quota: new Quota(), outline, keywords: itemKeywords(tokens), passed: 0 },
    0,
    tokens.count,
    scope,
  );
  return outline;
}

function itemKeywords(tokens: Tokens): number[] {
  const { kinds, hashes, count } = tokens;
  const { fn, struct, enum: enumeration, union, trait, mod, type, impl, macro_rules, use, pub } = Word;
  const { const: constant, static: global } = Word;
  const found: number[] = [];
  for (let at = 0; at < count; at++) {
    if (kinds[at] !== Kind.Word) continue;
    const word = hashes[at];
    let begins = false;
    if (word === fn || word === struct || word === enumeration || word === trait || word === mod || word === type) {
      begins = kinds[at + 1] === Kind.Word;
    } else if (word === constant || word === global)
      begins = kinds[at + 2] === Kind.Colon || kinds[at + 3] === Kind.Colon;
    else if (word === union) begins = kinds[at + 1] === Kind.Word && kinds[at + 2] === Kind.OpenBrace;
    else if (word === use) begins = at > 0 && (hashes[at - 1] === pub || kinds[at - 1] === Kind.CloseParen);
    else if (word === INCLUDE) begins = isInclusion(tokens, at);
    else begins = word === impl || word === macro_rules;
    if (begins) found.push(at);
  }
  return found;
}

function isInclusion(tokens: Tokens, at: number): boolean {
  return tokens.isWord(at, INCLUDE) && tokens.kinds[at + 1] === Kind.Bang && tokens.kinds[at + 3] === Kind.Text;
}

/** Whether an item begins between the two tokens. Asked in source order. */
function holdsItem(walk: Walk, from: number, to: number): boolean {
  while (walk.keywords[walk.passed] < from) walk.passed++;
  return walk.keywords[walk.passed] < to;
}

function visitPieces(walk: Walk, from: number, to: number, outer: Scope): void {
  const { tokens } = walk;
  let scope = outer;
  for (let at = from; holdsItem(walk, at, to) && !walk.quota.isUsedUp; ) {
    const attributes = readAttributes(tokens, at);
    if (attributes.innerCfgs.length > 0) {
      scope = { ...scope, cfgs: [...scope.cfgs, ...attributes.innerCfgs] };
      walk.quota.countText(scope.cfgs);
    }
    const end = pieceEnd(tokens, attributes.end, to, false);
    if (holdsItem(walk, attributes.end, end)) visitPiece(walk, attributes, end, scope);
    at = Math.max(end, at + 1);
  }
}

function visitPiece(walk: Walk, attributes: Attributes, end: number, outer: Scope): void {
  const { tokens } = walk;
  const scope: Scope = attributes.cfgs.length === 0 ? outer : { ...outer, cfgs: [...outer.cfgs, ...attributes.cfgs] };
  walk.quota.countText(scope.cfgs);
  if (tokens.isWord(attributes.end, Word.if) && tokens.kinds[attributes.end + 1] === Kind.Hash) {
    visitBranches(walk, attributes.end, end, scope);
    return;
  }
  const call = tokens.kinds[attributes.end + 1] === Kind.PathSeparator ? attributes.end + 2 : attributes.end;
  if (isInclusion(tokens, call) && scope.within === "") {
    const { modules, cfgs } = scope;
    const path = stringAt(tokens, call + 3);
    walk.quota.countImport(modules, [path]);
    walk.outline.declarations.push({
      name: "",
      modules,
      isInline: false,
      isIncluded: true,
      path,
      visibility: "",
      cfgs,
    });
    return;
  }
  const { words, positions } = headerOf(tokens, attributes.end, end);
  let inner: Scope | undefined = scope;
  for (const header of walk.quota.headersIn(words)) inner = record(walk, header, positions, attributes, scope);
  for (let at = attributes.end; inner && at < end; at = tokens.lasts[at] + 1) {
    if (isOpener(tokens.kinds[at])) visitPieces(walk, at + 1, insideEnd(tokens, at), inner);
  }
}

/** The `if #[cfg(…)] { … } else …` of cfg_if!. */
function visitBranches(walk: Walk, from: number, to: number, scope: Scope): void {
  const { tokens } = walk;
  let failed = scope.cfgs;
  let own: string[] = [];
  for (let at = from; at < to && !walk.quota.isUsedUp; at = tokens.lasts[at] + 1) {
    if (tokens.kinds[at] === Kind.Hash) own = readAttributes(tokens, at).cfgs;
    if (tokens.kinds[at] !== Kind.OpenBrace) continue;
    visitPieces(walk, at + 1, insideEnd(tokens, at), { ...scope, cfgs: [...failed, ...own] });
    if (failed.length < MOST_FAILED) failed = [...failed, ...own.map((cfg) => `not(${cfg})`)];
    own = [];
    walk.quota.countText(failed);
  }
}

/** Notes the item, and returns the scope of what is inside it; nothing for a macro's rules, which hold no items. */
function record(
  walk: Walk,
  header: Header,
  positions: number[],
  attributes: Attributes,
  scope: Scope,
): Scope | undefined {
  const { tokens, outline } = walk;
  const text = (position: number): string => (position < 0 ? "" : tokens.text(positions[position]));
  const first = positions[header.first];
  const visibility = attributes.exportsMacro ? "pub" : visibilityAt(tokens, first);
  const name = text(header.name);
  const { modules, cfgs } = scope;
  walk.quota.countText(modules, [scope.owner, scope.trait, scope.within]);
  if (header.type === "impl_item") return { ...scope, owner: text(header.owner), trait: text(header.trait) };
  if (header.type === "trait_item") return { ...scope, owner: name, trait: name };
  if (header.type === "mod_item") {
    const allowedAt = walk.allows.keeps(first) ? tokens.lines[first] : undefined;
    const isInline = header.body >= 0;
    for (const { path, cfgs: own } of filesOf(attributes, isInline))
      outline.declarations.push({ name, modules, isInline, path, visibility, cfgs: [...cfgs, ...own], allowedAt });
    return { ...scope, modules: [...modules, name] };
  }
  for (const { target: parts, alias } of header.imports) {
    const target = parts.map(text).filter((part, index) => part !== "::" && (index === 0 || part !== "self"));
    walk.quota.countImport(modules, target, cfgs, [visibility]);
    if (walk.quota.isUsedUp) break;
    outline.reexports.push({ modules, target, name: text(alias) || (target.at(-1) ?? ""), visibility, cfgs });
  }
  const kind = UNIT_KINDS[header.type];
  const isAssociatedType = header.type === "type_item" && scope.owner !== "";
  // A broken `use` is parsed with its brackets, so what is inside them can be met twice.
  const isMet = first <= (outline.items.at(-1)?.first ?? -1);
  if (!kind || !name || isAssociatedType || isMet) return scope;
  outline.items.push({
    kind,
    scope,
    visibility,
    isMethod: header.parameters >= 0 && takesSelf(tokens, positions[header.parameters]),
    isTestCase: attributes.isTestCase,
    lead: first === attributes.end ? attributes.start : first,
    first,
    name: positions[header.name],
    result: header.parameters >= 0 ? tokens.lasts[positions[header.parameters]] + 1 : -1,
    body: header.body >= 0 ? positions[header.body] : positions[header.name] + 1,
    end: positions[header.last] + 1,
  });
  return kind === "macro" ? undefined : { ...scope, owner: "", trait: "", within: name };
}

function visibilityAt(tokens: Tokens, at: number): string {
  if (!tokens.isWord(at, Word.pub)) return "";
  if (tokens.kinds[at + 1] !== Kind.OpenParen) return "pub";
  const space = tokens.isWord(at + 2, Word.in) ? " " : "";
  return asVisibility(`pub(${tokens.text(at + 2)}${space}${tokens.joined(at + 3, tokens.lasts[at + 1])})`);
}

function takesSelf(tokens: Tokens, opener: number): boolean {
  let at = opener + 1;
  while (tokens.kinds[at] === Kind.Ampersand || tokens.kinds[at] === Kind.Lifetime || tokens.isWord(at, Word.mut)) at++;
  return tokens.isWord(at, Word.self);
}
