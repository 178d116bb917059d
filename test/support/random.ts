// Choices that one seed repeats.

export class Random {
  drawn = 0;

  constructor(seed) {
    this.seed = seed;
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit) {
    return Number(Bun.hash(`${this.seed}/${this.drawn++}`) % BigInt(limit));
  }

  pick(items) {
    return items[this.below(items.length)];
  }
}
