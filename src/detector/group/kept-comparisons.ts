// Spares a scan the comparisons that the last one made.
//
// A comparison depends on its two files, and on what the layout says. So each is kept with the questions that it put to
// the layout, and holds for as long as those get the same answers.

import { hashWide, mixWide } from "../../base/hash.ts";
import type { Comparison } from "../../code/findings.ts";
import { sitesOf } from "../../code/sites.ts";
import type { Site, SourceFile } from "../../code/unit.ts";
import type { Layout } from "../../languages/language.ts";
import { type Corpus, type Fragment, isWhole } from "../match/corpus.ts";
import { type Reuse, stampOf } from "../memo.ts";
import { effortToReuse } from "./advice.ts";
import { comparePair } from "./pair.ts";

export interface Comparer {
  compare(copy: Fragment, original: Fragment, isRewrite: boolean): Comparison;
  /** As `effortToReuse`. */
  effort(copy: Site, original: Site): number;
}

interface Compared {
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

export function comparer({ layout, files }: Corpus, reuse: Reuse | undefined): Comparer {
  const plain: Comparer = {
    compare: (copy, original, isRewrite) => comparePair(layout, copy, original, isRewrite),
    effort: (copy, original) => effortToReuse(layout, copy, original),
  };
  if (!reuse) return plain;
  const { editedNames } = reuse;
  const before = reuse.before<Compared>("compared");
  const after: Compared = { comparisons: new Map(), efforts: new Map() };
  reuse.keep("compared", after);
  const byStamp = new Map(files.map((file) => [stampOf(file), file]));
  const recorder = new Recorder(layout);
  return {
    compare(copy, original, isRewrite) {
      const key = withFragment(withFragment(Number(isRewrite), copy), original);
      return after.comparisons.getOrInsertComputed(key, () => {
        const kept = before?.comparisons.get(key);
        if (kept && holds(layout, byStamp, editedNames, kept)) return kept;
        return recorder.record((recording) => comparePair(recording, copy, original, isRewrite));
      }).comparison;
    },
    effort(copy, original) {
      const key = withSite(withSite(0, copy), original);
      const isAsBefore = editedNames && !isEdited(copy, editedNames) && !isEdited(original, editedNames);
      const effort = (isAsBefore ? before?.efforts.get(key) : undefined) ?? plain.effort(copy, original);
      if (layout.namesEditedSince) after.efforts.set(key, effort);
      return effort;
    },
  };
}

function holds(
  layout: Layout,
  files: Map<number, SourceFile>,
  editedNames: Set<string> | undefined,
  { sites, questions, answers }: Kept,
): boolean {
  if (!sites.every(([stamp]) => files.has(stamp))) return false;
  const present = sites.map(([stamp, index]) => sitesOf(files.get(stamp) as SourceFile)[index]);
  const isUntouched =
    editedNames &&
    !present.some((site) => isEdited(site, editedNames)) &&
    !questions.some((question) => editedNames.has(question[2] as string));
  if (isUntouched) return true;
  let text = "";
  for (const question of questions) {
    const ask = layout[question[0] as keyof Layout] as Method;
    const argument = (at: number): unknown => (typeof question[at] === "number" ? present[question[at]] : question[at]);
    text += textOf(ask(argument(1), argument(2), argument(3)));
  }
  return hashWide(text) === answers;
}

function isEdited({ unit }: Site, names: Set<string>): boolean {
  return names.has(unit.name) || names.has(unit.owner) || unit.scopes.some((scope) => names.has(scope));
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
  return [stamp | 0, (stamp / 2 ** 32) | 0, unit.from, unit.startByte, unit.endByte].reduce(mixWide, key);
}

function withFragment(key: number, fragment: Fragment): number {
  const { from, to, startByte, endByte } = fragment.span;
  return [from, to, startByte, endByte, Number(isWhole(fragment))].reduce(mixWide, withSite(key, fragment.site));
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
