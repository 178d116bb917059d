// Remembers which copies an agent has been told of. A copy stays told when it is moved or edited; a further one is news.

import { LINEAGE } from "../../config/detection.ts";
import { align } from "../base/align.ts";
import { hashText } from "../base/hash.ts";
import type { Findings, Group, Place } from "../code/findings.ts";
import { languageOf } from "../languages/list.ts";
import type { Memory } from "../store/sessions.ts";

export interface News {
  /** The groups with an untold copy, led by that copy. */
  groups: Group[];
  /** What to remember if nothing more is told, and if `groups` are. */
  memory: Memory;
  memoryAfterwards: Memory;
}

const MOST_GONE = 200;
/** Copies that were edited since are looked for among this many told ones. */
const MOST_COMPARED = 50;
const TOKEN = /"(?:[^"\\\n]|\\.)*"|[\p{L}\p{N}_]+|\S/gu;

export function newsIn({ groups, textOf }: Findings, memory: Memory): News {
  const copies = groups.flatMap((group) => group.places.filter((place) => place.isNew));
  const texts = new Map(copies.map((place) => [place, `${place.path}\n${textOf(place)}`]));
  const untold = new Set(copies);
  const claim = (known: string[], keyOf: (text: string) => string): string[] => {
    const waiting = Map.groupBy(known, keyOf);
    for (const place of untold)
      if (waiting.get(keyOf(texts.get(place) as string))?.pop() !== undefined) untold.delete(place);
    return [...waiting.values()].flat();
  };
  const missing = claim(memory.told, (text) => text);
  // One that was gone, say in a stash, is only itself again in the same file and to the letter.
  const gone = claim(memory.gone, (text) => text);
  claim(missing, bodyOf).forEach((text, index) => {
    const rivals = index < MOST_COMPARED ? [...untold] : [];
    const alike = rivals.map((place) => ({ place, share: likeness(text, texts.get(place) as string) }));
    const [closest] = alike.sort((a, b) => b.share - a.share);
    if (closest?.share >= LINEAGE.toldSimilarity) untold.delete(closest.place);
    else gone.push(text);
  });
  const remembering = (places: Place[]): Memory => ({
    ...memory,
    told: places.map((place) => texts.get(place) as string),
    gone: gone.slice(-MOST_GONE),
  });
  return {
    groups: groups.flatMap((group) => ledByNews(group, untold)),
    memory: remembering(copies.filter((place) => !untold.has(place))),
    memoryAfterwards: remembering(copies),
  };
}

function bodyOf(text: string): string {
  return text.slice(text.indexOf("\n") + 1);
}

function ledByNews(group: Group, untold: Set<Place>): Group[] {
  const [copy, original, ...others] = group.places;
  if (untold.has(copy) || untold.has(original)) return [group];
  const news = others.filter((place) => untold.has(place));
  if (news.length === 0) return [];
  return [group.ledBy?.(news[0]) ?? group];
}

function likeness(a: string, b: string): number {
  const [first, second] = [a, b].map((text) => {
    const comments = languageOf(text.slice(0, text.indexOf("\n")))?.comments;
    const code = comments ? bodyOf(text).replace(comments, "") : bodyOf(text);
    return Int32Array.from(code.match(TOKEN) ?? [], hashText);
  });
  const partners = new Int32Array(first.length);
  align(first, first.length, second, second.length, partners);
  return (2 * partners.filter((partner) => partner >= 0).length) / (first.length + second.length);
}
