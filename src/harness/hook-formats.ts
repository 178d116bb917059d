// Translates the JSON of Claude Code and Codex, which send the same events and differ in how a note is returned.

import type { HookRequest } from "../requests/request.ts";

export type JsonHarness = "claude-code" | "codex";

export interface HookEvent extends Pick<HookRequest, "event" | "session" | "continued" | "isExtraTurn" | "print"> {
  harness: JsonHarness | "omp";
  /** Where the agent stands. */
  folder: string;
  /** The last note never reached the agent. */
  isUnheard: boolean;
  /** A start event in the middle of a session. */
  isCompaction?: boolean;
}

const EVENTS = new Map<unknown, HookRequest["event"]>([
  ["SessionStart", "start"],
  ["Stop", "stop"],
  ["SessionEnd", "end"],
]);

export function isJsonHarness(name: string): name is JsonHarness {
  return name === "claude-code" || name === "codex";
}

/** Undefined for an event that is none of our business. Throws on what is no event at all. */
export function eventFromJson(harness: JsonHarness, text: string, ownFolder: () => string): HookEvent | undefined {
  const { hook_event_name, session_id: session, cwd: folder, stop_hook_active, source } = JSON.parse(text);
  const event = EVENTS.get(hook_event_name);
  if (!event) return undefined;
  if (typeof session !== "string" || session === "" || (folder !== undefined && typeof folder !== "string")) {
    throw new Error(`a ${hook_event_name} event lacks its session_id or cwd`);
  }
  // `claude -p` says so in the environment. `codex exec` gives no sign, so Codex is always taken to print.
  const print = harness === "codex" || (process.env.CLAUDE_CODE_ENTRYPOINT ?? "").startsWith("sdk-");
  const flags = { continued: false, isExtraTurn: stop_hook_active === true, isUnheard: false, print };
  return { harness, event, session, folder: folder ?? ownFolder(), ...flags, isCompaction: source === "compact" };
}

/** Asks for one more turn, and shows the person the note too. */
export function replyFor(harness: JsonHarness, note: string): string {
  // Claude Code shows a `block` as a hook error; Codex knows nothing else, and rejects unknown keys.
  const turn =
    harness === "codex"
      ? { decision: "block", reason: note }
      : { hookSpecificOutput: { hookEventName: "Stop", additionalContext: note } };
  return `${JSON.stringify({ ...turn, systemMessage: note })}\n`;
}
