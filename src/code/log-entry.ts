// One group that an agent was told of, as the log keeps it and `precedent log` prints it.

import type { Action, CopyType, Place } from "./findings.ts";

/** `removed`: no longer a finding. `allowed`: kept under an `allow` comment. `left`: still a finding when last seen. */
export type Outcome = "removed" | "allowed" | "left";

export interface LogEntry {
  /** ISO 8601, in UTC. */
  time: string;
  session: string;
  /** The group's. */
  id: string;
  type: CopyType;
  kind: Place["kind"];
  action: Action;
  /** The copy, then the place to keep, then a few more; as they were when the agent was told. */
  places: { path: string; start_line: number; end_line: number; name: string; new: boolean }[];
  outcome: Outcome;
}
