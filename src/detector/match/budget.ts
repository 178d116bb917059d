// Counts the steps of a search, so that no one file can use up the time that the others need.

import { BOUNDS } from "../../../config/bounds.ts";
import type { Site, SourceFile } from "../../code/unit.ts";
import { type Fragment, sizeOf } from "./corpus.ts";

const STEPS_PER_GROUP = 80_000;
const STEPS_PER_PLACE = 4000;
const STEPS_PER_TERM = 60;

/** All steps, and those spent on runs. Only differences are read, so earlier searches change nothing. */
const steps = new Float64Array(2);

export function countSteps(count: number): void {
  steps[0] += count;
}

/** For the work on runs of equal terms. Only that depends on sites which do not become candidates. */
export function countRunSteps(count: number): void {
  steps[0] += count;
  steps[1] += count;
}

export function stepsSoFar(): number {
  return steps[0];
}

export function runStepsSoFar(): number {
  return steps[1];
}

/** Describing a group takes longer than finding it: its first two places are read again, with the units around them. */
export function countGroup(copy: Fragment, original: Fragment, places: number): void {
  steps[0] += STEPS_PER_GROUP + STEPS_PER_PLACE * places;
  for (const { site } of [copy, original])
    steps[0] += STEPS_PER_TERM * Math.min(sizeOf(site.unit), BOUNDS.termsPerUnit);
}

export class Budget {
  /** The files whose search was cut short. */
  readonly exhausted: Set<SourceFile> = new Set();
  private readonly spent = new Map<SourceFile, number>();
  private payer: SourceFile | undefined;
  /** The count at which the payer had spent nothing. */
  private start = 0;

  /** Whether the search for this subject may go on. Its file pays for the steps from now until the next call. */
  lasts({ file }: Site): boolean {
    if (file !== this.payer) {
      if (this.payer) this.spent.set(this.payer, steps[0] - this.start);
      this.payer = file;
      this.start = steps[0] - (this.spent.get(file) ?? 0);
    }
    if (steps[0] - this.start < BOUNDS.stepsPerFile) return true;
    this.exhausted.add(file);
    return false;
  }
}
