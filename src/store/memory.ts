// What the hooks remember of a session, as it is stored.

import { changeState, readState } from "./state.ts";

/** A copy that the agent was told of. */
export interface ToldCopy {
  /** Its path, a line break, and the start of its code. Text, because hashes of it may change with a release. */
  text: string;
  /** The entry of the log that it belongs to. */
  entry?: string;
  name?: string;
  /** It is still there, under an `allow` comment. */
  isAllowed?: boolean;
}

export interface Memory {
  told: ToldCopy[];
  /** The told copies that are no findings any more. */
  gone: ToldCopy[];
  /** One line for each finding that was untold when the session was suspended. */
  untold: string[];
  /** Set if the last stop gave a note: what the keys of its log entries begin with. */
  lastNote?: string;
}

export interface StoredMemory {
  memory: Memory;
  /** Changes whenever the memory does. */
  memorySum: string;
}

export const BLANK_MEMORY: Memory = { told: [], gone: [], untold: [] };

const QUERY = "SELECT memory FROM sessions WHERE name = ?";

/** Throws if it is damaged. */
export function parseMemory(text: string): StoredMemory {
  const memory: Memory = JSON.parse(text);
  if (![memory.told, memory.gone, memory.untold].every(Array.isArray)) throw new Error("not a memory");
  return { memory, memorySum: sumOf(text) };
}

/** Undefined if there is no such session, or it is damaged. */
export function readMemory(root: string, name: string): StoredMemory | undefined {
  const row = readState(root, (database) => database.query<{ memory: string }, [string]>(QUERY).get(name));
  try {
    return row ? parseMemory(row.memory) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * False if the memory no longer has the sum `from`: another stop was quicker, and has spoken already.
 * An agent is waiting, so this does not wait for the disk. It survives a killed process, though not a power cut.
 */
export function replaceMemory(root: string, name: string, from: string, to: Memory, waitMs?: number): boolean {
  return changeState(
    root,
    (database) => {
      const row = database.query<{ memory: string }, [string]>(QUERY).get(name);
      if (!row || sumOf(row.memory) !== from) return false;
      database
        .query("UPDATE sessions SET memory = ?, used = ? WHERE name = ?")
        .run(JSON.stringify(to), Date.now(), name);
      return true;
    },
    { waitMs, isDurable: false },
  );
}

export function sumOf(text: string): string {
  return Bun.hash.xxHash64(text).toString(36);
}
