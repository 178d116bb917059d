// Every token of a stretch of code, for comparing two places to the letter.

import { asBuffer } from "../../base/arrays.ts";
import type { Site, Span, Unit } from "../../code/unit.ts";
import { IS_WORD_BYTE, SPACE } from "../common/bytes.ts";
import type { Role, TokenList } from "../language.ts";
import { declarationsOf } from "./declarations.ts";
import { MODULE_CODE } from "./item.ts";
import { withPlainHead } from "./plain-head.ts";
import { hasScope, KIND_SHIFT, Token } from "./tokens.ts";

const START = (1 << KIND_SHIFT) - 1;
const DOLLAR = 36;
const MARK = /^[()[\]{},;]$/;
const UNWRITTEN: Record<number, string> = {
  [Token.Open]: "{",
  [Token.Close]: "}",
  [Token.End]: ";",
  [Token.OpenRound]: "(",
  [Token.CloseRound]: ")",
  [Token.Return]: "return",
};

export function tokenListOf(site: Site, span: Span): TokenList {
  const { file, unit } = site;
  const { tokens, source } = file.syntax;
  const bytes = asBuffer(source);
  const list: TokenList = { keys: [], roles: [], starts: [], ends: [] };
  const add = (key: string, role: Role, start: number, end: number): void => {
    list.keys.push(key);
    list.roles.push(role);
    list.starts.push(start);
    list.ends.push(end);
  };
  const { broken, decorated } = declarationsOf(file);
  const isWhole = span === unit && unit.name !== MODULE_CODE;
  const decorators = (isWhole ? decorated[unit.startByte] : undefined) ?? span.startByte;
  const from =
    bytes.toString("latin1", decorators, span.startByte).trim() === "@staticmethod" ? span.startByte : decorators;
  // They are what a type consists of, and a decorator may act on them.
  const annotationsCount = unit.kind === "type" || from < span.startByte;
  let depth = 0;
  let proseEnd = -1;
  for (let at = firstTokenAt(tokens, from); at < tokens.length; at += 2) {
    const [start, kind] = [tokens[at] & START, (tokens[at] >>> KIND_SHIFT) & ~Token.Annotation];
    const closes = kind === Token.End || (kind === Token.Close && depth > 0);
    if (start > span.endByte || (start === span.endByte && !closes)) break;
    // An indented block opens where its first statement starts, and what came before may end there.
    if (start === from && kind in UNWRITTEN && kind !== Token.OpenRound) continue;
    depth += Number(kind === Token.Open) - Number(kind === Token.Close);
    // The unit's own parameters are variables. Those of a function inside it may be named by calls in the unit.
    if (kind === Token.Nameable && start < unit.bodyByte) continue;
    const written = kind === Token.Space ? bytes.indexOf("}", start) + 1 : tokens[at + 1];
    const end = hasScope(kind) ? endOfName(bytes, start) : written;
    const [key, role] = keyAndRoleOf(kind, bytes.toString("utf8", start, end), tokens[at + 1], unit);
    if (kind === Token.Prose || kind === Token.Space) {
      // Neighbours are one text.
      const last = list.keys.length - 1;
      if (proseEnd === list.keys.length) [list.keys[last], list.ends[last]] = [list.keys[last] + key, end];
      else add(key, role, start, end);
      proseEnd = list.keys.length;
      continue;
    }
    add(key, tokens[at] >>> KIND_SHIFT === kind || annotationsCount ? role : "annotation", start, end);
    if (kind === Token.Shorthand) add(":", "other", start, end);
  }
  // What did not parse could be anything. Where indentation ends a body, it may be the body's last part.
  const follows = (start: number): boolean =>
    isWhole && bytes[start] <= SPACE && bytes.toString("latin1", span.endByte, start).replace(/#.*/g, "").trim() === "";
  for (const [start, end] of broken)
    if (end > from && (start < span.endByte || follows(start)))
      add(`<${file.path}:${start}>`, "other", span.endByte, span.endByte);
  return isWhole ? withPlainHead(list, unit) : list;
}

/** Where the function or class around the unit starts that declares `name`, if the unit uses it from there. */
export function outerScopeOf({ file, unit }: Site, name: string): number | undefined {
  const { tokens, source } = file.syntax;
  const bytes = asBuffer(source);
  const from = declarationsOf(file).decorated[unit.startByte] ?? unit.startByte;
  for (let at = firstTokenAt(tokens, from); at < tokens.length && (tokens[at] & START) < unit.endByte; at += 2) {
    const start = tokens[at] & START;
    if (!hasScope((tokens[at] >>> KIND_SHIFT) & ~Token.Annotation) || tokens[at + 1] >= unit.startByte) continue;
    if (bytes.toString("utf8", start, endOfName(bytes, start)) === name) return tokens[at + 1];
  }
  return undefined;
}

/** `scope` is where that of a variable starts. */
function keyAndRoleOf(kind: number, text: string, scope: number, unit: Unit): [key: string, role: Role] {
  const outer = text === unit.name && (unit.owner === "" || unit.kind !== "function") ? "own" : "free";
  switch (kind) {
    case Token.Variable:
      return [text, scope >= unit.startByte ? "variable" : outer];
    case Token.Attribute:
      return [text, scope >= unit.startByte ? "member" : "free"];
    case Token.Free:
      return [text, outer];
    case Token.Member:
    case Token.Shorthand:
    case Token.Nameable:
      return [text, "member"];
    case Token.Literal:
      return [text.replaceAll("\r\n", "\n"), "literal"];
    case Token.Text:
      return [text.replaceAll("\r\n", "\n").replace(/\\(.)/gs, unescapedQuote), "literal"];
    case Token.Prose:
      return [
        text.replace(/^[ \t]*\r?\n[ \t\r\n]*|[ \t]*\r?\n[ \t\r\n]*$/g, "").replace(/[ \t]*\r?\n[ \t\r\n]*/g, " "),
        "literal",
      ];
    case Token.Space:
      return [" ", "literal"];
    case Token.Number:
      return [
        text
          .toLowerCase()
          .replaceAll("_", "")
          .replace(/^\./, "0.")
          .replace(/(\.\d*?)0*(?=e|$)/, "$1"),
        "literal",
      ];
    case Token.Return:
      return [UNWRITTEN[kind], "other"];
    case Token.Quote:
      return [
        `${text
          .replace(/["'`u]/gi, "")
          .toLowerCase()
          .replace(/^([bf])r$/, "r$1")}"`,
        "other",
      ];
    case Token.Plain:
      // It opens a value in a template, and a plain brace closes that.
      if (text === "${") return ["{", "mark"];
      return [text.replace(/\s+/g, " "), MARK.test(text) ? "mark" : "other"];
    default:
      return [UNWRITTEN[kind], "mark"];
  }
}

function unescapedQuote(whole: string, character: string): string {
  return "\"'`".includes(character) ? character : whole;
}

function firstTokenAt(tokens: Int32Array, byte: number): number {
  let low = 0;
  for (let high = tokens.length / 2; low < high; ) {
    const middle = (low + high) >> 1;
    if ((tokens[2 * middle] & START) < byte) low = middle + 1;
    else high = middle;
  }
  return 2 * low;
}

function endOfName(bytes: Buffer, start: number): number {
  let end = start;
  while (IS_WORD_BYTE[bytes[end]] === 1 || bytes[end] === DOLLAR) end++;
  return end;
}
