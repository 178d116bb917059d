// Remembers which copies an agent has been told of. Each told copy excuses one present copy, moved or edited.

import { LINEAGE } from "../../config/detection.ts";
import { align } from "../base/align.ts";
import type { Findings, Group, Place } from "../code/findings.ts";
import { lex } from "../rust/lexer.ts";
import { Tokens } from "../rust/tokens.ts";

export interface News {
  /** The groups with an untold copy, led by that copy. */
  groups: Group[];
  /** The told copies that are still there. One that is gone is forgotten, so writing it again is news. */
  told: string[];
  /** The same, once `groups` have been told as well. */
  toldAfterwards: string[];
}

/** Copies that were edited since are looked for among this many told ones. */
const MOST_COMPARED = 50;
const tokens = new Tokens();

export function newsIn({ groups, textOf }: Findings, told: string[]): News {
  const copies = groups.flatMap((group) => group.places.filter((place) => place.isNew));
  const texts = new Map(copies.map((place) => [place, `${place.path}\n${textOf(place)}`]));
  const untold = new Set(copies);
  let unclaimed = told;
  for (const keyOf of [(text: string): string => text, bodyOf]) {
    const waiting = Map.groupBy(unclaimed, keyOf);
    for (const place of untold)
      if (waiting.get(keyOf(texts.get(place) as string))?.pop() !== undefined) untold.delete(place);
    unclaimed = [...waiting.values()].flat();
  }
  for (const text of unclaimed.slice(0, MOST_COMPARED)) {
    const alike = [...untold].map((place) => ({
      place,
      share: likeness(bodyOf(text), bodyOf(texts.get(place) as string)),
    }));
    const [closest] = alike.sort((a, b) => b.share - a.share);
    if (closest?.share >= LINEAGE.toldSimilarity) untold.delete(closest.place);
  }
  const textsOf = (places: Place[]): string[] => places.map((place) => texts.get(place) as string);
  return {
    groups: groups.flatMap((group) => ledByNews(group, untold)),
    told: textsOf(copies.filter((place) => !untold.has(place))),
    toldAfterwards: textsOf(copies),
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
    lex(Buffer.from(text), tokens);
    return tokens.hashes.slice(0, tokens.count);
  });
  const partners = new Int32Array(first.length);
  align(first, first.length, second, second.length, partners);
  return (2 * partners.filter((partner) => partner >= 0).length) / (first.length + second.length);
}
