// Precedent's entry in a harness's list of MCP servers, and whose an entry of that name is.

import { isProgram } from "./program.ts";

export const SERVER_NAME = "precedent";

export type Entry = Record<string, unknown>;

export interface Launch {
  command: string;
  args: string[];
}

/**
 * `ours` holds only what an install writes. `extended` has settings of the user's too, `rewritten` starts Precedent in
 * a way of theirs, and `foreign` is another program's.
 */
export type Owner = "ours" | "extended" | "rewritten" | "foreign";

export const NAME_TAKEN = `it has another MCP server named "${SERVER_NAME}"; rename that, or pass --no-find,`;

export function launchOf([command, ...rest]: string[]): Launch {
  return { command, args: [...rest, "mcp"] };
}

/** `settings` are those that an install writes beside the command. */
export function ownerOf({ command, args, ...rest }: Entry, settings: Entry): Owner {
  const words = [command, args].flat();
  const hasOurSettings = Bun.deepEquals(rest, settings);
  if (!words.includes("mcp") || !(hasOurSettings || /precedent/i.test(words.join(" ")))) return "foreign";
  if (words.at(-1) !== "mcp" || !isProgram(words.slice(0, -1))) return "rewritten";
  return Object.entries(rest).every(([key, value]) => Bun.deepEquals(value, settings[key])) ? "ours" : "extended";
}
