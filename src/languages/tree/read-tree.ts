// From a file's bytes to a tree, from which broken code is left out.

import type { Reader } from "./reader.ts";
import { type Range, Repair } from "./repair.ts";
import { type RepairRules, Trait } from "./table.ts";
import { NONE, ROOT, type Tree } from "./tree.ts";

/** Fills `tree`, and returns what did not parse. */
export function readTree(reader: Reader, rules: RepairRules, source: Buffer, tree: Tree): Range[] {
  tree.reset(source);
  tree.add("file", "", Trait.Scope | Trait.Function, NONE, 0, source.length);
  reader.startFile();
  const read = (text: string, recovers: boolean): boolean =>
    reader.parse(text, recovers, (parsed) => reader.copy(parsed, tree) ?? true) === true;
  const original = asAscii(source);
  let broken: Range[] = [];
  if (!read(original, false)) {
    const text = rules.patch(original);
    if (text === original || !read(text, false)) {
      const repair = new Repair(text, rules, (part) => reader.parse(part, false, () => true) === true);
      broken = repair.broken;
      read(repair.result(), true);
    }
  }
  tree.close(ROOT);
  return broken;
}

/**
 * One character for each byte, so that the parser's offsets are offsets in the file. Outside strings and comments,
 * what is not ASCII is a letter, but for a byte order mark and two kinds of space.
 */
export function asAscii(source: Buffer): string {
  return source
    .toString("latin1")
    .replace(/^\xef\xbb\xbf/, "\n\n\n")
    .replace(/\xc2\xa0|\xe3\x80\x80|[\0\x80-\xff]/g, (bytes) => (bytes.length > 1 ? "\t".repeat(bytes.length) : "z"));
}
