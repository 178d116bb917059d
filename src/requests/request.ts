// What a command asks of the watcher, or of its own process when there is none. Both give the same answer.

import { shellWord } from "../base/text.ts";
import type { Group } from "../code/findings.ts";
import type { ScanReportOptions } from "../report/scan.ts";
import type { Change } from "../session/outcomes.ts";

export type Against = { session: string } | { base: string };

export interface CheckRequest {
  kind: "check";
  against: Against | { staged: true };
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
  /** The harness knows that this stop follows our note. */
  continued: boolean;
  /** It follows a turn that some hook asked for, ours or another. */
  isExtraTurn: boolean;
  /** When the hook gives up, in milliseconds since 1970. */
  expires: number;
  /** The roots of the other work trees that the event is for. With any, a stop answers with groups, not a note. */
  others: string[];
  /** The agent has been in this work tree, and stands in another now. No session begins here for that. */
  isElsewhere?: boolean;
  /** The agent came here in mid-session: when the session began. */
  enteredSince?: number;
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

export interface ScanRequest {
  kind: "scan";
  report: Omit<ScanReportOptions, "dropped" | "isBelowSettings">;
  filter: boolean;
}

export interface GroupQuery {
  /** An id, or the start of one. */
  prefix: string;
  /** The check to look in first. */
  against?: CheckRequest["against"];
  /** As given to the scan that printed the id. */
  minScore?: number;
  defaultSession: string;
}

export interface ShowRequest extends GroupQuery {
  kind: "show";
  format: string;
  screen: { width: number; colour: boolean; all: boolean };
}

export type Request =
  | CheckRequest
  | FindRequest
  | ScanRequest
  | ShowRequest
  | HookRequest
  | { kind: "start" | "end"; session: string }
  | { kind: "ping" };

export interface Answer {
  output?: string;
  code?: number;
  /** One line for stderr. */
  complaint?: string;
  /** More lines for stderr, which go with any outcome. */
  notices?: string[];
  /** The filter has groups left to score, which the asking process should wait for itself. */
  isUnfinished?: boolean;
  wantsWatcher?: boolean;
  /** To store once the output is about to reach the agent, and not before: a late answer must be told again. */
  remember?: Change;
  /** It is for part of a large change, and one for the whole may follow. */
  isEarly?: boolean;
  /** The whole change is still to be checked, for the next stop. */
  hasWorkLeft?: boolean;
  /** What a stop has to tell, when the note is made of several work trees' answers. */
  groups?: Group[];
  followsNote?: boolean;
}

/** A hook's start and end count as those of the commands. */
export function eventOf(request: Request): string {
  return request.kind === "hook" ? request.event : request.kind;
}

/** The command that lists all that a note leaves out. */
export function listCommandFor(against: CheckRequest["against"]): string {
  return `precedent check --all ${flagFor(against)}`;
}

/** How `check` and `show` are told what to compare with. */
export function flagFor(against: CheckRequest["against"]): string {
  if ("staged" in against) return "--staged";
  return "base" in against ? `--base ${shellWord(against.base)}` : `--session ${shellWord(against.session)}`;
}
