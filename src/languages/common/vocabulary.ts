// A file's share in the project's word frequencies.

import { BOUNDS } from "../../../config/bounds.ts";
import { DETECTION } from "../../../config/detection.ts";
import { Term } from "../../code/terms.ts";
import type { Unit } from "../../code/unit.ts";

export function vocabularyOf(units: Unit[], words: Int32Array, kinds: Uint8Array): Int32Array {
  const vocabulary: number[] = [];
  const mask = 2 ** Math.ceil(Math.log2(Math.min(words.length, BOUNDS.termsPerFile) * 2 + 2)) - 1;
  const slotWords = new Int32Array(mask + 1);
  const lastUsers = new Int32Array(mask + 1);
  const users = new Int32Array(mask + 1);
  units.forEach((unit, index) => {
    for (let at = unit.from; at < unit.to && unit.kind !== "stray" && vocabulary.length < BOUNDS.termsPerFile; at++) {
      if (kinds[at] < Term.Name) continue;
      let slot = words[at] & mask;
      while (users[slot] > 0 && slotWords[slot] !== words[at]) slot = (slot + 1) & mask;
      if (users[slot] > 0 && lastUsers[slot] === index) continue;
      slotWords[slot] = words[at];
      lastUsers[slot] = index;
      if (++users[slot] <= DETECTION.usesPerFile) vocabulary.push(words[at]);
    }
  });
  return new Int32Array(vocabulary);
}
