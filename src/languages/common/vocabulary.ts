// A file's share in the project's word frequencies.

import { BOUNDS } from "../../../config/bounds.ts";
import { DETECTION } from "../../../config/detection.ts";
import { Term } from "../../code/terms.ts";
import type { Unit } from "../../code/unit.ts";

/** Reused from one file to the next. */
let slots = new Int32Array(0);

export function vocabularyOf(units: Unit[], words: Int32Array, kinds: Uint8Array): Int32Array {
  const vocabulary: number[] = [];
  const mask = 2 ** Math.ceil(Math.log2(Math.min(words.length, BOUNDS.termsPerFile) * 2 + 2)) - 1;
  // Three numbers for each slot: its word, the last unit that used it, and how many have.
  if (slots.length < 3 * (mask + 1)) slots = new Int32Array(3 * (mask + 1));
  const table = slots.fill(0, 0, 3 * (mask + 1));
  units.forEach((unit, index) => {
    if (unit.kind === "stray") return;
    for (let at = unit.from; at < unit.to && vocabulary.length < BOUNDS.termsPerFile; at++) {
      if (kinds[at] < Term.Name) continue;
      let slot = 3 * (words[at] & mask);
      while (table[slot + 2] > 0 && table[slot] !== words[at]) slot = slot === 3 * mask ? 0 : slot + 3;
      if (table[slot + 2] > 0 && table[slot + 1] === index) continue;
      table[slot] = words[at];
      table[slot + 1] = index;
      if (++table[slot + 2] <= DETECTION.usesPerFile) vocabulary.push(words[at]);
    }
  });
  return new Int32Array(vocabulary);
}
