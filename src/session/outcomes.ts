// What a stop changes: the session's next memory, and the records that keep the log in step with it.

import type { Group } from "../code/findings.ts";
import type { LogEntry, Outcome } from "../code/log-entry.ts";
import type { Memory, StoredMemory } from "../store/memory.ts";
import type { LogRecord } from "../store/outcome-log.ts";
import type { News } from "./told.ts";

export interface Change {
  session: string;
  /** The sum of the memory that it was worked out from. */
  from: string;
  to: Memory;
  records: LogRecord[];
}

const MOST_GONE = 200;
const LOGGED_PLACES = 6;

/** `groups` are those that a note is about to tell, if any. */
export function changeAfter(session: string, before: StoredMemory, news: News, groups: Group[]): Change {
  const { lastNote: _, ...memory } = news.memory;
  const [was, is] = [outcomesIn(before.memory), outcomesIn(memory)];
  const records: LogRecord[] = [];
  for (const [key, outcome] of is) if (outcome !== was.get(key)) records.push({ key, outcome });
  const to = { ...memory, gone: memory.gone.slice(-MOST_GONE) };
  if (groups.length === 0) return { session, from: before.memorySum, to, records };

  const lastNote = `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}-`;
  const time = new Date().toISOString();
  const untold = new Map(Array.from(news.untold, ([place, copy]) => [keyOf(place), copy]));
  const told = [...to.told];
  groups.forEach((group, index) => {
    const key = lastNote + index;
    records.push({ key, entry: entryOf(group, session, time) });
    for (const place of group.places) {
      const copy = untold.get(keyOf(place));
      if (copy) told.push({ ...copy, entry: key });
    }
  });
  return { session, from: before.memorySum, to: { ...to, told, lastNote }, records };
}

/** Takes back the last stop's note, which never reached the agent. */
export function changeWithoutNote(session: string, { memory, memorySum }: StoredMemory): Change {
  const { lastNote, ...rest } = memory;
  const isOfNote = (entry: string | undefined): entry is string => !!lastNote && !!entry?.startsWith(lastNote);
  const keys = new Set(memory.told.map(({ entry }) => entry).filter(isOfNote));
  return {
    session,
    from: memorySum,
    to: { ...rest, told: memory.told.filter(({ entry }) => !isOfNote(entry)) },
    records: Array.from(keys, (key) => ({ key, isWithdrawn: true })),
  };
}

/** A group that is led by another of its places has new objects for them. */
function keyOf({ path, startLine, endLine, name }: Group["places"][number]): string {
  return `${path}\n${startLine} ${endLine} ${name}`;
}

/** Of an entry's copies, one that is left counts before one that is allowed, and that before one that is removed. */
function outcomesIn({ told, gone }: Memory): Map<string, Outcome> {
  const outcomes = new Map<string, Outcome>();
  for (const { entry } of gone) if (entry) outcomes.set(entry, "removed");
  for (const { entry, isAllowed } of gone) if (entry && isAllowed) outcomes.set(entry, "allowed");
  for (const { entry } of told) if (entry) outcomes.set(entry, "left");
  return outcomes;
}

function entryOf({ id, type, action, places }: Group, session: string, time: string): LogEntry {
  const logged = places.slice(0, LOGGED_PLACES).map(({ path, startLine, endLine, name, isNew }) => {
    return { path, start_line: startLine, end_line: endLine, name, new: isNew };
  });
  return { time, session, id, type, kind: places[0].kind, action, places: logged, outcome: "left" };
}
