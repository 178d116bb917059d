// Weighs a word by how few of the project's units use it.

import { DETECTION } from "../../../config/detection.ts";
import { grownWeights } from "../../base/arrays.ts";
import { Term } from "../../code/terms.ts";
import type { Site, SourceFile, Syntax } from "../../code/unit.ts";
import { rounded } from "./rounding.ts";
import { Cell, ROW, type SiteTable } from "./site-table.ts";

const MOST_USES = 255;
const USES = MOST_USES + 1;

export class Weights {
  /** By the low bits of the word. A collision makes a word look a little more common, no worse. */
  private readonly uses: Uint8Array;
  private readonly definitions: Uint8Array;
  private readonly mask: number;
  /** A row for each kind of term, by its uses. Most kinds ignore those, but a table needs no branch. */
  private readonly table = new Float32Array(USES * (Term.Literal + 1));
  private readonly everywhere: number;
  private scratch: Float32Array = new Float32Array(1 << 10);

  constructor(files: SourceFile[], tables: SiteTable[]) {
    const unitCount = tables.reduce((sum, { sites }) => sum + sites.length, 0);
    const uses = new Uint8Array(unitCount > 20_000 ? 1 << 22 : 1 << 19);
    const mask = uses.length - 1;
    for (const { syntax } of files) countWords(uses, syntax.vocabulary, 0, syntax.vocabulary.length, 1);
    this.definitions = new Uint8Array(uses.length);
    for (const { sites, numbers } of tables) countWords(this.definitions, numbers, Cell.Word, ROW * sites.length, ROW);
    this.uses = uses;
    this.mask = mask;
    this.everywhere = Math.log((rounded(unitCount) + DETECTION.assumedUnits) / 8);
    const byKind = [DETECTION.localWeight, DETECTION.syntaxWeight, DETECTION.commonWeight];
    for (let count = 0; count < USES; count++) {
      const rarity = Math.max(DETECTION.commonWeight, 1 - Math.log(Math.max(rounded(count), 2) / 2) / this.everywhere);
      for (let kind = 0; kind <= Term.Literal; kind++) this.table[kind * USES + count] = byKind[kind] ?? rarity;
    }
  }

  /** How many of the project's units have this word as their name. */
  definitionsOf(word: number): number {
    return this.definitions[word & this.mask];
  }

  of({ words, kinds }: Syntax, at: number): number {
    return this.table[kinds[at] * USES + this.uses[words[at] & this.mask]];
  }

  /** One for each of its terms, and more. Valid until the next call. */
  ofUnit({ file: { syntax }, unit: { from, to } }: Site): Float32Array {
    if (this.scratch.length < to - from) this.scratch = grownWeights(this.scratch, to - from);
    const { scratch, table, uses, mask } = this;
    const { words, kinds } = syntax;
    for (let at = from; at < to; at++) scratch[at - from] = table[kinds[at] * USES + uses[words[at] & mask]];
    return scratch;
  }

  hasScaleOf(other: Weights): boolean {
    return this.mask === other.mask && this.everywhere === other.everywhere;
  }

  /** Whether a score would read the same of the unit in both. They have one scale. */
  agreeOn({ file: { syntax }, unit }: Site, other: Weights): boolean {
    const { uses, definitions, mask } = this;
    const { uses: otherUses, definitions: otherDefinitions } = other;
    const { words, kinds } = syntax;
    for (let at = unit.from; at < unit.to; at++) {
      const slot = words[at] & mask;
      if (uses[slot] === otherUses[slot] && definitions[slot] === otherDefinitions[slot]) continue;
      if (this.of(syntax, at) !== other.of(syntax, at)) return false;
      if (kinds[at] === Term.Call && definitions[slot] > 0 !== otherDefinitions[slot] > 0) return false;
    }
    return this.definitionsOf(unit.word) === other.definitionsOf(unit.word);
  }
}

function countWords(counts: Uint8Array, words: Int32Array, from: number, to: number, step: number): void {
  const mask = counts.length - 1;
  for (let at = from | 0; at < to; at = (at + step) | 0) {
    const slot = words[at] & mask;
    counts[slot] += Number(counts[slot] < MOST_USES);
  }
}
