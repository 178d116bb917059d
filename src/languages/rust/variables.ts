// Finds the variables of one item, and where each is in scope.
//
// A scope may come out too short, which only costs a proof. It must not come out too long: an item's name would then
// pass for a variable's, and two different items for one.

import { addTo } from "../../base/arrays.ts";
import { insideEnd, pieceEnd } from "./pieces.ts";
import { isOpener, Kind, type Tokens } from "./tokens.ts";

export const PRIMITIVES: Set<string> = new Set(
  "bool char str u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64".split(" "),
);
export const KEYWORDS: Set<string> = new Set(
  `_ as async await break const continue dyn else enum extern fn for if impl in let loop match mod move mut pub ref return
  static struct trait type unsafe use where while`.split(/\s+/),
);
const ITEM_WORDS = new Set(["fn", "struct", "enum", "const", "static", "type", "trait", "mod"]);

interface Scope {
  from: number;
  to: number;
  /** An item declared inside a function: its name can show, in `Debug` output say, so it is no variable. */
  isItem: boolean;
}

export class Variables {
  /** The tokens at which a variable is bound. */
  private readonly binders = new Set<number>();
  private readonly scopes = new Map<string, Scope[]>();
  /** The braces that hold match arms, with the token after each arm. */
  readonly armEnds = new Map<number, number[]>();
  /** The last bar of each closure's parameters. */
  readonly closureHeads = new Set<number>();

  /** `texts` has the text of each token, or nothing for those in brackets that need not be read. */
  constructor(
    private readonly tokens: Tokens,
    private readonly texts: string[],
  ) {
    this.visit(0, tokens.count, true);
  }

  /** What `name` is at the token, if the item binds it. */
  kindOf(name: string, at: number): "variable" | "item" | undefined {
    if (this.binders.has(at)) return "variable";
    const scope = this.scopes.get(name)?.findLast(({ from, to }) => from <= at && at < to);
    return scope && (scope.isItem ? "item" : "variable");
  }

  private visit(from: number, to: number, isTop: boolean = false): void {
    const { tokens, texts } = this;
    const { kinds, lasts } = tokens;
    for (let at = from; at < to; at = lasts[at] + 1) {
      const text = texts[at];
      if (isOpener(kinds[at])) this.visitGroup(at);
      else if (text === "let") this.bindLet(at, to);
      else if (text === "for" && texts[at + 1] !== "<") this.bindLoop(at, to);
      else if ((text === "|" || text === "||") && this.beginsValue(at, from)) at = this.bindClosure(at, to);
      else if (kinds[at] === Kind.Word && ITEM_WORDS.has(text) && this.isName(at + 1)) {
        const isGeneric = texts[at - 1] === "<" || texts[at - 1] === "," || texts[at - 1] === "*";
        if (isGeneric) continue;
        if (!isTop) addTo(this.scopes, texts[at + 1], { from, to, isItem: true });
        this.bindSignature(at + 1, isTop ? to : pieceEnd(tokens, at, to, false), text === "fn");
      }
    }
  }

  private visitGroup(opener: number): void {
    const { tokens, texts } = this;
    if (texts[opener + 1] === "") return;
    const end = insideEnd(tokens, opener);
    const isBlock = texts[opener] === "{" && texts[opener - 1] !== "!";
    if (!isBlock || this.find(opener + 1, end, "=>") === end) {
      this.visit(opener + 1, end);
      return;
    }
    const ends: number[] = [];
    for (let at = opener + 1; at < end; ) {
      const arrow = this.find(at, end, "=>");
      const guard = this.find(at, arrow, "if");
      const next = Math.max(this.armEnd(arrow, end), at + 1);
      this.bindPattern(at, guard, guard, next);
      this.visit(guard, next);
      ends.push(next);
      at = next;
    }
    this.armEnds.set(opener, ends);
  }

  private armEnd(arrow: number, end: number): number {
    const { tokens, texts } = this;
    if (texts[arrow + 1] === "{") {
      const after = tokens.lasts[arrow + 1] + 1;
      if (texts[after] !== "." && texts[after] !== "?") return texts[after] === "," ? after + 1 : after;
    }
    const next = pieceEnd(tokens, arrow, end, true);
    // A comma among generic arguments or a closure's parameters ends nothing.
    const following = this.find(next, end, "=>", ",");
    return next < end && texts[following] !== "=>" ? Math.min(following + 1, end) : next;
  }

  private bindLet(at: number, to: number): void {
    const { tokens, texts } = this;
    let end = this.find(at, to, ":", "=", ";");
    while (texts[end - 1] === ".." && texts[end] === "=") end = this.find(end + 1, to, ":", "=", ";");
    if (texts[at - 1] === "if" || texts[at - 1] === "while" || texts[at - 1] === "&&") {
      const block = this.find(end, to, "{");
      this.bindPattern(at + 1, end, this.find(end, block, "&&"), block < to ? tokens.lasts[block] : to);
    } else this.bindPattern(at + 1, end, this.find(end, to, ";"), to);
  }

  private bindLoop(at: number, to: number): void {
    const end = this.find(at, to, "in", ";");
    const block = this.find(end, to, "{");
    // In `impl Trait for Type { … }` nothing is bound.
    const isLoop = this.texts[end] === "in" && block < to && this.find(at + 1, end, "for") === end;
    if (isLoop) this.bindPattern(at + 1, end, block, this.tokens.lasts[block]);
  }

  /** Returns the last token of its parameters. */
  private bindClosure(at: number, to: number): number {
    const bar = this.texts[at] === "||" ? at : this.find(at + 1, to, "|");
    if (bar === to) return at;
    this.closureHeads.add(bar);
    const isBlock = this.texts[bar + 1] === "->";
    const end = isBlock ? this.tokens.lasts[this.find(bar, to, "{")] : this.find(bar, to, ",", ";");
    this.bindParameters(at + 1, bar, bar, end);
    return bar;
  }

  private bindSignature(name: number, end: number, isFunction: boolean): void {
    const { tokens, texts } = this;
    let at = name + 1;
    for (let depth = 0; at < end && (depth > 0 || texts[at] === "<"); at = tokens.lasts[at] + 1) {
      const isFirst = texts[at - 1] === "<" || texts[at - 1] === "," || texts[at - 1] === "const";
      if (depth === 1 && isFirst && this.isName(at)) this.bind(at, name + 1, end);
      depth += texts[at] === "<" ? 1 : texts[at] === ">" ? -1 : 0;
    }
    if (isFunction && texts[at] === "(") this.bindParameters(at + 1, tokens.lasts[at], this.find(at, end, "{"), end);
  }

  private bindParameters(from: number, to: number, scopeFrom: number, scopeTo: number): void {
    for (let at = from; at < to; at++) {
      const end = this.find(at, to, ":", ",");
      this.bindPattern(at, end, scopeFrom, scopeTo);
      at = end;
      for (let depth = 0; at < to && (depth > 0 || this.texts[at] !== ","); at = this.tokens.lasts[at] + 1)
        depth += this.texts[at] === "<" ? 1 : this.texts[at] === ">" ? -1 : 0;
    }
  }

  /** A name with a capital is a constant or a variant. contrast.ts looks out for constants without one. */
  private bindPattern(from: number, to: number, scopeFrom: number, scopeTo: number): void {
    const { tokens, texts } = this;
    for (let at = from; at < to; at++) {
      if (texts[at] === "#") at = Math.max(at, tokens.afterAttribute(at) - 1);
      if (!this.isName(at) || tokens.isCapitalised(at) || texts[at - 1] === "::") continue;
      if (at + 1 < to && ["(", "{", "::", "!", ":"].includes(texts[at + 1])) continue;
      if (!["self", "true", "false"].includes(texts[at]) && !PRIMITIVES.has(texts[at]))
        this.bind(at, scopeFrom, scopeTo);
    }
  }

  private bind(at: number, from: number, to: number): void {
    this.binders.add(at);
    addTo(this.scopes, this.texts[at], { from, to, isItem: false });
  }

  private isName(at: number): boolean {
    return this.tokens.kinds[at] === Kind.Word && !KEYWORDS.has(this.texts[at]);
  }

  /** Whether a value can begin at the token, so that a bar there is no operator. */
  private beginsValue(at: number, first: number): boolean {
    return (
      at === first || ["=", ",", ";", ":", "=>", "&", "mut", "move", "async", "return"].includes(this.texts[at - 1])
    );
  }

  /** The first of the texts that stands outside brackets; else `to`. */
  private find(from: number, to: number, first: string, second?: string, third?: string): number {
    const { texts, tokens } = this;
    for (let at = from; at < to; at = tokens.lasts[at] + 1)
      if (texts[at] === first || texts[at] === second || texts[at] === third) return at;
    return to;
  }
}
