// Numbers the hashes that a search wants.

/** Keys are numbered from 1. */
export const NO_KEY = 0;

export class KeyTable {
  /** One more than the last key. */
  count = 1;
  /** Pairs of a hash and its key. */
  private slots: Int32Array;

  /** For the keys of that many terms. */
  constructor(termCount: number) {
    // Sparse when small, so that nearly every unwanted hash meets a free slot at once.
    const least = Math.max(termCount >> 1, Math.min(termCount * 16, 1 << 15), 16);
    this.slots = new Int32Array(2 << (32 - Math.clz32(least)));
  }

  mayHave(hash: number): boolean {
    const { slots } = this;
    return slots[(hash & (slots.length - 2)) + 1] !== NO_KEY;
  }

  find(hash: number): number {
    return this.slots[this.slotOf(hash) + 1];
  }

  /** Gives a new hash the next number. */
  numberOf(hash: number): number {
    if (3 * this.count > this.slots.length) this.enlarge();
    const slot = this.slotOf(hash);
    if (this.slots[slot + 1] === NO_KEY) {
      this.slots[slot] = hash;
      this.slots[slot + 1] = this.count++;
    }
    return this.slots[slot + 1];
  }

  private slotOf(hash: number): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    while (slots[slot + 1] !== NO_KEY && slots[slot] !== hash) slot = (slot + 2) & mask;
    return slot;
  }

  private enlarge(): void {
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    this.slots = slots;
    for (let at = 0; at < old.length; at += 2) {
      if (old[at + 1] === NO_KEY) continue;
      const slot = this.slotOf(old[at]);
      slots[slot] = old[at];
      slots[slot + 1] = old[at + 1];
    }
  }
}
