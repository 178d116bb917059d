// Editing JSON text in place. The library's own editor reformats the lines around a change; this leaves every other byte.

import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";

export type { Node };

/** Strict JSON, as the harnesses read it, but for a byte order mark. */
export function parse(text: string): Node {
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(/^\uFEFF/, " "), errors, { disallowComments: true });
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

/** Adds a value to the end of an array, or with a key to an object, in the file's own indentation and line ends. */
export function append(text: string, container: Node, value: unknown, key?: string): string {
  const label = key === undefined ? "" : `${JSON.stringify(key)}: `;
  const last = container.children?.at(-1);
  if (last && !text.slice(container.offset, last.offset).includes("\n")) {
    return splice(text, endOf(last), endOf(last), `, ${label}${JSON.stringify(value)}`);
  }
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const outer = indentAt(text, container.offset);
  const inner = last ? indentAt(text, last.offset) : outer + step;
  const added = `\n${label}${JSON.stringify(value, null, step)}`.replaceAll("\n", lineEnd + inner);
  if (last) return splice(text, endOf(last), endOf(last), `,${added}`);
  return splice(text, container.offset + 1, endOf(container) - 1, added + lineEnd + outer);
}

/** Takes an element or a property out of its container, undoing `append`. */
export function remove(text: string, node: Node): string {
  const container = node.parent as Node;
  const siblings = container.children ?? [];
  const index = siblings.indexOf(node);
  if (index > 0) return splice(text, endOf(siblings[index - 1]), endOf(node), "");
  if (siblings.length > 1) return splice(text, node.offset, siblings[1].offset, "");
  return splice(text, container.offset + 1, endOf(container) - 1, "");
}

export function replace(text: string, node: Node, value: string): string {
  return splice(text, node.offset, endOf(node), JSON.stringify(value));
}

function splice(text: string, start: number, end: number, inserted: string): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
}
