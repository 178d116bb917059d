// Spares a scan the comparisons that the last one made.
//
// A comparison depends on its two files, and on what the layout says. So each is kept with the questions that it put to
// the layout, and holds for as long as those get the same answers. They are asked again only where an edit reaches.

import { hashWide, mixWide } from "../../base/hash.ts";
import type { Comparison } from "../../code/findings.ts";
import { sitesOf } from "../../code/sites.ts";
import type { Site, SourceFile } from "../../code/unit.ts";
import type { Layout, Reach } from "../../languages/language.ts";
import { type Fragment, isWhole } from "../match/corpus.ts";
import { stampOf } from "../memo.ts";
import { effortToReuse } from "./advice.ts";
import { comparePair } from "./pair.ts";

export interface Comparer {
  compare(copy: Fragment, original: Fragment, isRewrite: boolean): Comparison;
  /** As `effortToReuse`. */
  effort(copy: Site, original: Site): number;
}

export interface Compared {
  comparisons: Map<number, Kept>;
  efforts: Map<number, number>;
}

/** A file's stamp, and the index of a unit in it. */
type SiteName = [number, number];
/** A method of the layout and up to three arguments. A number is an index among the comparison's sites; a name comes second. */
type Question = [string, ...unknown[]];
type Method = (...values: unknown[]) => unknown;

interface Kept {
  comparison: Comparison;
  sites: SiteName[];
  questions: Question[];
  /** A hash of them all. */
  answers: number;
}

/** These read nothing but the file or the units that they are given. */
const LOCAL: (keyof Layout)[] = ["tokensOf", "haveDictatedName"];

export function plainComparer(layout: Layout): Comparer {
  return {
    compare: (copy, original, isRewrite) => comparePair(layout, copy, original, isRewrite),
    effort: (copy, original) => effortToReuse(layout, copy, original),
  };
}

export class KeepingComparer implements Comparer {
  /** All that was asked for, or added. */
  readonly compared: Compared = { comparisons: new Map(), efforts: new Map() };
  private readonly byStamp: Map<number, SourceFile>;
  private readonly recorder: Recorder;

  /** `before` is the last scan's, and `reach` that of the edits since. */
  constructor(
    private readonly layout: Layout,
    files: SourceFile[],
    private readonly before?: Compared,
    private readonly reach?: Reach,
  ) {
    this.byStamp = new Map(files.map((file) => [stampOf(file), file]));
    this.recorder = new Recorder(layout);
  }

  compare(copy: Fragment, original: Fragment, isRewrite: boolean): Comparison {
    const key = withFragment(withFragment(Number(isRewrite), copy), original);
    return this.compared.comparisons.getOrInsertComputed(key, () => {
      const kept = this.before?.comparisons.get(key);
      if (kept && holds(this.layout, this.byStamp, this.reach, kept)) return kept;
      return this.recorder.record((recording) => comparePair(recording, copy, original, isRewrite));
    }).comparison;
  }

  effort(copy: Site, original: Site): number {
    const { reach } = this;
    return this.compared.efforts.getOrInsertComputed(withSite(withSite(0, copy), original), (key) => {
      const isAsBefore = reach && !reach.hasSite(copy) && !reach.hasSite(original);
      return (isAsBefore ? this.before?.efforts.get(key) : undefined) ?? effortToReuse(this.layout, copy, original);
    });
  }

  /** What another has worked out for the same files. */
  add({ comparisons, efforts }: Compared): void {
    for (const [key, kept] of comparisons) this.compared.comparisons.set(key, kept);
    for (const [key, effort] of efforts) this.compared.efforts.set(key, effort);
  }
}

function holds(
  layout: Layout,
  files: Map<number, SourceFile>,
  reach: Reach | undefined,
  { sites, questions, answers }: Kept,
): boolean {
  if (!sites.every(([stamp]) => files.has(stamp))) return false;
  const present = sites.map(([stamp, index]) => sitesOf(files.get(stamp) as SourceFile)[index]);
  // Whatever takes more than sites and a name may look up any name.
  const isReached = ([, , detail]: Question): boolean =>
    typeof detail === "object" || (typeof detail === "string" && reach?.hasName(detail) === true);
  if (reach && !present.some(reach.hasSite) && !questions.some(isReached)) return true;
  let text = "";
  for (const question of questions) {
    const ask = layout[question[0] as keyof Layout] as Method;
    const argument = (at: number): unknown => (typeof question[at] === "number" ? present[question[at]] : question[at]);
    text += textOf(ask(argument(1), argument(2), argument(3)));
  }
  return hashWide(text) === answers;
}

class Recorder {
  private readonly recording: Layout;
  private sites: Site[] = [];
  private questions = new Map<string, Question>();
  private answers = "";

  constructor(layout: Layout) {
    const methods = Object.entries(layout).filter(
      ([name, value]) => typeof value === "function" && !LOCAL.includes(name as keyof Layout),
    );
    this.recording = { ...layout, ...Object.fromEntries(methods.map(([name, ask]) => [name, this.noting(name, ask)])) };
  }

  record(compare: (layout: Layout) => Comparison): Kept {
    [this.sites, this.questions, this.answers] = [[], new Map(), ""];
    const comparison = compare(this.recording);
    const questions = [...this.questions.values()];
    return { comparison, sites: this.sites.map(nameOf), questions, answers: hashWide(this.answers) };
  }

  private noting(method: string, ask: Method): Method {
    return (...values) => {
      const answer = ask(...values);
      const question: Question = [method, ...values.map((value) => (isSite(value) ? this.numberOf(value) : value))];
      const key = JSON.stringify(question);
      if (!this.questions.has(key)) {
        this.questions.set(key, question);
        this.answers += textOf(answer);
      }
      return answer;
    };
  }

  private numberOf(site: Site): number {
    const known = this.sites.indexOf(site);
    return known < 0 ? this.sites.push(site) - 1 : known;
  }
}

/** Mixes it into a key. */
function withSite(key: number, { file, unit }: Site): number {
  const stamp = stampOf(file);
  return mixWide(mixWide(mixWide(mixWide(key, stamp | 0), (stamp / 2 ** 32) | 0), unit.from), unit.startByte);
}

function withFragment(key: number, fragment: Fragment): number {
  const { from, to, startByte, endByte } = fragment.span;
  const ofSite = withSite(key, fragment.site);
  return isWhole(fragment) ? ofSite : mixWide(mixWide(mixWide(mixWide(ofSite, from), to), startByte), endByte);
}

function nameOf({ file, unit }: Site): SiteName {
  return [stampOf(file), file.syntax.units.indexOf(unit)];
}

function isSite(value: unknown): value is Site {
  return typeof value === "object" && value !== null && "unit" in value;
}

function textOf(answer: unknown): string {
  if (typeof answer === "string") return `"${answer}\0`;
  return `${typeof answer === "object" ? JSON.stringify(isSite(answer) ? nameOf(answer) : answer) : answer}\0`;
}
