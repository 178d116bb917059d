// Turns a labelled set into pairs to calibrate on, by reading their text from the crates.

import { UserError } from "../base/errors.ts";
import { counted } from "../base/text.ts";
import { type Judged, judgedPairs } from "./calibration.ts";
import { crateFolder, fetchCrate } from "./crates.ts";
import { type LabelledSet, placesOf } from "./labelled-set.ts";
import type { Pair } from "./records.ts";
import { groupsNeeded } from "./statistics.ts";

export interface SetOptions {
  percent: number;
  mayFetch: boolean;
  say(line: string): void;
}

/** A crate that cannot be had costs only its own pairs, as long as enough remain. */
export function pairsOfSet({ pointers, labels }: LabelledSet, { percent, mayFetch, say }: SetOptions): Judged<Pair>[] {
  // Hidden groups never reach the filter, so they have no say in its cut-off.
  const shown = pointers.filter((pointer) => pointer.shown);
  const all = judgedPairs(shown, labels);
  const lastNeeded = all.filter((pair) => pair.isWorthShowing)[groupsNeeded() - 1];
  const tooFew = `fewer than the ${groupsNeeded()} worth-showing groups that a cut-off needs`;
  if (!lastNeeded) throw new UserError(`the labelled set has ${tooFew}: calibrate on PAIRS and LABELS of your own`);
  const least = Math.ceil((100 * (all.indexOf(lastNeeded) + 1)) / all.length);
  if (percent < least) throw new UserError(`${percent}% of the set has ${tooFew}: pass --share ${least} or more`);

  const chosen = all.slice(0, Math.ceil((all.length * percent) / 100));
  const pairs: Judged<Pair>[] = [];
  let problem = "";
  for (const [crate, own] of Map.groupBy(chosen, (pointer) => pointer.crate)) {
    let folder = crateFolder(crate);
    if (!folder && !mayFetch) throw new UserError(`${crate} is not here: pass --fetch, or PAIRS and LABELS`);
    try {
      if (!folder) say(`fetching ${crate}`);
      folder ??= fetchCrate(crate);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      problem = error.message;
      say(`leaving out ${counted(own.length, "pair")}: ${problem}`);
      continue;
    }
    const intact = own.flatMap((pointer) => {
      const places = placesOf(pointer, folder);
      return places ? [{ ...pointer, places }] : [];
    });
    if (intact.length < own.length) {
      problem = `Cargo's copy of ${crate} is not the code that was labelled`;
      say(`leaving out ${counted(own.length - intact.length, "pair")}: ${problem}`);
    }
    pairs.push(...intact);
  }
  if (pairs.filter((pair) => pair.isWorthShowing).length >= groupsNeeded()) return pairs;
  throw new UserError(`that leaves ${tooFew}: ${problem}`);
}
