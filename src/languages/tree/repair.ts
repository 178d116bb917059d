// Blanks out what does not parse, so that it takes no neighbour with it.
//
// The text is cut into statements by indentation, and each is parsed by itself. One that fails but has a sound head,
// such as a class, is cut again inside. Offsets never change.

import { addTo } from "../../base/arrays.ts";
import type { RepairRules } from "./table.ts";

export type Range = [start: number, end: number];

/** What stands before and after a statement where it is parsed by itself. */
interface Frame {
  before: string;
  after: string;
  depth: number;
}

/** Below this depth a broken statement goes as a whole. */
const DEEPEST = 4;
/** A long string is looked for across this many cuts. */
const MOST_JOINED = 200;
/** A head may have brackets at the ends of its own lines, before the one that opens its body. */
const MOST_HEADS = 3;
const CLOSER_OF: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

export class Repair {
  /** In order. */
  readonly broken: Range[] = [];
  /** Brackets that are never closed get their closers at these offsets. */
  private readonly closers = new Map<number, string[]>();

  constructor(
    private readonly text: string,
    private readonly rules: RepairRules,
    private readonly parses: (text: string) => boolean,
  ) {
    this.mend([0, text.length], { before: "", after: "", depth: 0 });
  }

  /** Closers at the end of the file may make it longer. */
  result([start, end]: Range = [0, this.text.length]): string {
    let text = "";
    let at = start;
    for (const [from, to] of this.broken) {
      if (from < start || to > end) continue;
      const closers = this.closers.get(to)?.join("") ?? "";
      const blank = this.text.slice(from, to).replace(/[^\n]/g, " ");
      const room = to === this.text.length ? blank : blank.slice(0, Math.max(0, blank.length - closers.length - 1));
      text += this.text.slice(at, from) + (closers === "" ? blank : `${room}${closers}\n`);
      at = to;
    }
    return text + this.text.slice(at, end);
  }

  private mend(range: Range, frame: Frame): void {
    const cuts = this.cutsIn(range);
    for (let at = 0; at + 1 < cuts.length; at++) {
      if (this.isSound(this.text.slice(cuts[at], cuts[at + 1]), frame)) continue;
      const joined = this.endOfLongQuote(cuts, at);
      if (joined > at + 1 && this.mendAcrossQuotes([cuts[at], cuts[joined]], frame)) at = joined - 1;
      else this.mendStatement([cuts[at], cuts[at + 1]], frame);
    }
  }

  /** False, with nothing changed, if the quotes are what is broken: the next string's start only seemed to close them. */
  private mendAcrossQuotes(range: Range, frame: Frame): boolean {
    if (this.isSound(this.text.slice(...range), frame)) return true;
    const known = this.broken.length;
    this.mendStatement(range, frame);
    if (this.broken.slice(known).every((each) => this.quotesIn(each) === 0)) return true;
    this.forgetSince(known);
    return false;
  }

  private forgetSince(count: number): void {
    for (const [, end] of this.broken.splice(count)) this.closers.delete(end);
  }

  private quotesIn(range: Range): number {
    return (this.text.slice(...range).match(this.rules.longQuotes) ?? []).filter((mark) => mark[0] !== "\\").length;
  }

  private mendStatement(range: Range, frame: Frame): void {
    const known = this.broken.length;
    // What is mended by itself may not fit beside its neighbours. Then each broken statement in it goes as a whole.
    for (const depth of frame.depth < DEEPEST ? new Set([frame.depth + 1, DEEPEST]) : []) {
      if (!this.mendInside(range, { ...frame, depth })) break;
      const text = this.result(range);
      const keepsOffsets = text.length === range[1] - range[0] || range[1] === this.text.length;
      if (keepsOffsets && this.isSound(text, frame)) return;
      this.forgetSince(known);
    }
    this.broken.push(range);
  }

  /** False if the statement has no sound head. */
  private mendInside([start, end]: Range, { before, after, depth }: Frame): boolean {
    const text = this.text.slice(start, end);
    const frameOf = (head: string): Frame => ({
      before: before + head,
      after: `\n${this.closersOf(head)}${after}`,
      depth,
    });
    const head = text
      .matchAll(this.rules.opensBody)
      .take(MOST_HEADS)
      .map((opening) => text.slice(0, opening.index + opening[0].length))
      .find((each) => this.isSound("", frameOf(each)));
    if (head === undefined) return false;
    const [closers, frame] = [this.closersOf(head), frameOf(head)];
    const indentation = /^[ \t]*/.exec(head.slice(head.lastIndexOf("\n", head.length - 2) + 1))?.[0];
    const tail = closers === "" ? null : new RegExp(`^${indentation}[)\\]}]`, "m").exec(text.slice(head.length));
    const bodyEnd = tail ? start + head.length + tail.index : end;
    this.mend([start + head.length, bodyEnd], frame);
    if (tail || closers === "") return true;
    // The closers need room: the white space after the last statement, or what is blanked anyway.
    const [lastStart, lastEnd] = this.broken.at(-1) ?? [0, 0];
    if (lastEnd !== end || lastStart < start) this.broken.push([start + text.trimEnd().length, end]);
    addTo(this.closers, end, closers);
    return true;
  }

  private isSound(text: string, { before, after }: Frame): boolean {
    return this.parses(before + text + after);
  }

  /** Where the statements in the range start, and then its end. */
  private cutsIn([start, end]: Range): number[] {
    const cuts = [start];
    let least = Number.POSITIVE_INFINITY;
    let isDecorated = true;
    for (const line of this.text.slice(start, end).matchAll(/^([ \t]*)(\S.{0,11})/gm)) {
      const [, { length: indentation }, words] = line;
      if (least === Number.POSITIVE_INFINITY) least = indentation;
      if (indentation > least || this.rules.continues.test(words)) continue;
      if (!isDecorated) cuts.push(start + line.index);
      isDecorated = words.startsWith("@");
    }
    return [...cuts, end];
  }

  /** The first cut after `from` that is in no string or comment that started since. */
  private endOfLongQuote(cuts: number[], from: number): number {
    let quotes = 0;
    for (let at = from + 1; at < cuts.length && at < from + MOST_JOINED; at++) {
      quotes += this.quotesIn([cuts[at - 1], cuts[at]]);
      if (quotes % 2 === 0) return at;
    }
    return from;
  }

  private closersOf(head: string): string {
    const open: string[] = [];
    for (const [bracket] of head.replace(this.rules.noCode, "").matchAll(/[()[\]{}]/g)) {
      if (bracket in CLOSER_OF) open.push(CLOSER_OF[bracket]);
      else open.pop();
    }
    return open.reverse().join("");
  }
}
