// A session's trail: the work trees that its agent has stood in. Every hook event reads it, so it is one small file.

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseJson } from "../base/json.ts";
import { nameFor, trailsFolder } from "./home.ts";

export interface Trail {
  /** The harness and its id for the session. */
  agent: string;
  /** The first is where the session began. */
  roots: string[];
  /** When it began or last resumed, and when the trail was written; in milliseconds since 1970. */
  since: number;
  written: number;
  isEnded?: boolean;
}

export function readTrail(agent: string): Trail | undefined {
  return trailIn(fileFor(agent));
}

/** Undefined for a file that is no trail. */
export function trailIn(path: string): Trail | undefined {
  try {
    const trail = parseJson(readFileSync(path, "utf8")) as Trail;
    return fileFor(trail.agent) === path && Array.isArray(trail.roots) ? trail : undefined;
  } catch {
    return undefined;
  }
}

export async function saveTrail(trail: Trail): Promise<void> {
  const { writeAtomically } = await import("./atomic.ts");
  writeAtomically(fileFor(trail.agent), JSON.stringify(trail), { isDurable: false });
}

export function removeTrail({ agent }: Trail): void {
  rmSync(fileFor(agent), { force: true });
}

function fileFor(agent: string): string {
  return join(trailsFolder(), `${nameFor(agent)}.trail`);
}
