// From a file's bytes to a tree in which broken code stands apart from the rest.

import type { Tree as ParsedTree } from "web-tree-sitter";
import { ERROR, type Reader } from "./reader.ts";
import { type Range, Repair } from "./repair.ts";
import { type RepairRules, Trait } from "./table.ts";
import { NONE, ROOT, type Tree } from "./tree.ts";

/** Fills `tree`, and returns what did not parse. Each such range is an ERROR node, after all of the root's others. */
export function readTree(reader: Reader, rules: RepairRules, source: Buffer, tree: Tree): Range[] {
  tree.reset(source);
  tree.add("file", "", Trait.Scope | Trait.Function, NONE, 0, source.length);
  reader.startFile();
  const read = (text: string, recovers: boolean, parent: number, offset: number): boolean =>
    reader.parse(text, recovers, (parsed: ParsedTree) => reader.copy(parsed, tree, parent, offset) ?? true) === true;
  const original = asAscii(source);
  let broken: Range[] = [];
  if (!read(original, false, ROOT, 0)) {
    const text = rules.patch(original);
    if (text === original || !read(text, false, ROOT, 0)) {
      const repair = new Repair(text, rules, (part) => reader.parse(part, false, () => true) === true);
      broken = repair.broken;
      read(repair.result(), true, ROOT, 0);
    }
  }
  for (const [start, end] of broken) {
    const node = tree.add(ERROR, "", Trait.Scope | Trait.Function, ROOT, -1, -1);
    read(original.slice(start, end), true, node, start);
    tree.close(node);
  }
  tree.close(ROOT);
  return broken;
}

/**
 * One character for each byte, so that the parser's offsets are offsets in the file. Outside strings and comments,
 * what is not ASCII is a letter, but for a byte order mark and two kinds of space.
 */
function asAscii(source: Buffer): string {
  return source
    .toString("latin1")
    .replace(/^\xef\xbb\xbf/, "\n\n\n")
    .replace(/\xc2\xa0|\xe3\x80\x80|[\0\x80-\xff]/g, (bytes) => (bytes.length > 1 ? "\t".repeat(bytes.length) : "z"));
}
