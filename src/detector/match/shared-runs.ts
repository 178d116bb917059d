// A quick test of whether a unit could match any of some others. It errs on the side of yes.

import { hashRange } from "../../base/hash.ts";
import { Term } from "../../code/terms.ts";
import type { Site } from "../../code/unit.ts";
import { sizeOf } from "./corpus.ts";

const RUN = 3;
/** This many runs with a name in them will do; for a short unit, one for every so many terms. */
const ENOUGH = 4;
const TERMS_PER_RUN = 8;
const SLOTS = 1 << 20;

export function sharesRunsWith(sites: Site[]): (site: Site) => boolean {
  const isPresent = new Uint8Array(SLOTS);
  for (const site of sites) for (const slot of slotsOf(site)) isPresent[slot] = 1;
  const names = new Set(sites.map(({ unit }) => unit.word));
  const hashes = new Set(sites.map(({ unit }) => unit.hash));
  return (site) => {
    const { unit } = site;
    if (hashes.has(unit.hash) || (unit.contract === "" && names.has(unit.word))) return true;
    let missing = Math.min(ENOUGH, sizeOf(unit) / TERMS_PER_RUN);
    for (const slot of slotsOf(site)) if (isPresent[slot] === 1 && --missing <= 0) return true;
    return false;
  };
}

function* slotsOf({ file, unit }: Site): Generator<number> {
  const { words, kinds } = file.syntax;
  for (let at = unit.from; at + RUN <= unit.to; at++) {
    const hasName = Math.max(kinds[at], kinds[at + 1], kinds[at + 2]) >= Term.Common;
    if (hasName) yield hashRange(words, at, at + RUN) & (SLOTS - 1);
  }
}
