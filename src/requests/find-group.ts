// Finds the group that an id names, in the few answers that it can have come from.

import { UserError } from "../base/errors.ts";
import { printable } from "../base/text.ts";
import type { Findings, Group } from "../code/findings.ts";
import { NotQuick, type ScanOptions } from "../engine/scan.ts";
import { groupsWithId } from "../report/ids.ts";
import type { Sessions } from "../session/sessions.ts";
import { readLog } from "../store/outcome-log.ts";
import { listSessions } from "../store/sessions.ts";
import type { GroupQuery } from "./request.ts";
import { findingsAgainst } from "./shown.ts";

type Effort = Pick<ScanOptions, "onlyIfQuick" | "onProgress">;

const LISTED_MATCHES = 5;

/** Every copy of the group is compared with the place to keep. */
export async function findGroup(
  sessions: Sessions,
  query: GroupQuery,
  effort: Effort,
): Promise<{ findings: Findings; group: Group }> {
  const { prefix, against } = query;
  for await (const findings of answersFor(sessions, query, effort)) {
    const matches = groupsWithId(findings.groups, prefix);
    if (matches.length === 1) return { findings, group: matches[0] };
    if (matches.length === 0) continue;
    const ids = matches.slice(0, LISTED_MATCHES).map((group) => group.id);
    throw new UserError(
      `${matches.length} groups start with ${prefix}; give more of the id, such as ${ids.join(", ")}`,
    );
  }
  throw new UserError(
    `no group has the id ${printable(prefix)}; the code may have changed, so run \`precedent scan\` or \`check\` again` +
      (against
        ? ""
        : " (an id may need the --session, --base, --staged or --min-score of the command that printed it)"),
  );
}

/** A check comes before the scan, because only a check knows which places are new. */
async function* answersFor(sessions: Sessions, query: GroupQuery, effort: Effort): AsyncGenerator<Findings> {
  const { engine } = sessions;
  const { against } = query;
  if (against)
    yield "staged" in against ? (await engine.checkStaged()).findings : await findingsAgainst(sessions, against);
  const [likeliest, next] = against ? [] : likelySessions(sessions, query);
  yield* checkOf(sessions, likeliest);
  const { min_score } = await engine.workspace.settings();
  const options = { minScore: Math.min(min_score, query.minScore ?? min_score), ...effort };
  // Only a group of three or more needs the project's code to be loaded.
  const scanned = await engine.scan(options);
  const matches = groupsWithId(scanned.groups, query.prefix);
  const isLarge = matches.length === 1 && matches[0].places.length > 2;
  if (isLarge && effort.onlyIfQuick) throw new NotQuick();
  yield isLarge ? await engine.scan({ ...options, everyCopy: true }) : scanned;
  yield* checkOf(sessions, next);
}

/** The session whose agent was last told the id, then the one used last, then the default. */
function likelySessions({ engine: { project } }: Sessions, { prefix, defaultSession }: GroupQuery): string[] {
  const names = listSessions(project.root).map(({ name }) => name);
  if (names.length < 2) return names;
  const told = readLog(project).findLast(({ id, session }) => id.startsWith(prefix) && names.includes(session));
  const likely = [told?.session, names[0], defaultSession, names[1]];
  return [...new Set(likely)].filter((name): name is string => name !== undefined && names.includes(name));
}

async function* checkOf(sessions: Sessions, session: string | undefined): AsyncGenerator<Findings> {
  try {
    if (session !== undefined) yield await findingsAgainst(sessions, { session });
  } catch (error) {
    // A damaged session that nobody asked for must not hide a group that the scan has.
    if (!(error instanceof UserError)) throw error;
  }
}
