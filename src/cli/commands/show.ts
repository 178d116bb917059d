// `precedent show`: one group from `check` or `scan`, for a person, a program or an agent.

import { UserError } from "../../base/errors.ts";
import { findProject } from "../../project/project.ts";
import type { GroupQuery } from "../../requests/request.ts";
import { ask, DEFAULT_SESSION } from "../ask.ts";
import type { Command, Invocation, Outcome } from "../command.ts";
import { share } from "../numbers.ts";
import { outputWidth, wantsColour } from "../terminal.ts";

/** Two columns of 100 characters, with their line numbers. */
const WIDTH_IN_A_PIPE = 220;

export const command: Command = {
  operands: { usage: "ID", min: 1, max: 1 },
  options: {
    format: {
      value: "FORMAT",
      choices: ["text", "json", "prompt"],
      help: "The output's form; a prompt is a task for a coding agent (default: text)",
    },
    session: { value: "ID", help: "Look in this session's check first" },
    base: { value: "REF", help: "Look in the check against this git revision first" },
    staged: { help: "Look in the check of the staged changes first" },
    "min-score": { value: "SCORE", help: "As given to the scan that printed the id" },
    all: { help: "In text, compare every place, however many there are" },
  },
  run,
};

async function run(invocation: Invocation): Promise<Outcome> {
  const prefix = invocation.operands[0].toLowerCase();
  if (prefix === "") throw new UserError("the id is empty; take one from `precedent check` or `precedent scan`");
  const minScore = share(invocation, "min-score");
  const query = { prefix, against: againstOf(invocation), minScore, defaultSession: DEFAULT_SESSION };
  const screen = { width: outputWidth() ?? WIDTH_IN_A_PIPE, colour: wantsColour(), all: invocation.has("all") };
  const format = invocation.text("format") ?? "text";
  return ask(findProject(invocation.folder), { kind: "show", ...query, format, screen });
}

function againstOf({ text, has }: Invocation): GroupQuery["against"] {
  const [session, base] = [text("session"), text("base")];
  if (session !== undefined && base !== undefined) throw new UserError("give `--base` or `--session`, not both");
  if (has("staged") && (session ?? base) !== undefined)
    throw new UserError("give `--staged` without `--base` or `--session`");
  if (has("staged")) return { staged: true };
  if (base !== undefined) return { base };
  return session === undefined ? undefined : { session };
}
