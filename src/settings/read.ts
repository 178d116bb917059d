// A project's settings: its precedent.yaml over the defaults.

import defaults from "../../config/defaults.yaml";
import type { Settings } from "./settings.ts";

/** `text` is the project's file, if it has one. Throws a UserError that gives the line and the fix. */
export async function readSettings(text: string | undefined): Promise<Settings> {
  if (text === undefined) return defaults as Settings;
  // The parser and the validator cost milliseconds to load, which only projects with a file should pay.
  const { parseSettings } = await import("./parse.ts");
  return { ...(defaults as Settings), ...parseSettings(text) };
}
