// Editing JSON text in place. The library's own editor reformats the lines around a change; this leaves every other byte.

import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { lineEndOf, splice, withBlankMark } from "./text-edits.ts";

export type { Node };

export const BLANK = "{}\n";

/** Strict JSON, as the harnesses read it, but for a byte order mark. */
export function parse(text: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(withBlankMark(text), errors, { disallowComments: true });
  if (root && errors.length === 0) return root;
  const line = text.slice(0, errors[0].offset).split("\n").length;
  throw new Error(`line ${line} is not valid JSON (${printParseErrorCode(errors[0].error)}); repair it`);
}

/** The value of an object's key. Of a repeated key the last counts, as in JSON.parse. */
export function member(node: Node | undefined, key: string): Node | undefined {
  if (node?.type !== "object") return undefined;
  return node.children?.findLast((property) => property.children?.[0].value === key)?.children?.[1];
}

export function elements(node: Node | undefined): Node[] {
  return (node?.type === "array" && node.children) || [];
}

/** The container under these keys, if it is there. Throws if it, or one on the way, is of another type. */
export function nodeAt(text: string, keys: string[], type: "object" | "array"): Node | undefined {
  const node = keys.length === 0 ? parse(text) : member(nodeAt(text, keys.slice(0, -1), "object"), keys.at(-1) ?? "");
  if (!node || node.type === type) return node;
  throw new Error(`${keys.length === 0 ? "its top level" : `"${keys.join(".")}"`} is not an ${type}; repair it`);
}

/** Adds a value to the array under these keys, or with `key` to the object, and makes what is missing on the way. */
export function addAt(text: string, keys: string[], value: unknown, key?: string): string {
  const container = nodeAt(text, keys, key === undefined ? "array" : "object");
  if (container) return append(text, container, value, key);
  return addAt(text, keys.slice(0, -1), key === undefined ? [value] : { [key]: value }, keys.at(-1));
}

/** Undoes `addAt`: a value goes with whatever holds nothing else. Undefined if that is the whole text. */
export function removeUpwards(text: string, node: Node): string | undefined {
  const { parent } = node;
  if (!parent) return undefined;
  return parent.type === "property" || parent.children?.length === 1 ? removeUpwards(text, parent) : remove(text, node);
}

/** Leaves the text as it is where it has that value already, however it is written. */
export function replace(text: string, node: Node, value: unknown): string {
  if (Bun.deepEquals(getNodeValue(node), value)) return text;
  return splice(text, node.offset, endOf(node), JSON.stringify(value));
}

/** Adds a value to the end of an array, or with a key to an object, in the file's own indentation and line ends. */
function append(text: string, container: Node, value: unknown, key?: string): string {
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const last = container.children?.at(-1);
  if (last && !text.slice(container.offset, last.offset).includes("\n")) {
    return splice(text, endOf(last), endOf(last), `, ${label}${JSON.stringify(value)}`);
  }
  const lineEnd = lineEndOf(text);
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const outer = indentAt(text, container.offset);
  const inner = last ? indentAt(text, last.offset) : outer + step;
  const added = `\n${label}${JSON.stringify(value, null, step)}`.replaceAll("\n", lineEnd + inner);
  if (last) return splice(text, endOf(last), endOf(last), `,${added}`);
  return splice(text, container.offset + 1, endOf(container) - 1, added + lineEnd + outer);
}

/** Takes an element or a property out of its container, undoing `append`. */
function remove(text: string, node: Node): string {
  const container = node.parent as Node;
  const siblings = container.children ?? [];
  const index = siblings.indexOf(node);
  if (index > 0) return splice(text, endOf(siblings[index - 1]), endOf(node), "");
  if (siblings.length > 1) return splice(text, node.offset, siblings[1].offset, "");
  return splice(text, container.offset + 1, endOf(container) - 1, "");
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
}
