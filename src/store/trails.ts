// A session's trail: the work trees that its agent has stood in. Every hook event reads it, so it is one small file.

import { join } from "node:path";
import { nodeFs } from "../base/disk.ts";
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

export async function readTrail(agent: string): Promise<Trail | undefined> {
  const path = fileFor(agent);
  return Bun.file(path)
    .text()
    .then(
      (text) => trailOf(path, text),
      () => undefined,
    );
}

/** Undefined for a file that is no trail. */
export function trailIn(path: string): Trail | undefined {
  try {
    return trailOf(path, nodeFs().readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}

function trailOf(path: string, text: string): Trail | undefined {
  const trail = parseJson(text) as Trail | undefined;
  return typeof trail?.agent === "string" && fileFor(trail.agent) === path && Array.isArray(trail.roots)
    ? trail
    : undefined;
}

export async function saveTrail(trail: Trail): Promise<void> {
  const { writeAtomically } = await import("./atomic.ts");
  writeAtomically(fileFor(trail.agent), JSON.stringify(trail), { isDurable: false });
}

export function removeTrail({ agent }: Trail): void {
  nodeFs().rmSync(fileFor(agent), { force: true });
}

function fileFor(agent: string): string {
  return join(trailsFolder(), `${nameFor(agent)}.trail`);
}
