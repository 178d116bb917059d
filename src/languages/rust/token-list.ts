// Every token of a stretch of code with its role, for comparing two places to the letter. A path is one token.

import type { Span, Syntax, Unit } from "../../code/unit.ts";
import type { Role, TokenList } from "../language.ts";
import { pairBalanced, pairByIndentation } from "./brackets.ts";
import { decoded, isTrailing, withoutLineEnds } from "./formatting.ts";
import { lex } from "./lexer.ts";
import { AFTER_FIELDS, capturesIn, FORMAT_POSITIONS } from "./macro-calls.ts";
import { insideEnd, isList } from "./pieces.ts";
import { recentListOf } from "./recent-lists.ts";
import { isOpener, Kind, Tokens } from "./tokens.ts";
import { KEYWORDS, Variables } from "./variables.ts";

/** Tokens without their positions. */
export type Words = Pick<TokenList, "keys" | "roles">;

/** Attributes that leave what code does as it is. */
export const HARMLESS_ATTRIBUTE: RegExp =
  /^(cfg_attr\((\w+(\(.*?\)|="[^"]*")?),(?=\w+(\([^()]*\))?\)$))?(doc|allow|expect|warn|deny|forbid|inline|cold|must_use|rustfmt|clippy)\b/;
const JUMPS = ["return", "break", "continue"];
const NO_CALL = { format: -1, named: [] };
const tokens = new Tokens();

/** What the brackets around a token make of it. */
interface Context {
  /** In a macro that may read the names of variables. */
  isSpelled: boolean;
  /** Directly among the fields of a struct, or the variants of an enum. */
  holds?: "fields" | "variants";
  /** Directly among a macro's arguments: the token of its format string, and the names of its named arguments. */
  call?: { format: number; named: string[] };
}

export function tokenListOf(syntax: Syntax, unit: Unit, span: Span): TokenList {
  return span === unit ? recentListOf(unit, () => readList(syntax, unit, span)) : readList(syntax, unit, span);
}

function readList({ source }: Syntax, unit: Unit, span: Span): TokenList {
  lex(source.subarray(unit.startByte, unit.endByte), tokens);
  if (pairBalanced(tokens) === undefined) pairByIndentation(tokens);
  const reader = new Reader(unit, span);
  reader.read(0, tokens.count, { isSpelled: false });
  return reader.list;
}

class Reader {
  readonly list: TokenList = { keys: [], roles: [], starts: [], ends: [] };
  /** One character for each byte, so that no two literals are decoded to one key. */
  private readonly texts: string[] = new Array(tokens.count).fill("");
  private readonly variables: Variables;
  private isNamed = false;

  constructor(
    private readonly unit: Unit,
    private readonly span: Span,
  ) {
    const all = tokens.source.toString("latin1");
    const { kinds, starts, ends, lasts, count } = tokens;
    const [from, to] = [span.startByte - unit.startByte, span.endByte - unit.startByte];
    for (let at = 0; at < count; at++) {
      this.texts[at] = all.slice(starts[at], ends[at]);
      const last = lasts[at];
      // Nothing in a block elsewhere in the function bears on the span. A pattern follows its type's name.
      if (kinds[at] === Kind.OpenBrace && (ends[last] <= from || starts[at] >= to) && !tokens.isCapitalised(at - 1))
        at = Math.max(at, last - 1);
    }
    this.variables = new Variables(tokens, this.texts);
  }

  read(from: number, to: number, context: Context): void {
    const { texts, unit, span } = this;
    const { kinds, lasts, starts, ends } = tokens;
    for (let at = from; at < to && unit.startByte + starts[at] < span.endByte; at = lasts[at] + 1) {
      const kind = kinds[at];
      if (unit.startByte + ends[lasts[at]] <= span.startByte) continue;
      if (isOpener(kind)) this.readGroup(at, context);
      else if (kind === Kind.Word) at = this.readWord(at, context);
      else if (kind === Kind.Text) this.readString(at, context);
      else if (kind === Kind.Number) this.add(texts[at].replaceAll("_", ""), "literal", at);
      else if (kind === Kind.Lifetime) this.add(texts[at], /^'(static|_)$/.test(texts[at]) ? "other" : "variable", at);
      else if (kind === Kind.Hash && tokens.afterAttribute(at) > at) at = this.readAttribute(at);
      else if (kind === Kind.Semicolon) this.add(";", "mark", at);
      else if (kind !== Kind.Comma) this.add(texts[at], "other", at);
      else if (!isTrailing(tokens, texts, at, from, to)) this.add(",", "mark", at);
    }
  }

  private readGroup(opener: number, outer: Context): void {
    const { texts } = this;
    const end = insideEnd(tokens, opener);
    const context = this.contextIn(opener, end, outer.isSpelled);
    const inner = this.endOfBareBody(opener, end);
    if (inner !== undefined) {
      this.read(opener + 1, inner, context);
      return;
    }
    this.add(texts[opener], "mark", opener);
    let from = opener + 1;
    // Whether an arm ends in a comma depends on its braces, so here each does.
    for (const next of this.variables.armEnds.get(opener) ?? []) {
      const last = texts[next - 1] === "," ? next - 2 : next - 1;
      this.read(from, last + 1, { isSpelled: context.isSpelled });
      if (this.unit.startByte + tokens.ends[last] < this.span.endByte && this.list.keys.length > 0)
        this.addAt(",", "mark", tokens.ends[last], tokens.ends[last]);
      from = next;
    }
    this.read(from, end, context);
    if (end === tokens.lasts[opener]) this.add(texts[end], "mark", end);
  }

  /** Around the one expression of a match arm or a closure, braces come and go with the length of the line. */
  private endOfBareBody(opener: number, end: number): number | undefined {
    const { texts } = this;
    if (texts[opener] !== "{" || end === opener + 1 || texts[end + 1] === "." || texts[end + 1] === "?")
      return undefined;
    const endsClosure = this.variables.closureHeads.has(opener - 1) && /^[,;)\]}]$/.test(texts[end + 1]);
    if (texts[opener - 1] !== "=>" && !endsClosure) return undefined;
    let at = opener + 1;
    while (at < end && texts[at] !== ";") at = tokens.lasts[at] + 1;
    return at >= end ? end : at === end - 1 && JUMPS.includes(texts[opener + 1]) ? at : undefined;
  }

  private contextIn(opener: number, end: number, isSpelled: boolean): Context {
    const { texts, unit } = this;
    const isName = (at: number): boolean => tokens.kinds[at] === Kind.Word && !KEYWORDS.has(texts[at]);
    if (texts[opener - 1] === "!" && isName(opener - 2)) return this.contextOfCall(opener, end, isSpelled);
    if (texts[opener] !== "{") return { isSpelled };
    if (unit.kind === "type" && unit.startByte + tokens.starts[opener] === unit.bodyByte)
      return { isSpelled, holds: texts.lastIndexOf("enum", opener) >= 0 ? "variants" : "fields" };
    if (!isName(opener - 1) && texts[opener - 1] !== ">") return { isSpelled };
    const isStruct = isList(tokens, opener) || texts[opener + 2] === ":" || /^[A-Z]\w*[a-z]/.test(texts[opener - 1]);
    return isStruct && texts[end + 1] !== "else" ? { isSpelled, holds: "fields" } : { isSpelled };
  }

  private contextOfCall(opener: number, end: number, isSpelled: boolean): Context {
    const { texts } = this;
    const position = FORMAT_POSITIONS.get(texts[opener - 2]);
    if (position === undefined) return { isSpelled: true, call: NO_CALL };
    const firsts = [opener + 1];
    for (let at = opener + 1; at < end; at = tokens.lasts[at] + 1) if (texts[at] === ",") firsts.push(at + 1);
    const isString = (at: number): boolean =>
      tokens.kinds[at] === Kind.Text && (at + 1 === end || texts[at + 1] === ",");
    const format = (position === AFTER_FIELDS ? firsts.find(isString) : firsts[position]) ?? -1;
    // A comma among generic arguments can make the count go wrong, and then nothing is taken for granted.
    const isMiscounted = position > 0 && format >= 0 && format < end && !isString(format);
    if (isMiscounted || (position === AFTER_FIELDS && format !== opener + 1)) return { isSpelled: true, call: NO_CALL };
    const named = firsts.filter((at) => format >= 0 && at > format && texts[at + 1] === "=").map((at) => texts[at]);
    return { isSpelled, call: { format, named } };
  }

  /** Returns the last token that it took. */
  private readWord(at: number, context: Context): number {
    const { texts, unit } = this;
    const [before, text, after] = [texts[at - 1], texts[at], texts[at + 1]];
    if (text === "pub") return after === "(" && /^(crate|super|self|in)$/.test(texts[at + 2]) ? at + 1 : at;
    let role: Role | undefined;
    if (unit.kind === "macro" && before === "$" && text !== "crate") role = "variable";
    else if (KEYWORDS.has(text) || (text === "self" && after !== "::" && unit.owner === "")) role = "other";
    else if (text === "true" || text === "false") role = "literal";
    else if (!this.isNamed && unit.startByte + tokens.starts[at] < unit.bodyByte && decoded(text) === unit.name)
      [role, this.isNamed] = ["own", true];
    else if (before === "." || (before === "::" && texts[at - 2] === ">")) role = "member";
    else if (after === "=" && context.call?.named.includes(text)) role = "member";
    else if (context.holds && this.beginsEntry(at)) {
      if (after === ":" || context.holds === "variants") role = "member";
      else if (after === "," || after === "}") {
        this.addAt(text, "member", tokens.starts[at], tokens.starts[at]);
        this.addAt(":", "other", tokens.starts[at], tokens.starts[at]);
      }
    }
    if (role === undefined || (role === "member" && before !== "." && context.isSpelled))
      return this.readPath(at, context);
    this.add(text, role, at);
    return at;
  }

  private beginsEntry(at: number): boolean {
    let before = at - 1;
    while (this.texts[before] === "ref" || this.texts[before] === "mut") before--;
    return (
      ["{", ",", "]", "pub"].includes(this.texts[before]) || (this.unit.kind === "type" && this.texts[before] === ")")
    );
  }

  private readPath(at: number, { isSpelled }: Context): number {
    const { texts, unit } = this;
    let last = at;
    const bound = unit.kind === "macro" ? undefined : this.variables.kindOf(texts[at], at);
    const isParameterType = bound === "variable" && tokens.isCapitalised(at);
    while (texts[last + 1] === "::" && tokens.kinds[last + 2] === Kind.Word) last += 2;
    const isMacro = texts[last + 1] === "!" && isOpener(tokens.kinds[last + 2]);
    if (isParameterType || (bound === "variable" && last === at && !isMacro && texts[at + 1] !== "::")) {
      this.addVariable(texts[at], tokens.starts[at], tokens.ends[at], isSpelled);
      if (last > at) this.add(texts.slice(at + 1, last + 1).join(""), "member", at + 1, last);
      return last;
    }
    if (isMacro) last++;
    const key = decoded(last === at ? texts[at] : texts.slice(at, last + 1).join(""));
    const isOwn =
      this.span === unit && unit.owner === "" && key === (unit.kind === "macro" ? `${unit.name}!` : unit.name);
    // The names in a macro's rules are looked up where it is used, so they are the same if they are spelled the same.
    const isLookedUp = unit.kind === "macro" ? texts[at - 1] === "$" : bound !== "item";
    this.add(key, isOwn && bound === undefined ? "own" : isLookedUp ? "free" : "member", at, last);
    return last;
  }

  private readString(at: number, { call, isSpelled }: Context): void {
    const text = this.texts[at];
    const start = tokens.starts[at];
    const isRaw = /^\w?r/.test(text);
    const isFormat = this.unit.kind !== "macro" && (call?.format === at || call === NO_CALL);
    let done = 0;
    const addUpTo = (end: number): void =>
      this.addAt(withoutLineEnds(text.slice(done, end), isRaw), "literal", start + done, start + end);
    for (const { from, to } of isFormat ? capturesIn(text) : []) {
      const name = text.slice(from, to);
      if (call?.named.includes(name)) continue;
      addUpTo(from);
      if (this.variables.kindOf(name, at) === "variable") this.addVariable(name, start + from, start + to, isSpelled);
      else this.addAt(decoded(name), "free", start + from, start + to);
      done = to;
    }
    addUpTo(text.length);
  }

  /** Returns the bracket that opens it. */
  private readAttribute(at: number): number {
    const end = tokens.afterAttribute(at);
    const bracket = this.texts.indexOf("[", at);
    if (!HARMLESS_ATTRIBUTE.test(this.texts.slice(bracket + 1, end - 1).join(""))) {
      const parts = this.texts.slice(at, end).filter((text, index, all) => text !== "," || all[index + 1] !== ")");
      this.add(parts.join(" "), "other", at, end - 1);
    }
    return bracket;
  }

  private addVariable(name: string, start: number, end: number, isSpelled: boolean): void {
    if (isSpelled) this.addAt(name, "member", start, start);
    this.addAt(name, "variable", start, end);
  }

  private add(key: string, role: Role, at: number, last: number = at): void {
    this.addAt(key, role, tokens.starts[at], tokens.ends[last]);
  }

  private addAt(key: string, role: Role, start: number, end: number): void {
    const { list, span } = this;
    const offset = this.unit.startByte;
    if (offset + start < span.startByte || offset + end > span.endByte) return;
    list.keys.push(key);
    list.roles.push(role);
    list.starts.push(offset + start);
    list.ends.push(offset + end);
  }
}
