// Tells whether what a search has read is still the same in a later scan.
//
// Whatever a score comes to depend on must be in a site's stamp, or be noted as a read. A test compares the scans of
// edited projects with and without a memo.

import { HASH_SEED, mix, mixWide } from "../../base/hash.ts";
import { Term } from "../../code/terms.ts";
import type { Site } from "../../code/unit.ts";
import { stampOf } from "../memo.ts";
import { MOST_TRIES } from "./copies.ts";
import { NO_KEY } from "./key-table.ts";
import { helpersOf } from "./literals.ts";
import type { Keys } from "./postings.ts";
import { Read, type Search } from "./search.ts";

/** The corpus's sites, as they can be told again in another scan. */
export class Stamps {
  /** By a site's index. It stands for the site's file, its place in that, and what the project makes of it. */
  readonly values: Float64Array;
  private readonly indexes = new Map<number, number>();
  private readonly counts: (number | undefined)[];

  constructor(private readonly search: Search) {
    const { sites } = search.corpus;
    this.values = new Float64Array(sites.length);
    this.counts = new Array(sites.length);
    for (let index = 0, inFile = 0; index < sites.length; index++, inFile++) {
      if (sites[index].file !== sites[index - 1]?.file) inFile = 0;
      this.values[index] = mixWide(mixWide(stampOf(sites[index].file), inFile), this.standingOf(sites[index]));
      this.indexes.set(this.values[index], index);
    }
  }

  indexOf(stamp: number): number | undefined {
    return this.indexes.get(stamp);
  }

  /** A hash of what the read finds now. `site` is an index, as `detail` is for `Read.Alternatives`. */
  answerTo(read: number, site: number, detail: number): number {
    const { corpus, postings } = this.search;
    const { sites } = corpus;
    if (read === Read.Alternatives) return Number(corpus.layout.areAlternatives(sites[site], sites[detail]));
    if (read === Read.Counts) return this.countsOf(site);
    let hash = HASH_SEED;
    if (read === Read.Helpers) {
      for (const helper of helpersOf(corpus, detail))
        hash = mix(mix(hash, this.values[this.search.indexOf.get(helper.site) as number]), helper.span.from);
    } else if (read === Read.Places) {
      const key = (postings.keysOf.get(sites[site]) as Keys).grams[detail];
      const end = Math.min(postings.starts[key + 1], postings.starts[key] + MOST_TRIES);
      for (let entry = postings.starts[key]; entry < end; entry++)
        hash = mix(mix(hash, this.values[postings.sites[entry]]), postings.positions[entry]);
    }
    return hash;
  }

  private standingOf(site: Site): number {
    const { corpus, postings } = this.search;
    const { layout, weights } = corpus;
    const { syntax } = site.file;
    const { kinds, words } = syntax;
    const { from, to, word } = site.unit;
    const roles =
      Number(layout.isTest(site)) + 2 * Number(layout.isPublic(site)) + 4 * Number(layout.standsAlone(site));
    const weighed = postings.keysOf.get(site)?.weights.length ?? -1;
    let hash = mix(mix(mix(HASH_SEED, roles), weights.definitionsOf(word)), weighed);
    for (let at = from; at < to; at++) {
      if (kinds[at] < Term.Name) continue;
      // As a whole number, with a spare bit for a call of the project's own function.
      const weight = (weights.of(syntax, at) * 2 ** 29) << 1;
      hash = mix(hash, weight | Number(kinds[at] === Term.Call && weights.definitionsOf(words[at]) > 0));
    }
    return hash;
  }

  private countsOf(index: number): number {
    const known = this.counts[index];
    if (known !== undefined) return known;
    const { corpus, postings } = this.search;
    const keys = postings.keysOf.get(corpus.sites[index]);
    if (!keys) return 0;
    const { counts, words } = keys;
    let hash = mix(mix(HASH_SEED, postings.countOf(keys.name)), postings.countOf(keys.shape));
    for (const word of keys.nameWords) hash = mix(hash, postings.countOf(word));
    for (let at = 0; at < counts.length; at++) {
      hash = mix(hash, counts[at]);
      if (words[at] !== NO_KEY) hash = mix(hash, postings.countOf(words[at]));
    }
    this.counts[index] = hash;
    return hash;
  }
}
