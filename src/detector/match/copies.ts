// Counts the further places where the code that a pair shares stands. Two short copies may be chance; four are a habit.

import { DETECTION } from "../../../config/detection.ts";
import { Term } from "../../code/terms.ts";
import type { Site } from "../../code/unit.ts";
import type { Fragment } from "./corpus.ts";
import { pairTerms } from "./pairing.ts";
import { noteRead, Read, type Search } from "./search.ts";

/** How many occurrences of the shared code's rarest run are looked at. */
const MOST_TRIES = 16;
/** Terms that a further place may have added on either side of that run. */
const SLACK = 4;

/** From 0 up to `DETECTION.mostCopies`. `copy` is in one of the search's subjects. */
export function furtherCopies(search: Search, copy: Fragment, original: Fragment): number {
  const { postings, corpus } = search;
  const keys = postings.keysOf(copy.site);
  if (!keys || copy.span.to - copy.site.unit.from > keys.counts.length) return 0;
  const { unit, file } = copy.site;
  const from = Math.max(copy.span.from, unit.body);
  const { to } = copy.span;
  const pairs = pairTerms(
    file.syntax,
    from,
    to,
    original.site.file.syntax,
    Math.max(original.span.from, original.site.unit.body),
    original.span.to,
  );
  const shared = new Float32Array(to - from);
  let total = 0;
  for (let pair = 0; pair < pairs.count; pair++) {
    const weight = keys.weights[pairs.inA[pair] - unit.from];
    shared[pairs.inA[pair] - from] = weight;
    total += weight;
  }
  const isShared = (at: number): boolean => shared[at - from] > 0 || file.syntax.kinds[at] === Term.Local;
  let anchor = -1;
  for (let at = from; at < to - 2; at++) {
    const count = keys.counts[at - unit.from];
    const isRarest = count > 2 && (anchor < 0 || count < keys.counts[anchor - unit.from]);
    if (isRarest && isShared(at) && isShared(at + 1) && isShared(at + 2)) anchor = at;
  }
  if (anchor < 0) return 0;
  const key = keys.grams[anchor - unit.from];
  noteRead(search, Read.Places, copy.site, postings.hashes[key]);
  const places: { site: Site; span: { from: number; to: number } }[] = [copy, original];
  const end = Math.min(postings.starts[key + 1], postings.starts[key] + MOST_TRIES);
  for (let entry = postings.starts[key]; entry < end && places.length < 2 + DETECTION.mostCopies; entry++) {
    const site = corpus.sites[postings.sites[entry]];
    const at = postings.positions[entry];
    if (places.some((place) => place.site === site && place.span.from <= at && at < place.span.to)) continue;
    const span = {
      from: Math.max(site.unit.body, at + from - anchor - SLACK),
      to: Math.min(site.unit.to, at + to - anchor + SLACK),
    };
    if (span.to <= span.from) continue;
    const there = pairTerms(file.syntax, from, to, site.file.syntax, span.from, span.to);
    let found = 0;
    for (let pair = 0; pair < there.count; pair++) found += shared[there.inA[pair] - from];
    if (found >= DETECTION.copyShare * total)
      places.push({ site, span: { from: there.inB[0], to: there.inB[there.count - 1] + 1 } });
  }
  return places.length - 2;
}
