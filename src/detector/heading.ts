// What a reader needs to know of a unit without opening its file: its signature, and how its doc begins.

import { remembered } from "../base/arrays.ts";
import { shortened } from "../base/text.ts";
import type { Site, Unit } from "../code/unit.ts";
import type { Language } from "../languages/language.ts";
import { languageOf } from "../languages/list.ts";

export interface Heading {
  /** On one line. For a type, constant or macro it runs on into the body, which is what says most of those. */
  signature: string;
  /** The first line of its doc comment. */
  doc: string | undefined;
}

const LONGEST_SIGNATURE = 240;
const LONGEST_DATA = 140;
const LONGEST_DOC = 140;
/** Enough for any heading, so that a huge table costs no more than a small one. */
const MOST_BYTES = 4000;
const decoder = new TextDecoder();

const headings = new WeakMap<Unit, Heading>();
/** Strings are matched first, since they can hold a comment's mark. */
const stringsAndComments = remembered(
  (comments: RegExp) => new RegExp(`("(?:[^"\\\\\\n]|\\\\.)*"|'[^'\\n]*'(?!\\w))|${comments.source}`, comments.flags),
);

export function headingOf(site: Site): Heading {
  return headings.getOrInsertComputed(site.unit, () => readHeading(site));
}

function readHeading({ file, unit }: Site): Heading {
  const language = languageOf(file.path) as Language;
  const read = (from: number, to: number): string =>
    decoder.decode(file.syntax.source.subarray(from, Math.min(to, from + MOST_BYTES)));
  const isFunction = unit.kind === "function";
  const code = oneLine(read(unit.startByte, isFunction ? unit.bodyByte : unit.endByte), language.comments);
  const doc = language
    .docIn(read(unit.docStartByte, unit.docEndByte))
    .split("\n")
    .map((line) => line.trim())
    .find((line) => line !== "");
  return {
    signature: isFunction ? shortened(code.replace(/\s*[:{]$/, ""), LONGEST_SIGNATURE) : shortened(code, LONGEST_DATA),
    doc: doc && shortened(doc, LONGEST_DOC),
  };
}

/** Code as it would be written on one long line. */
function oneLine(code: string, comments: RegExp): string {
  return code
    .replace(stringsAndComments(comments), (_, text?: string) => text ?? "")
    .replace(/([([<])\s*\n\s*|,?\s*\n\s*([)\]>])/g, "$1$2")
    .replace(/,?\s*\n\s*(?=\}|$)|\s*\n\s*/g, " ")
    .trim();
}
