// `precedent show`: one group from `check` or `scan`, with its places side by side.

import { UserError } from "../../base/errors.ts";
import { printable } from "../../base/text.ts";
import type { Findings } from "../../code/findings.ts";
import { renderDetail } from "../../report/detail.ts";
import { checkProject, scanProject, sessionNames } from "../../requests/queries.ts";
import { DEFAULT_SESSION } from "../ask.ts";
import type { Command, Invocation, Outcome } from "../command.ts";
import { outputWidth, wantsColour, withProgress } from "../terminal.ts";

/** Two columns of code as rustfmt writes it, with their line numbers. */
const WIDTH_IN_A_PIPE = 220;
const LISTED_MATCHES = 5;
/** Checked before the scan. A project may keep a hundred sessions, and an id from a scan should not wait for them all. */
const RECENT_SESSIONS = 3;

export const command: Command = {
  operands: { usage: "ID", min: 1, max: 1 },
  options: {
    session: { value: "ID", help: "Look in this session's check first" },
    base: { value: "REF", help: "Look in the check against this git revision first" },
    all: { help: "Compare every place, however many there are" },
  },
  run,
};

async function run(invocation: Invocation): Promise<Outcome> {
  const prefix = invocation.operands[0].toLowerCase();
  if (prefix === "") throw new UserError("the id is empty; take one from `precedent check` or `precedent scan`");
  for await (const findings of sourcesOf(invocation)) {
    const matches = findings.groups.filter((group) => group.id.startsWith(prefix));
    if (matches.length === 0) continue;
    if (matches.length > 1) {
      const ids = matches.slice(0, LISTED_MATCHES).map((group) => group.id);
      throw new UserError(
        `${matches.length} groups start with ${prefix}; give more of the id, such as ${ids.join(", ")}`,
      );
    }
    const screen = { width: outputWidth() ?? WIDTH_IN_A_PIPE, colour: wantsColour() };
    return { output: renderDetail(findings, matches[0], { ...screen, all: invocation.has("all") }) };
  }
  throw new UserError(
    `no group has the id ${printable(prefix)}; the code may have changed, so run \`precedent scan\` or \`check\` again` +
      (invocation.text("base") === undefined ? " (an id from `check --base REF` needs the same --base here)" : ""),
  );
}

/** Checks come before the scan, because only they know which places are new. */
async function* sourcesOf(invocation: Invocation): AsyncGenerator<Findings> {
  const { folder } = invocation;
  const [session, base] = [invocation.text("session"), invocation.text("base")];
  if (session !== undefined && base !== undefined) throw new UserError("give `--base` or `--session`, not both");
  if (base !== undefined) yield await checkProject(folder, { base });
  if (session !== undefined) yield await checkProject(folder, { session });

  const others = sessionNames(folder)
    .filter((name) => name !== session)
    .sort((a, b) => Number(b === DEFAULT_SESSION) - Number(a === DEFAULT_SESSION));
  yield* checksOf(folder, others.slice(0, RECENT_SESSIONS));
  yield await withProgress("Scanning", (onProgress) => scanProject(folder, { onProgress }));
  yield* checksOf(folder, others.slice(RECENT_SESSIONS));
}

async function* checksOf(folder: string, sessions: string[]): AsyncGenerator<Findings> {
  for (const session of sessions) {
    try {
      yield await checkProject(folder, { session });
    } catch (error) {
      // A damaged session that nobody asked for must not hide a group that the scan has.
      if (!(error instanceof UserError)) throw error;
    }
  }
}
