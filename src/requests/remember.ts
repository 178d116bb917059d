// Stores what a stop changed. A note is marked as told at the last moment before it goes out.

import type { Project } from "../project/project.ts";
import { type Change, changeWithoutNote } from "../session/outcomes.ts";
import { readMemory, replaceMemory } from "../store/memory.ts";
import { addToLog } from "../store/outcome-log.ts";
import type { Answer } from "./request.ts";

const WAIT_MS = 500;

/** False if another stop was quicker. */
export function store(project: Project, { session, from, to, records }: Change): boolean {
  const isStored = replaceMemory(project.root, session, from, to, WAIT_MS);
  if (isStored) addToLog(project, records);
  return isStored;
}

/** The answer loses its note if another stop was quicker. Throws if it cannot be stored: it would come back at every stop. */
export function remembered(project: Project, { remember, ...answer }: Answer): Answer {
  return !remember || store(project, remember) ? answer : { ...answer, output: "", groups: [] };
}

/** Makes the last stop's note untold again. */
export function withdrawNote(project: Project, session: string): void {
  const stored = readMemory(project.root, session);
  if (stored?.memory.lastNote) store(project, changeWithoutNote(session, stored));
}
