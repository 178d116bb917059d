// A place's tokens, ready for comparing: with the annotations set aside, and with a way back to the text.

import { BOUNDS } from "../../../config/bounds.ts";
import { asBuffer } from "../../base/arrays.ts";
import type { Site } from "../../code/unit.ts";
import type { Layout, Role, TokenList } from "../../languages/language.ts";
import type { Fragment } from "../match/corpus.ts";

export interface Code extends TokenList {
  site: Site;
  /** The keys of the annotation that stands before a token, by that token's position. */
  annotations: Map<number, string[]>;
}

/** Whether its tokens, and the names in its file, would take too long to read. */
export function isTooLong({ file, unit }: Site): boolean {
  return unit.endByte - unit.startByte > BOUNDS.provedUnitBytes || file.syntax.source.length > BOUNDS.provedFileBytes;
}

export function codeOf(layout: Layout, { site, span }: Fragment): Code {
  const list = layout.tokensOf(site, span);
  const annotations = new Map<number, string[]>();
  if (!list.roles.includes("annotation")) return { ...list, site, annotations };
  const kept: number[] = [];
  list.roles.forEach((role, at) => {
    if (role === "annotation") annotations.set(kept.length, [...(annotations.get(kept.length) ?? []), list.keys[at]]);
    else kept.push(at);
  });
  const pick = <T>(values: T[]): T[] => kept.map((at) => values[at]);
  return {
    keys: pick(list.keys),
    roles: pick(list.roles),
    starts: pick(list.starts),
    ends: pick(list.ends),
    site,
    annotations,
  };
}

/** The tokens inside a function's body, from those of the whole function. */
export function bodyOf(code: Code): Code {
  const { from, to } = bodyRange(code);
  const cut = <T>(values: T[]): T[] => values.slice(from, to);
  const annotations = new Map([...code.annotations].flatMap(([at, keys]) => (at > from ? [[at - from, keys]] : [])));
  return {
    ...code,
    keys: cut(code.keys),
    roles: cut(code.roles),
    starts: cut(code.starts),
    ends: cut(code.ends),
    annotations,
  };
}

export function bodyRange(code: Code): { from: number; to: number } {
  const { keys, roles, starts, site } = code;
  const first = starts.findIndex((start) => start >= site.unit.bodyByte);
  const from = first < 0 ? keys.length : first;
  // A brace that is not written can stand just before the body.
  const opener = [from, from - 1].find((at) => roles[at] === "mark" && keys[at] === "{");
  const closer = keys.at(-1) === ";" ? keys.length - 2 : keys.length - 1;
  return opener !== undefined && keys[closer] === "}" ? { from: opener + 1, to: closer } : { from, to: keys.length };
}

export function isName(role: Role): boolean {
  return role === "variable" || role === "free" || role === "member" || role === "own";
}

/** The tokens from `from` up to `to` on one line, without comments, and without the space that only lines called for. */
export function textOf({ keys, roles, starts, ends, site, annotations }: Code, from: number, to: number): string {
  const bytes = asBuffer(site.file.syntax.source);
  let text = "";
  let separator = "";
  let end = -1;
  /** Where a bracket that is no token was left out. It goes back in if its partner is in the range too. */
  const opened: number[] = [];
  for (let at = from; at < to; at++) {
    if (ends[at] <= starts[at] || starts[at] < end) {
      if (roles[at] === "mark" && /^[,;]$/.test(keys[at])) separator = keys[at];
      continue;
    }
    const token = bytes.toString("utf8", starts[at], ends[at]);
    const gap = end >= 0 && starts[at] > end ? bytes.toString("utf8", end, starts[at]) : "";
    const brackets = /^[\s(),]*$/.test(gap) ? gap.replace(/[\s,]/g, "") : "";
    for (const _ of brackets.matchAll(/\)/g)) {
      const opener = opened.pop();
      if (opener !== undefined) text = `${text.slice(0, opener)}(${text.slice(opener)})`;
    }
    if (separator !== "" && text !== "" && !/[,;:}]$/.test(text) && !/^[)\]},;]$/.test(token)) text += separator;
    const isGlued =
      (gap.includes("\n") || annotations.has(at)) &&
      ((/[([]$/.test(text) && roles[at - 1] === "mark") || /^([)\],;]|\??\.)$/.test(token));
    if (annotations.has(at) && /^\??:/.test(gap)) text += gap.replace(/\s+/g, " ");
    else if (/[^"')]/.test(gap) && !isGlued && !/^[)\]]$/.test(token)) text += " ";
    for (const _ of brackets.matchAll(/\(/g)) opened.push(text.length);
    text += token.includes("\n") ? token.replace(/\r?\n[ \t]*/g, "⏎") : token;
    [separator, end] = ["", ends[at]];
  }
  return text;
}
