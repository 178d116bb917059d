// Where each run of terms of one length starts in old code, by the run's hash.

import { BOUNDS } from "../../../config/bounds.ts";

/** An old unit's terms, and 1 for each that may still be used. */
export interface OpenTerms {
  words: Int32Array;
  open: Uint8Array;
  /** Only every so many starts are kept. */
  stride: number;
}

export const NO_START = 0;
const FACTOR = 0x01000193;

/** Above 1 only where a huge file has very many open terms. A run is then found a few terms late. */
export function strideFor(openTermsInFile: number): number {
  return Math.ceil(openTermsInFile / BOUNDS.termsPerFile) || 1;
}

/** Calls `visit` for each position, in order, from which `length` terms are open. `visit` may close some. */
export function forEachRun(
  words: Int32Array,
  open: Uint8Array,
  length: number,
  visit: (at: number, hash: number) => void,
): void {
  let oldest = 1;
  for (let step = 0; step < length; step++) oldest = Math.imul(oldest, FACTOR);
  for (let end = 0, hash = 0, held = 0; end < words.length; end++) {
    if (open[end] === 0) {
      hash = held = 0;
      continue;
    }
    hash = (Math.imul(hash, FACTOR) + words[end]) | 0;
    if (held === length) hash = (hash - Math.imul(words[end - length], oldest)) | 0;
    else held++;
    if (held === length && open[end + 1 - length] === 1) visit(end + 1 - length, hash);
  }
}

/** Starts are numbered from 1. Those of one hash form a list, the earliest first. */
export class RunStarts {
  count = 0;
  /** For each start: which of the old units, the position in it, and the next start in its list. */
  readonly units: Int32Array;
  readonly positions: Int32Array;
  readonly next: Int32Array;
  private readonly hashes: Int32Array;
  /** By slot: the last start of its list, which stands for the hash, and the first that is not used up. */
  private readonly lasts: Int32Array;
  private readonly firsts: Int32Array;
  private readonly shift: number;

  constructor(
    private readonly olds: OpenTerms[],
    private readonly length: number,
    most: number,
  ) {
    this.shift = Math.clz32(most | 7) - 1;
    const slots = 2 ** (32 - this.shift);
    const numbers = new Int32Array(4 * (most + 1) + 2 * slots);
    [this.units, this.positions, this.next, this.hashes] = [0, 1, 2, 3].map((part) =>
      numbers.subarray(part * (most + 1), (part + 1) * (most + 1)),
    );
    this.lasts = numbers.subarray(-2 * slots, -slots);
    this.firsts = numbers.subarray(-slots);
    let passed = 0;
    olds.forEach(({ words, open, stride }, unit) => {
      forEachRun(words, open, length, (at, hash) => {
        if (++passed < stride) return;
        passed = 0;
        this.add(unit, at, hash);
      });
    });
  }

  /** The first with this hash that is still open. */
  first(hash: number): number {
    const { firsts } = this;
    const slot = this.slotOf(hash);
    let start = firsts[slot];
    while (start !== NO_START && !this.isOpen(start)) start = this.next[start];
    firsts[slot] = start;
    return start;
  }

  private isOpen(start: number): boolean {
    const { open } = this.olds[this.units[start]];
    const from = this.positions[start];
    for (let at = from; at < from + this.length; at++) if (open[at] === 0) return false;
    return true;
  }

  private add(unit: number, position: number, hash: number): void {
    const start = ++this.count;
    const slot = this.slotOf(hash);
    this.units[start] = unit;
    this.positions[start] = position;
    this.hashes[start] = hash;
    if (this.lasts[slot] === NO_START) this.firsts[slot] = start;
    else this.next[this.lasts[slot]] = start;
    this.lasts[slot] = start;
  }

  private slotOf(hash: number): number {
    const { lasts, hashes } = this;
    let slot = Math.imul(hash, 0x9e3779b1) >>> this.shift;
    while (lasts[slot] !== NO_START && hashes[lasts[slot]] !== hash) slot = (slot + 1) & (lasts.length - 1);
    return slot;
  }
}
