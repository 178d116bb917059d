// The little that tests know about the state folder.

import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

function entriesIn(state, isWanted) {
  const entries = readdirSync(state, { recursive: true, withFileTypes: true });
  return entries
    .filter(isWanted)
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}

export const filesIn = (state) => entriesIn(state, (entry) => entry.isFile());
export const stateFileIn = (state) => filesIn(state).find((path) => path.endsWith("state.db"));
export const socketsIn = (state) => entriesIn(state, (entry) => entry.isSocket());

/** Fails if there are none, since a test of a cold cache would then test nothing. */
export function dropCaches(state) {
  rmSync(join(state, "caches"), { recursive: true });
}
