// The one path from a question to the findings that may be shown: check, then filter. Every front takes it.

import { NoBaseline } from "../base/errors.ts";
import type { OnProgress } from "../base/progress.ts";
import { shellWord } from "../base/text.ts";
import type { Findings } from "../code/findings.ts";
import type { View } from "../engine/workspace.ts";
import { applyFilter } from "../filter/filter.ts";
import type { Filtered, FilterMode } from "../filter/filtered.ts";
import type { Sessions } from "../session/sessions.ts";
import type { Settings } from "../settings/settings.ts";
import type { Session } from "../store/sessions.ts";
import type { Against } from "./request.ts";

export async function findingsAgainst(sessions: Sessions, against: Against): Promise<Findings> {
  const { engine } = sessions;
  if ("base" in against) return engine.checkRevision(against.base);
  const session = sessions.get(against.session);
  if (session) return engine.workspace.withView((view) => sessions.check(session, view));
  const flag = against.session === "default" ? "" : ` --session ${shellWord(against.session)}`;
  throw new NoBaseline(
    `session \`${against.session}\` was never started here; run \`precedent start${flag}\`, or use \`check --base REF\``,
  );
}

export async function shown(
  findings: Findings,
  settings: Settings,
  mode: FilterMode | "off",
  onProgress?: OnProgress,
): Promise<Filtered> {
  if (mode === "off" || !settings.filter) return { findings, dropped: 0, unscored: 0 };
  return applyFilter(findings, mode, onProgress);
}

/** Hooks never wait for the model: a group without a score is shown. */
export async function shownToAgent(sessions: Sessions, session: Session, view: View): Promise<Filtered> {
  return shown(await sessions.check(session, view), view.settings, "ready");
}
