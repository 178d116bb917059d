// How many units and files have each key. The counts follow the project from one list of files to the next, so an edit
// costs only its own files. They are exact sums, and so the same however they were reached.

import { BAG_MASK, Bag, keyOf } from "../../code/bags.ts";
import type { SourceFile, Syntax } from "../../code/unit.ts";

/** No bag has this number, so its keys can count the units that bear a name. */
export const DEFINED: number = BAG_MASK;

export function slotOf(key: number, shift: number): number {
  return Math.imul(key, 0x9e3779b1) >>> shift;
}

export class KeyCounts {
  /** By a key's slot. A collision makes a key look a little more common, no worse. */
  readonly units: Int32Array;
  /** Only of the keys for what a unit uses. */
  readonly files: Uint16Array;
  /** 1 while a file is counted, for the slots that it has been counted in. */
  private readonly isInFile: Uint8Array;
  private counted = new Set<SourceFile>();

  /** Each of the `assumed` keys starts out with so many units. */
  constructor(
    readonly shift: number,
    assumed: number[],
    assumedUnits: number,
  ) {
    this.units = new Int32Array(2 ** (32 - shift));
    this.files = new Uint16Array(this.units.length);
    this.isInFile = new Uint8Array(this.units.length);
    for (const key of assumed) this.units[slotOf(key, shift)] += assumedUnits;
  }

  follow(files: SourceFile[]): void {
    const now = new Set(files);
    for (const { syntax } of this.counted.difference(now)) this.count(syntax, -1);
    for (const { syntax } of now.difference(this.counted)) this.count(syntax, 1);
    this.counted = now;
  }

  private count({ bags, units: own }: Syntax, step: number): void {
    const { units, shift } = this;
    for (let unit = 0; unit < own.length; unit++)
      if (bags[unit + 1] > bags[unit]) units[slotOf(keyOf(own[unit].word, DEFINED), shift)] += step;
    for (const slot of this.countKeys(bags, own.length + 1, step)) this.isInFile[slot] = 0;
  }

  /** Gives the slots that it has marked. */
  private countKeys(bags: Int32Array, from: number, step: number): number[] {
    const { units, files, isInFile, shift } = this;
    const marked: number[] = [];
    for (let at = from; at < bags.length; at++) {
      const slot = slotOf(bags[at], shift);
      units[slot] += step;
      if ((bags[at] & BAG_MASK) !== Bag.Uses || isInFile[slot] === 1) continue;
      isInFile[slot] = 1;
      files[slot] += step;
      marked.push(slot);
    }
    return marked;
  }
}
