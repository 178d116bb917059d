// Looks up what a language makes of a word: a keyword, a name that every project uses, or a name like any other.

import { hashText } from "../../base/hash.ts";
import { DECIDES } from "../../code/terms.ts";

/** The word that all locals share, and the one for a unit's call to itself. */
export const LOCAL_WORD: number = hashText("<local>");
export const RECURSION_WORD: number = hashText("<itself>");

export const Role = { Name: 0, Silent: 1, Spoken: 2, Common: 3 } as const;

export interface WordLists {
  /** Keywords that say little about what code does, or that come and go when it is copied. */
  silent: string[];
  spoken: string[];
  /** A small project has too little code to show that these are common. */
  common: string[];
  /** Those of the others that branch or loop. */
  deciding: string[];
}

const MASK = 2047;

/** Open addressing in typed arrays, because this is asked once for every word of the project. */
export class WordTable {
  private readonly hashes = new Int32Array(MASK + 1);
  private readonly roles = new Uint8Array(MASK + 1);
  private readonly details = new Uint8Array(MASK + 1);

  constructor({ silent, spoken, common, deciding }: WordLists) {
    for (const [role, words] of [
      [Role.Silent, silent],
      [Role.Spoken, spoken],
      [Role.Common, common],
    ] as const) {
      for (const hash of words.map(hashText)) {
        const slot = this.slotOf(hash);
        this.hashes[slot] = hash;
        this.roles[slot] = role;
      }
    }
    for (const word of deciding) this.details[this.slotOf(hashText(word))] = DECIDES;
  }

  roleOf(hash: number): number {
    return this.roles[this.slotOf(hash)];
  }

  detailOf(hash: number): number {
    return this.details[this.slotOf(hash)];
  }

  private slotOf(hash: number): number {
    let slot = hash & MASK;
    while (this.roles[slot] !== Role.Name && this.hashes[slot] !== hash) slot = (slot + 1) & MASK;
    return slot;
  }
}

export function wordsOf(list: string): string[] {
  return list.trim().split(/\s+/);
}
