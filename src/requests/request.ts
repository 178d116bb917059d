// What a command asks of the watcher, or of its own process when there is none. Both give the same answer.

import { shellWord } from "../base/text.ts";
import type { Memory } from "../store/sessions.ts";

export type Against = { session: string } | { base: string };

export interface CheckRequest {
  kind: "check";
  against: Against;
  format: string;
  all: boolean;
  filter: boolean;
  /** List the copies that `allow` comments keep, in place of the groups. */
  allowed?: boolean;
}

export interface HookRequest {
  kind: "hook";
  event: "start" | "stop" | "end";
  session: string;
  /** The stop that follows a note. */
  continued: boolean;
  /** The harness prints only the agent's last answer. */
  print: boolean;
}

export interface FindRequest {
  kind: "find";
  query: string;
  /** Relative to the project's root. */
  from: string | undefined;
  limit: number;
  format: string;
}

export type Request =
  CheckRequest | FindRequest | HookRequest | { kind: "start" | "end"; session: string } | { kind: "ping" };

export interface Answer {
  output?: string;
  code?: number;
  /** One line for stderr. */
  complaint?: string;
  /** The filter has groups left to score, which the asking process should wait for itself. */
  isUnfinished?: boolean;
  wantsWatcher?: boolean;
  /** To store once the output is about to reach the agent, and not before: a late answer must be told again. */
  remember?: { session: string; from: Memory; to: Memory };
}

/** The command that lists all that a note leaves out. */
export function listCommandFor(against: Against): string {
  const flag = "base" in against ? `--base ${shellWord(against.base)}` : `--session ${shellWord(against.session)}`;
  return `precedent check --all ${flag}`;
}
