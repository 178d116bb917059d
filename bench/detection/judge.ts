// Decides whether a tool's alarms name a merged duplicate, or a helper that was written again.

import type { MergedCase, ReinventedCase, Span } from "./cases.ts";

export interface AlarmPlace extends Span {
  /** Only Precedent says which places are new. */
  isNew?: boolean;
  /** Reaches into the code that a re-invention appended. */
  isAppended?: boolean;
}

/** One item of a tool's report. Its first two places are the pair that a labeller sees. */
export interface Alarm {
  places: AlarmPlace[];
  /** Whatever else the tool said, for `--details`. */
  about?: Record<string, unknown>;
}

/**
 * `strict` is for Precedent: a new place must cover half of the copy. `lenient` is for the peers: any overlap counts.
 * Either way another place of the same alarm must touch an original.
 */
export type Rule = "strict" | "lenient";

export function isFound(merged: Pick<MergedCase, "copy" | "originals">, alarms: Alarm[], rule: Rule): boolean {
  const { copy, originals } = merged;
  const onCopy = (place: AlarmPlace): boolean =>
    rule === "lenient"
      ? sharedLines(place, copy) > 0
      : place.isNew === true && 2 * sharedLines(place, copy) >= copy.end - copy.start + 1;
  const onOriginal = (place: AlarmPlace): boolean => originals.some((original) => sharedLines(place, original) > 0);
  return alarms.some(({ places }) =>
    places.some((place) => onCopy(place) && places.some((other) => other !== place && onOriginal(other))),
  );
}

/** A note shows no more places than this, so an original further down would not reach the agent. */
const SHOWN_PLACES = 4;

/** Of a peer's places, any will do. */
export function isNamed({ original }: Pick<ReinventedCase, "original">, alarms: Alarm[], rule: Rule): boolean {
  return alarms.some(({ places }) => {
    const shown = rule === "strict" ? places.slice(0, SHOWN_PLACES) : places;
    const isOriginal = (place: AlarmPlace): boolean => !place.isAppended && sharedLines(place, original) > 0;
    return places.some((place) => place.isAppended) && shown.some(isOriginal);
  });
}

/** Marks the places that reach into the case's code. `text` is its file, with that code. */
export function withAppended(
  { file, code }: Pick<ReinventedCase, "file" | "code">,
  text: string,
  alarms: Alarm[],
): Alarm[] {
  const start = text.slice(0, text.lastIndexOf(code)).split("\n").length;
  const marked = (place: AlarmPlace): AlarmPlace => ({
    ...place,
    isAppended: place.path === file && place.end >= start,
  });
  return alarms.map((alarm) => ({ ...alarm, places: alarm.places.map(marked) }));
}

export function sharedLines(a: Span, b: Span): number {
  return a.path === b.path ? Math.max(0, Math.min(a.end, b.end) - Math.max(a.start, b.start) + 1) : 0;
}
