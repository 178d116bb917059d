// How much of one file's outline is read. What lies beyond is stray code: it is no finding, but it was there.

import { BOUNDS } from "../../../config/bounds.ts";
import { type Header, parseHeader } from "./parser.ts";

/** Longer text without a bracket is an expression, or a list of imports. */
export const LONGEST_HEADER = 4000;
/** Of a file's distinct headers, whether or not their answers are known already: the cache must change nothing. */
const MOST_PARSED_WORDS = 80_000;
/** tree-sitter takes this much longer over what is not one plain item. */
const RECOVERY_COST = 4;
/** What the record of one imported name takes, without its names. */
const IMPORT_CHARACTERS = 100;

export class Quota {
  private pieces = 0;
  private characters = 0;
  private parsedWords = 0;
  private readonly parsed = new Set<string>();

  get isUsedUp(): boolean {
    return this.pieces >= BOUNDS.itemsPerFile || this.characters >= BOUNDS.scopeCharacters;
  }

  /** Each item stores the names and conditions around it. */
  countText(...lists: string[][]): void {
    for (const list of lists) for (const text of list) this.characters += text.length + 3;
  }

  countImport(...lists: string[][]): void {
    this.characters += IMPORT_CHARACTERS;
    this.countText(...lists);
  }

  headersIn(words: string[]): Header[] {
    this.pieces++;
    if (words.length > LONGEST_HEADER) return [];
    const text = words.join(" ");
    const isNew = !this.parsed.has(text);
    if (isNew && this.parsedWords > MOST_PARSED_WORDS) return [];
    const headers = parseHeader(text, words);
    this.pieces += Math.max(0, headers.length - 1);
    if (isNew) {
      this.parsed.add(text);
      const isPlain = headers.length === 1 && headers[0].first === 0 && headers[0].last === words.length - 1;
      this.parsedWords += (words.length + 10) * (isPlain ? 1 : RECOVERY_COST);
    }
    return headers;
  }
}
