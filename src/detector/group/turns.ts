// Spares a scan the search for each subject that no edit has come near.
//
// A subject's turn is recorded with all that it read. The next scan replays it if those reads give the same, and if
// none of the sites that the turn could not see then would be a candidate now.

import { BOUNDS } from "../../../config/bounds.ts";
import { HASH_SEED, mix } from "../../base/hash.ts";
import type { Site, SourceFile } from "../../code/unit.ts";
import { countSteps, runStepsSoFar, stepsSoFar } from "../match/budget.ts";
import { sizeOf } from "../match/corpus.ts";
import { type Closed, Read, recordReads, type Search } from "../match/search.ts";
import type { Stamps } from "../match/stamps.ts";
import { type Outcome, readOutcome, writeOutcome } from "./turn-codec.ts";

/** One pass over the subjects. Sites are indexes into `stamps`. */
export interface Recording {
  stamps: Float64Array;
  closed: Uint8Array;
  /** Where each site's turn starts in `numbers`; 0 if it has none. */
  starts: Int32Array;
  /** For each turn: its steps, a hash of its input and of its reads' answers, the length of its reads, those, and its outcome. */
  numbers: Int32Array;
}

export interface Turn {
  /** A hash of whatever else the search is given. */
  input: number;
  search(): Outcome;
  /** Whether any site would be a candidate, if these were closed. */
  hasCandidates(closed: Closed): boolean;
}

const GONE = -1;

export class Turns {
  /** For each site its index in the last scan, and the other way round. */
  private readonly oldIndexes: Int32Array;
  private readonly newIndexes: Int32Array;
  /** The sites that are closed, or that the recorded turns have seen as they are. */
  private readonly settled: Required<Closed>;
  private readonly starts: Int32Array;
  private readonly numbers: number[] = [0];
  private readonly replayedIn = new Set<SourceFile>();

  /** The caller closes a site in `closed` only at the end of that site's own turn, and then calls `end`. */
  constructor(
    private readonly search: Search,
    private readonly stamps: Stamps,
    private readonly closed: Uint8Array,
    private readonly last: Recording | undefined,
  ) {
    this.oldIndexes = new Int32Array(closed.length).fill(GONE);
    this.newIndexes = new Int32Array(last?.stamps.length ?? 0).fill(GONE);
    const sites = closed.slice();
    this.starts = new Int32Array(closed.length);
    last?.stamps.forEach((stamp, old) => {
      const index = stamps.indexOf(stamp);
      if (index === undefined) return;
      this.oldIndexes[index] = old;
      this.newIndexes[old] = index;
      sites[index] = 1;
    });
    this.settled = { sites, keys: last ? search.postings.keysOnlyIn(sites) : new Uint8Array(0) };
  }

  /** `redo` does what the search does beside returning its outcome. */
  take(site: Site, turn: Turn, redo: (outcome: Outcome) => void): Outcome {
    const { search, numbers } = this;
    const index = search.indexOf.get(site) as number;
    const before = stepsSoFar();
    let taken = this.replay(index, turn);
    if (taken) {
      this.replayedIn.add(site.file);
      redo(taken.outcome);
    } else {
      countSteps(before - stepsSoFar());
      const reads = [Read.Counts, index, 0];
      const outcome = recordReads(search, reads, turn.search);
      taken = { outcome, reads, hash: this.hashOf(reads, turn), steps: stepsSoFar() - before };
      if (!this.canRecur(site, reads)) return outcome;
    }
    countSteps(before + taken.steps - stepsSoFar());
    this.starts[index] = numbers.length;
    numbers.push(Math.ceil(taken.steps), taken.hash, taken.reads.length);
    for (const read of taken.reads) numbers.push(read);
    writeOutcome(search, taken.outcome, numbers);
    return taken.outcome;
  }

  /** For every subject, whether it took a turn or not. */
  end(site: Site): void {
    const index = this.search.indexOf.get(site) as number;
    const old = this.oldIndexes[index];
    const { sites, keys } = this.settled;
    const isSettled = this.closed[index] | Number(old !== GONE && this.last?.closed[old] === 0);
    if (isSettled < sites[index]) this.search.postings.clearKeysOf(site, keys);
    sites[index] = isSettled;
  }

  /** A replayed turn counts at least the steps that it would take. So only where steps ran out can it have changed anything. */
  get isExact(): boolean {
    return this.replayedIn.isDisjointFrom(this.search.budget.exhausted);
  }

  recording(): Recording {
    const { corpus, budget } = this.search;
    const starts = this.starts.map((start, index) => (budget.exhausted.has(corpus.sites[index].file) ? 0 : start));
    return { stamps: this.stamps.values, closed: this.closed, starts, numbers: new Int32Array(this.numbers) };
  }

  private replay(index: number, turn: Turn): Taken | undefined {
    const { last, newIndexes, closed } = this;
    const old = this.oldIndexes[index];
    if (!last || old === GONE || last.starts[old] === 0) return undefined;
    const { numbers } = last;
    const start = last.starts[old];
    const end = start + 3 + numbers[start + 2];
    const reads: number[] = [];
    for (let at = start + 3; at < end; at += 3) {
      const read = numbers[at];
      const site = newIndexes[numbers[at + 1]];
      const detail = read === Read.Alternatives ? newIndexes[numbers[at + 2]] : numbers[at + 2];
      if (site === GONE || (read === Read.Alternatives && detail === GONE)) return undefined;
      if (read === Read.Candidate && closed[site] === 1) return undefined;
      reads.push(read, site, detail);
    }
    const hash = this.hashOf(reads, turn);
    const runSteps = runStepsSoFar();
    if (hash !== numbers[start + 1] || turn.hasCandidates(this.settled)) return undefined;
    const steps = numbers[start] + runStepsSoFar() - runSteps;
    return { outcome: readOutcome(this.search, numbers, end, newIndexes), reads, hash, steps };
  }

  private hashOf(reads: number[], { input }: Turn): number {
    let hash = mix(HASH_SEED, input);
    for (let at = 0; at < reads.length; at += 3)
      if (reads[at] !== Read.Candidate) hash = mix(hash, this.stamps.answerTo(reads[at], reads[at + 1], reads[at + 2]));
    return hash;
  }

  /** A long unit's runs may be cut off by those of any site. And what an `allow` comment covers is learned turn by turn. */
  private canRecur({ file, unit }: Site, reads: number[]): boolean {
    const { corpus, effort } = this.search;
    if (2 * effort * sizeOf(unit) > BOUNDS.runsPerUnit || file.syntax.allows.length > 0) return false;
    for (let at = 1; at < reads.length; at += 3)
      if (corpus.sites[reads[at]].file.syntax.allows.length > 0) return false;
    return true;
  }
}

interface Taken {
  outcome: Outcome;
  reads: number[];
  hash: number;
  steps: number;
}
