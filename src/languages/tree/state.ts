// Whether an equal copy of a unit would still be another thing, since it has an identity or may change.

import type { Site } from "../../code/unit.ts";
import { isShouted } from "./item.ts";
import { decoratorsOf, headOf, type Modules, textOf } from "./modules.ts";
import { tokenListOf } from "./token-list.ts";

/** A function that is passed through a call, such as one that remembers its results. */
const WRAPPED = /^[^(]*=\s*(?!async\b|function\b)[\w$.]+(<.*>)?\(/;
/** Fields and elements, after a name. */
const PATH = String.raw`(?:\??\.[\w$]+|(?:\?\.)?\[(?:[^[\]\n]|\[[^\]\n]*\])*\]|!(?!=))*`;
const CHANGING_METHOD =
  /\.(push|pop\w*|shift|unshift|splice|fill|sort|reverse|add|set|delete|clear|append\w*|extend\w*|insert|remove|discard|\w*update|setdefault)$/;
const ASSIGNMENT = /^\s*([-+*/%^|&?]{0,2}=(?![=>])|\+\+|--)/;
const CHANGES_NEXT =
  /(\b(del|delete)\s+|\+\+|--|\b(assign|defineProperty|merge|extend|set|setattr|heap\w+|shuffle|insort\w*)\(\s*)$/;
const STRING = /r?("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')/g;
/** Once its strings are zeros: a sum of numbers, a list of several, or a pattern that keeps no position. */
const LITERALS = /^(-?[\d_.]+( [-+*/] [\d_.]+)*|\[[\d.]+(, [\d.]+)+\]|re\.compile\(0\)|\/.+\/[imsu]*)$/;
/** With fewer different values, a collection with a plain name is more likely a store than a table. */
const FEWEST_IN_TABLE = 4;
const LONGEST_LEAD = 24;

/** In doubt, it would. */
export function hasState(modules: Modules, site: Site): boolean {
  const { unit } = site;
  const head = headOf(site);
  if (unit.kind === "type") return !/^(export\s+)?(default\s+)?(interface|type)\b/.test(head);
  if (/^(export\s+)?(let|var)\b/.test(head) || decoratorsOf(site) !== "") return true;
  if (unit.kind === "function") return WRAPPED.test(head);
  const { keys, roles, starts } = tokenListOf(site, unit);
  const value = keys.flatMap((key, at) =>
    starts[at] > unit.bodyByte && roles[at] !== "annotation" ? [{ key, role: roles[at] }] : [],
  );
  const callees = value.filter(
    ({ role }, at) => /free|member/.test(role) && (value[at + 1]?.key === "(" || value[at - 1]?.key === "new"),
  );
  if (value[1]?.key === "." && modules.dialect.describers?.test(value[0].key)) return false;
  if (callees.some(({ key }) => !modules.dialect.pureCalls.test(key))) return true;
  if (value.some(({ key, role }) => key === "await" && role === "other")) return true;
  const isCollection =
    value.some(({ key, role }) => role === "mark" && (key === "[" || key === "{")) ||
    callees.some(({ key }) => /^(set|map|dict)$/i.test(key));
  const literals = new Set(value.flatMap(({ key, role }) => (role === "literal" ? key : [])));
  if (isCollection && literals.size < (isShouted(unit.name) ? 1 : FEWEST_IN_TABLE)) return true;
  const isFrozen = /\b(as\s+const|[rR]eadonly\w*|freeze|frozenset)\b/.test(textOf(site, unit.startByte, unit.endByte));
  const rest = `${textOf(site, 0, unit.startByte)}\n${textOf(site, unit.endByte, site.file.syntax.source.length)}`;
  return mayBeChanged(rest, unit.name, isCollection && !isFrozen);
}

/** The value of a variable at the top of a file, if that is too small to be a unit, is only literals, and stays so. */
export function literalValueOf(code: string, name: string): string | undefined {
  const found = new RegExp(`^(?:const )?${RegExp.escape(name)}(?::[^=\\n]+)? = (.{1,200}?);?\\r?$`, "m").exec(code);
  if (!found || !LITERALS.test(found[1].replace(STRING, "0"))) return undefined;
  return mayBeChanged(code.replace(found[0], ""), name, true) ? undefined : found[1];
}

/** `code` is the rest of its file. With `isOpen`, the value is a collection that nothing guards. */
function mayBeChanged(code: string, name: string, isOpen: boolean): boolean {
  const uses = new RegExp(`(?<![\\w$"']|[^.]\\.)${RegExp.escape(name)}(?![\\w$])(${PATH})`, "g");
  return code.matchAll(uses).some(({ 0: use, 1: path, index }) => {
    const before = code.slice(Math.max(0, index - LONGEST_LEAD), index);
    const after = code.slice(index + use.length, index + use.length + LONGEST_LEAD);
    if (ASSIGNMENT.test(after) || CHANGES_NEXT.test(before)) return true;
    // Under a second name, changes to it are out of sight.
    if (path === "") return isOpen && /[\w$] = $/.test(before) && /^[ \t]*[;\r\n]/.test(after);
    return after[0] === "(" && CHANGING_METHOD.test(path);
  });
}
