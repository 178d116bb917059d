// A list of whole numbers that grows, for lists too long to be arrays of values.

import { grownNumbers } from "./arrays.ts";

export class NumberList {
  /** Replaced when the list grows. */
  values: Int32Array;
  length = 0;

  constructor(room: number) {
    this.values = new Int32Array(room);
  }

  push(value: number): void {
    if (this.length === this.values.length) this.values = grownNumbers(this.values, 16);
    this.values[this.length++] = value;
  }

  append(source: Int32Array, from: number, to: number): void {
    const end = this.length + to - from;
    if (end > this.values.length) this.values = grownNumbers(this.values, end);
    const { values } = this;
    // Most stretches are too short to be worth a view.
    for (let at = from, next = this.length; at < to; at++) values[next++] = source[at];
    this.length = end;
  }

  toArray(): Int32Array {
    return this.values.slice(0, this.length);
  }
}
