// Remembers which copies an agent has been told of. A copy stays told when it is moved or edited; a further one is news.

import { LINEAGE } from "../../config/detection.ts";
import { align } from "../base/align.ts";
import { hashText } from "../base/hash.ts";
import type { Findings, Group, Place } from "../code/findings.ts";
import { languageOf } from "../languages/list.ts";
import type { Memory, ToldCopy } from "../store/memory.ts";
import type { FirstPart } from "./first-part.ts";

export interface News {
  /** The new places that the agent has not heard of, each as it would be remembered. */
  untold: Map<Place, ToldCopy>;
  /** What to remember if nothing more is told. */
  memory: Memory;
}

export interface Context {
  /** Given if the findings are of this part, so that a copy may be there without being found. */
  part?: Pick<FirstPart, "deferred" | "hasRest">;
  /** Files that are still there, and no longer checked. */
  hidden?: Set<string>;
  /** What the session was told in its other work trees, whose commits may have been merged here. */
  toldElsewhere?: () => ToldCopy[];
}

/** Copies that were edited since are looked for among this many told ones, and this many untold ones. */
const MOST_COMPARED = 50;
const MOST_RIVALS = 200;
/** A line may hold a thousand functions, each of which would otherwise be remembered with all of it. */
const LONGEST_LINE = 200;
const LONGEST_TEXT = 3000;
const TOKEN = /"(?:[^"\\\n]|\\.)*"|[\p{L}\p{N}_]+|\S/gu;

export function newsIn(findings: Findings, memory: Memory, { part, hidden, toldElsewhere }: Context = {}): News {
  const copyAt = (place: Place): ToldCopy => ({
    text: excerptOf(`${place.path}\n${findings.textOf(place)}`),
    name: place.name,
  });
  const places = findings.groups.flatMap((group) => group.places.filter((place) => place.isNew));
  const untold = new Map(places.map((place) => [place, copyAt(place)]));
  const told: ToldCopy[] = [];
  const match = (place: Place, { entry }: ToldCopy): void => {
    told.push({ ...(untold.get(place) as ToldCopy), ...(entry && { entry }) });
    untold.delete(place);
  };
  /** Gives those that no place matched, in their order. */
  const claim = (known: ToldCopy[], keyOf: (text: string) => string): ToldCopy[] => {
    const waiting = Map.groupBy(known.toReversed(), ({ text }) => keyOf(excerptOf(text)));
    const unclaimed = new Set(known);
    for (const [place, { text }] of untold) {
      const copy = waiting.get(keyOf(text))?.pop();
      if (copy && unclaimed.delete(copy)) match(place, copy);
    }
    return [...unclaimed];
  };
  const unseen = claim(memory.told, (text) => text);
  // One that was gone, say in a stash, is only itself again in the same file and to the letter.
  const gone = claim(memory.gone, (text) => text);
  const isUnchecked = ({ text }: ToldCopy): boolean =>
    [part?.deferred, hidden].some((paths) => paths?.has(pathOf(text)));
  const lost = claim(
    unseen.filter((copy) => !isUnchecked(copy)),
    bodyOf,
  ).filter((copy, index) => {
    const place = index < MOST_COMPARED ? editedVersionOf(copy, untold) : undefined;
    if (place) match(place, copy);
    return !place;
  });
  if (untold.size > 0 && toldElsewhere) claim(toldElsewhere(), (text) => text);
  told.push(...unseen.filter(isUnchecked));
  if (part?.hasRest) return { untold, memory: { ...memory, told: [...told, ...lost], gone } };
  const allowed = (findings.allowed ?? []).map(({ place }) => copyAt(place));
  return { untold, memory: { ...memory, told, gone: withAllowance([...gone, ...lost], allowed) } };
}

export function toldPaths({ told }: Memory): string[] {
  return [...new Set(told.map(({ text }) => pathOf(text)))];
}

/** The groups with an untold copy, each led by that copy. */
export function groupsWithNews(groups: Group[], { untold }: News): Group[] {
  return groups.flatMap((group) => {
    const [copy, original, ...others] = group.places;
    if (untold.has(copy) || untold.has(original)) return [group];
    const news = others.find((place) => untold.has(place));
    return news ? [group.ledBy?.(news) ?? group] : [];
  });
}

/** An allowed copy is known by its code or by its name, since the comment may have come with an edit or a move. */
function withAllowance(gone: ToldCopy[], allowed: ToldCopy[]): ToldCopy[] {
  const keys = [
    ({ text }: ToldCopy) => text,
    ({ text, name }: ToldCopy) => `${pathOf(text)}\n${name}`,
    ({ text }: ToldCopy) => bodyOf(text),
  ];
  const [free, matched] = [new Set(allowed), new Set<ToldCopy>()];
  for (const keyOf of keys) {
    const waiting = Map.groupBy(free, keyOf);
    for (const copy of gone.toReversed()) {
      const partner = matched.has(copy) ? undefined : waiting.get(keyOf(copy))?.pop();
      if (partner && free.delete(partner)) matched.add(copy);
    }
  }
  return gone.map((copy) => {
    const { isAllowed: _, ...plain } = copy;
    return matched.has(copy) ? { ...plain, isAllowed: true } : plain;
  });
}

function editedVersionOf({ text }: ToldCopy, untold: Map<Place, ToldCopy>): Place | undefined {
  const isNear = (place: Place): number => Number(place.path === pathOf(text));
  const rivals = [...untold].sort(([a], [b]) => isNear(b) - isNear(a)).slice(0, MOST_RIVALS);
  const tokens = tokensOf(excerptOf(text));
  const alike = rivals.map(([place, rival]) => ({ place, share: likeness(tokens, tokensOf(rival.text)) }));
  const [closest] = alike.sort((a, b) => b.share - a.share);
  return closest?.share >= LINEAGE.toldSimilarity ? closest.place : undefined;
}

function excerptOf(text: string): string {
  const lines = bodyOf(text).slice(0, LONGEST_TEXT).split("\n");
  return [pathOf(text), ...lines.map((line) => line.slice(0, LONGEST_LINE))].join("\n");
}

function pathOf(text: string): string {
  return text.slice(0, text.indexOf("\n"));
}

function bodyOf(text: string): string {
  return text.slice(text.indexOf("\n") + 1);
}

function tokensOf(text: string): Int32Array {
  const comments = languageOf(pathOf(text))?.comments;
  const code = comments ? bodyOf(text).replace(comments, "") : bodyOf(text);
  return Int32Array.from(code.match(TOKEN) ?? [], hashText);
}

function likeness(first: Int32Array, second: Int32Array): number {
  const partners = new Int32Array(first.length);
  align(first, first.length, second, second.length, partners);
  return (2 * partners.filter((partner) => partner >= 0).length) / (first.length + second.length);
}
