// Reads a query for `find`: plain words, a name, or a draft signature.

import { NEAR_WORDS } from "../../../config/words.ts";
import { Bag, keyOf, keysOf } from "../../code/bags.ts";
import { withBags } from "../../code/fill-bags.ts";
import { stemsIn } from "../../code/stems.ts";
import { skippedSyntax, strayUnit, type UnitKind } from "../../code/unit.ts";

export interface Query {
  /** What it says of the job. A draft signature's parameters only add to `keys`. */
  stems: number[];
  /** For each of those, the stems that are near it in meaning. */
  near: number[][];
  keys: Int32Array;
  hasTypes: boolean;
  /** The kind of unit that it asks for by name. */
  kind: UnitKind | undefined;
}

const LONGEST_QUERY = 600;
const DRAFT = /([\p{L}_][\p{L}\p{N}_]*)(?:<[^(]*>| = (?:async )?)?\((?:[^()]|\([^()]*\))*\)/u;
const KIND_WORDS: [UnitKind, RegExp][] = [
  ["type", /^(struct|enum|class|interface|type)\b|\b(struct|enum|class|interface)$/i],
  ["constant", /^(const|constant|static)\b|\b(const|constant)$/i],
  ["macro", /^macro\b|\bmacro$/i],
];

let nearLines: number[][] | undefined;

export function readQuery(given: string): Query {
  const text = given.trim().slice(0, LONGEST_QUERY);
  const draft = DRAFT.exec(text);
  if (draft) return draftQuery(text, draft);
  const [kind, word] = KIND_WORDS.find(([, pattern]) => pattern.test(text)) ?? [];
  const stems = stemsIn(word && text.includes(" ") ? text.replace(word, "") : text);
  return { ...wordsOf(stems, []), hasTypes: false, kind };
}

/** The signature is read as a function without a body, so that its types get the keys that real ones have. */
function draftQuery(text: string, draft: RegExpExecArray): Query {
  const [whole, name] = draft;
  const end = draft.index + whole.length;
  const result = /^\s*(->|:)[^{#\n]*?(?=\s*(\{|#|\/\/|=>|:?$|\n))/.exec(text.slice(end))?.[0] ?? "";
  const source = Buffer.from(whole + result);
  const bytes = { resultByte: Buffer.byteLength(whole), bodyByte: source.length, endByte: source.length };
  const unit = { ...strayUnit(), kind: "function" as const, name, ...bytes };
  const own = keysOf(
    withBags({ ...skippedSyntax(""), source, units: [unit] }, () => ""),
    0,
  );
  const prose = `${text.slice(0, draft.index).replace(/\bexport\b/, "")} ${name} ${text.slice(end + result.length)}`;
  return { ...wordsOf(stemsIn(prose), own), hasTypes: /:|->/.test(whole + result), kind: "function" };
}

function wordsOf(stems: number[], furtherKeys: Iterable<number>): Pick<Query, "stems" | "near" | "keys"> {
  nearLines ??= NEAR_WORDS.trim().split("\n").map(stemsIn);
  const lines = nearLines;
  const near = stems.map((stem) => lines.filter((line) => line.includes(stem)).flat());
  const own = stems.flatMap((stem) => [Bag.Name, Bag.About, Bag.Words].map((bag) => keyOf(stem, bag)));
  // A near word is a lead only in a name: bodies are full of them.
  const leads = near.flat().map((stem) => keyOf(stem, Bag.Name));
  return { stems, near, keys: Int32Array.from(new Set([...own, ...leads, ...furtherKeys])) };
}
