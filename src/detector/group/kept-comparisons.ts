// Spares a scan the comparisons that the last one made.
//
// A comparison depends on its two files, and on what the layout says. So each is kept with the questions that it put to
// the layout, and holds for as long as those get the same answers.

import { hashWide } from "../../base/hash.ts";
import type { Comparison } from "../../code/findings.ts";
import { sitesOf } from "../../code/sites.ts";
import type { Site, SourceFile } from "../../code/unit.ts";
import type { Layout } from "../../languages/language.ts";
import { type Fragment, isWhole } from "../match/corpus.ts";
import { type Memo, stampOf } from "../memo.ts";
import { comparePair } from "./pair.ts";

export type Compare = (copy: Fragment, original: Fragment, isRewrite: boolean) => Comparison;

/** A file's stamp, and the index of a unit in it. */
type SiteName = [number, number];
/** A method of the layout and its arguments. A number is an index among the comparison's sites. */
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

export function comparer(layout: Layout, files: SourceFile[], memo: Memo | undefined): Compare {
  if (!memo) return (copy, original, isRewrite) => comparePair(layout, copy, original, isRewrite);
  const name = `comparisons ${layout.language}`;
  const before = memo.before.get(name) as Map<string, Kept> | undefined;
  const after = new Map<string, Kept>();
  memo.after.set(name, after);
  const byStamp = new Map(files.map((file) => [stampOf(file), file]));
  const recorder = new Recorder(layout);
  return (copy, original, isRewrite) => {
    const key = `${keyOf(copy)} ${keyOf(original)} ${Number(isRewrite)}`;
    return after.getOrInsertComputed(key, () => {
      const kept = before?.get(key);
      if (kept && holds(layout, byStamp, kept)) return kept;
      return recorder.record((recording) => comparePair(recording, copy, original, isRewrite));
    }).comparison;
  };
}

function holds(layout: Layout, files: Map<number, SourceFile>, { sites, questions, answers }: Kept): boolean {
  if (!sites.every(([stamp]) => files.has(stamp))) return false;
  const present = sites.map(([stamp, index]) => sitesOf(files.get(stamp) as SourceFile)[index]);
  let text = "";
  for (const [method, ...values] of questions) {
    const ask = layout[method as keyof Layout] as Method;
    text += textOf(ask(...values.map((value) => (typeof value === "number" ? present[value] : value))));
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

function keyOf(fragment: Fragment): string {
  const { site, span } = fragment;
  return `${nameOf(site)}${isWhole(fragment) ? "" : ` ${span.from} ${span.to} ${span.startByte} ${span.endByte}`}`;
}

function nameOf({ file, unit }: Site): SiteName {
  return [stampOf(file), file.syntax.units.indexOf(unit)];
}

function isSite(value: unknown): value is Site {
  return typeof value === "object" && value !== null && "unit" in value;
}

function textOf(answer: unknown): string {
  return `${JSON.stringify(isSite(answer) ? nameOf(answer) : answer)}\n`;
}
