// Marks a note as told, at the last moment before it goes out.

import { replaceMemory } from "../store/sessions.ts";
import type { Answer } from "./request.ts";

const WAIT_MS = 500;

/** The answer loses its note if another stop was quicker. Throws if it cannot be stored: it would come back at every stop. */
export function remembered(root: string, { remember, ...answer }: Answer): Answer {
  if (!remember || replaceMemory(root, remember.session, remember.from, remember.to, WAIT_MS)) return answer;
  return { ...answer, output: "" };
}
