// Counts the steps of a search, so that no one file can use up the time that the others need.

import { BOUNDS } from "../../../config/bounds.ts";
import type { Site, SourceFile } from "../../code/unit.ts";
import { type Fragment, sizeOf } from "./corpus.ts";

const STEPS_PER_GROUP = 80_000;
const STEPS_PER_PLACE = 4000;
const STEPS_PER_TERM = 60;

/** Only differences are read, so earlier searches change nothing. */
let steps = 0;

export function countSteps(count: number): void {
  steps += count;
}

/** Describing a group takes longer than finding it: its first two places are read again, with the units around them. */
export function countGroup(copy: Fragment, original: Fragment, places: number): void {
  steps += STEPS_PER_GROUP + STEPS_PER_PLACE * places;
  for (const { site } of [copy, original]) steps += STEPS_PER_TERM * Math.min(sizeOf(site.unit), BOUNDS.termsPerUnit);
}

export class Budget {
  private readonly spent = new Map<SourceFile, number>();
  private payer: SourceFile | undefined;
  private paidUpTo = 0;

  /** Whether the search for this subject may go on. Its file pays for the steps from now until the next call. */
  lasts({ file }: Site): boolean {
    if (this.payer) this.spent.set(this.payer, (this.spent.get(this.payer) ?? 0) + steps - this.paidUpTo);
    this.payer = file;
    this.paidUpTo = steps;
    return (this.spent.get(file) ?? 0) < BOUNDS.stepsPerFile;
  }
}
