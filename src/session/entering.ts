// The baseline of a work tree that an agent has entered in mid-session. No event tells of that before the next stop,
// when the agent has already worked there, so the baseline is put together from git and the files' times.

import { asCheckedOut } from "../engine/baselines.ts";
import type { Workspace } from "../engine/workspace.ts";
import { isSource } from "../languages/list.ts";
import type { FileIds } from "../project/contents.ts";
import { markHistoryAt } from "../project/history.ts";
import { fileIdsAt } from "../project/revisions.ts";
import { statsOf } from "../project/stamp.ts";
import { listSessions, saveBaseline } from "../store/sessions.ts";
import { recordOccupied } from "../store/work-trees.ts";
import { languagesIn, sourcesOf } from "./recording.ts";

/** `since` is when the session began. Takes none without git, or where what is new may be another session's. */
export async function takeEntryBaseline(workspace: Workspace, name: string, since: number): Promise<void> {
  const { root, kind } = workspace.project;
  if (kind !== "git" || listSessions(root).some(({ used }) => used > since)) return;
  const mark = await markHistoryAt(root, Math.floor(since / 1000));
  const committed: FileIds = mark.head ? await fileIdsAt(root, mark.head) : new Map();
  await recordOccupied(root, name);
  await workspace.withView(async (view) => {
    const isUntouched = (path: string): boolean => (statsOf(`${root}/${path}`)?.ctimeMs ?? since) < since;
    const untouched = [...view.snapshot.fileIds].filter(([path]) => isSource(path) && isUntouched(path));
    const files = [...new Map([...(await asCheckedOut(workspace, committed, view.snapshot.fileIds)), ...untouched])];
    const baseline = { files, exclude: view.settings.exclude, languages: languagesIn(view), mark };
    const present = files.filter(([path, id]) => view.snapshot.fileIds.get(path) === id || workspace.earlier.added(id));
    saveBaseline(root, name, baseline, sourcesOf(workspace, present), undefined);
  });
}
