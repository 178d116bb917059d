// Spares a scan the search for each subject that no edit has come near.
//
// A subject's turn is recorded with its leads and all that it read. The next scan replays it if those reads give the
// same, and if its leads make no candidate of a site that it could not see then.

import { BOUNDS } from "../../../config/bounds.ts";
import { HASH_SEED, mix } from "../../base/hash.ts";
import { NumberList } from "../../base/number-list.ts";
import type { Site, SourceFile } from "../../code/unit.ts";
import { countSteps, runStepsSoFar, stepsSoFar } from "../match/budget.ts";
import { Changed, type Changes } from "../match/changes.ts";
import { sizeOf } from "../match/corpus.ts";
import { Entries, EVERY_HASH } from "../match/entries.ts";
import type { Leads } from "../match/leads.ts";
import { isHuge } from "../match/postings.ts";
import { Read, type Search, type Trace } from "../match/search.ts";
import { NO_TWIN } from "../match/twins.ts";
import type { Verdict } from "./link.ts";
import { type Outcome, readOutcome, writeOutcome } from "./outcome.ts";

/** One pass over the subjects, by the sites' indexes. */
export interface Recording {
  closed: Uint8Array;
  /** Where each site's turn starts in `numbers`; 0 if it has none. */
  starts: Int32Array;
  /** For each turn: a `Head`, its reads, a hash and a value for each lead, and its outcome. */
  numbers: Int32Array;
  verdicts: Verdict[];
}

/** The last scan's pass, and what has changed since. */
export interface Past {
  recording: Recording;
  changes: Changes;
}

export interface Turn {
  /** A hash of whatever else the search is given. */
  input: number;
  search(): Outcome;
  /** Whether these leads would make any site a candidate, but for those with a 1 in `closed`. */
  hasCandidates(leads: Leads, closed: Uint8Array): boolean;
}

/** `Hash` is of the turn's input and of the layout's answers. `Reads` and `Leads` count numbers. */
const Head = { Steps: 0, Hash: 1, Reads: 2, Leads: 3 } as const;
const HEAD = 4;
/** Votes are rounded up to so many steps. That can only add candidates, and so searches. */
const VALUE_STEPS = 1024;
const SIEVE_SLOTS = 1 << 18;

export class Turns {
  /** 1 for the sites that are closed, or that the recorded turns have seen as they are. */
  private readonly settled: Uint8Array;
  /** Passes the hashes of all that stands in the others. */
  private readonly unsettled = new Uint8Array(SIEVE_SLOTS);
  private readonly entries = new Entries(1 << 8);
  private readonly starts: Int32Array;
  private readonly numbers: NumberList;
  private readonly verdicts: Verdict[] = [];
  private readonly replayedIn = new Set<SourceFile>();

  /** The caller closes a site in `closed` only at the end of that site's own turn, and then calls `end`. */
  constructor(
    private readonly search: Search,
    private readonly closed: Uint8Array,
    private readonly past: Past | undefined,
  ) {
    this.settled = new Uint8Array(closed.length).fill(1);
    this.starts = new Int32Array(closed.length);
    this.numbers = new NumberList(Math.ceil(1.1 * (past?.recording.numbers.length ?? 32 * closed.length)));
    this.numbers.push(0);
    for (let index = 0; past && index < closed.length; index++)
      if (past.changes.oldIndexes[index] === NO_TWIN && closed[index] === 0) this.unsettle(index);
  }

  /** `redo` does what the search does beside returning its outcome. */
  take(index: number, turn: Turn, redo: (outcome: Outcome) => void): Outcome {
    const { search, numbers, past } = this;
    const site = search.corpus.sites[index];
    const [start, before] = [numbers.length, stepsSoFar()];
    let outcome = past && this.replay(past, index, turn);
    countSteps(before - stepsSoFar());
    if (outcome) {
      this.replayedIn.add(site.file);
      countSteps(numbers.values[start + Head.Steps]);
      redo(outcome);
    } else {
      numbers.length = start;
      const trace: Trace = { reads: [Read.Counts, index, 0], leads: { keys: [], values: [] } };
      search.trace = trace;
      outcome = turn.search();
      search.trace = undefined;
      if (!this.canRecur(site, trace)) return outcome;
      this.record(trace, turn, stepsSoFar() - before);
    }
    this.starts[index] = start;
    writeOutcome(search, outcome, numbers, this.verdicts);
    return outcome;
  }

  /** For every subject, whether it took a turn or not. */
  end(index: number): void {
    if (!this.past) return;
    const { recording, changes } = this.past;
    const old = changes.oldIndexes[index];
    if (this.closed[index] === 1) this.settled[index] = 1;
    else if (old !== NO_TWIN && recording.closed[old] === 1) this.unsettle(index);
  }

  /** A replayed turn counts at least the steps that it would take. So only where steps ran out can it have changed anything. */
  get isExact(): boolean {
    return this.replayedIn.isDisjointFrom(this.search.budget.exhausted);
  }

  recording(): Recording {
    const { corpus, budget } = this.search;
    const starts = this.starts.map((start, index) => (budget.exhausted.has(corpus.sites[index].file) ? 0 : start));
    return { closed: this.closed, starts, numbers: this.numbers.toArray(), verdicts: this.verdicts };
  }

  private unsettle(index: number): void {
    this.settled[index] = 0;
    this.entries.end = 0;
    this.entries.addAll(this.search.corpus.sites[index], index, EVERY_HASH);
    this.entries.markIn(this.unsettled);
  }

  private record({ reads, leads: { keys, values } }: Trace, turn: Turn, steps: number): void {
    const { numbers } = this;
    const start = numbers.length;
    for (const value of [Math.ceil(steps), 0, reads.length, 2 * keys.length]) numbers.push(value);
    for (const read of reads) numbers.push(read);
    for (let at = 0; at < keys.length; at++) {
      numbers.push(this.search.postings.hashes[keys[at]]);
      numbers.push(Math.ceil(values[at] * VALUE_STEPS));
    }
    numbers.values[start + Head.Hash] = this.hashOf(start, turn);
  }

  /** Copies the turn's record as it goes, but for its outcome. */
  private replay({ recording, changes }: Past, index: number, turn: Turn): Outcome | undefined {
    const old = changes.oldIndexes[index];
    if (old === NO_TWIN || recording.starts[old] === 0) return undefined;
    const from = recording.starts[old];
    const length = HEAD + recording.numbers[from + Head.Reads] + recording.numbers[from + Head.Leads];
    const start = this.numbers.length;
    this.numbers.append(recording.numbers, from, from + length);
    const { values } = this.numbers;
    const leadsAt = start + HEAD + values[start + Head.Reads];
    for (let at = start + HEAD; at < leadsAt; at += 3) if (!this.renumberRead(changes, at)) return undefined;
    if (this.hashOf(start, turn) !== values[start + Head.Hash]) return undefined;
    const leads = this.leadsToUnsettled(leadsAt, start + length);
    const runSteps = runStepsSoFar();
    if (leads && turn.hasCandidates(leads, this.settled)) return undefined;
    values[start + Head.Steps] += runStepsSoFar() - runSteps;
    return readOutcome(this.search, changes, recording, from + length);
  }

  /** False if the read may give something else now. */
  private renumberRead({ newIndexes, flags, touched }: Changes, at: number): boolean {
    const { values } = this.numbers;
    const site = newIndexes[values[at + 1]];
    if (site === NO_TWIN || flags[site] & Changed.Weights) return false;
    values[at + 1] = site;
    switch (values[at]) {
      case Read.Candidate:
        return this.closed[site] === 0;
      case Read.Counts:
        return flags[site] === 0;
      case Read.Places:
        return !touched.has(values[at + 2]);
      default:
        values[at + 2] = newIndexes[values[at + 2]];
        return values[at + 2] !== NO_TWIN;
    }
  }

  private leadsToUnsettled(from: number, to: number): Leads | undefined {
    const { values } = this.numbers;
    let leads: Leads | undefined;
    for (let at = from; at < to; at += 2) {
      if (this.unsettled[values[at] & (SIEVE_SLOTS - 1)] === 0) continue;
      leads ??= { keys: [], values: [] };
      leads.keys.push(this.search.postings.keyOf(values[at]));
      leads.values.push(values[at + 1] / VALUE_STEPS);
    }
    return leads;
  }

  private hashOf(start: number, { input }: Turn): number {
    const { layout, sites } = this.search.corpus;
    const { values } = this.numbers;
    let hash = mix(HASH_SEED, input);
    for (let at = start + HEAD, end = at + values[start + Head.Reads]; at < end; at += 3)
      if (values[at] === Read.Alternatives)
        hash = mix(hash, Number(layout.areAlternatives(sites[values[at + 1]], sites[values[at + 2]])));
    return hash;
  }

  /**
   * A long unit's runs may be cut off by those of any site, and a huge file's entries by its other units. What an `allow`
   * comment covers is learned turn by turn.
   */
  private canRecur({ unit }: Site, { reads, leads }: Trace): boolean {
    const { corpus, postings } = this.search;
    const visits = leads.keys.reduce((sum, key) => sum + postings.countOf(key), 0);
    // A rounded count may fall short by a seventh.
    if (1.2 * visits > BOUNDS.runsPerUnit || sizeOf(unit) > BOUNDS.termsPerUnit) return false;
    for (let at = 0; at < reads.length; at += 3) {
      const { file } = corpus.sites[reads[at + 1]];
      if (file.syntax.allows.length > 0 || (reads[at] === Read.Counts && isHuge(file))) return false;
    }
    return true;
  }
}
