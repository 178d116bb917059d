// What a change has put out of a check's sight, so that a reviewer hears of it: other settings, and files that are not read.

import { UserError } from "../base/errors.ts";
import { folderOf } from "../base/paths.ts";
import type { BlindSpots } from "../code/findings.ts";
import { isSource } from "../languages/list.ts";
import { type FileIds, UNREAD } from "../project/contents.ts";
import { nameOf } from "../project/foreign.ts";
import type { Tree } from "../project/revisions.ts";
import { settingsTextIn } from "../project/settings-text.ts";
import { readSettings } from "../settings/read.ts";
import type { Settings } from "../settings/settings.ts";
import type { View, Workspace } from "./workspace.ts";

/** `baseline` has the sources of `base`. */
export async function blindSpotsOf(
  workspace: Workspace,
  view: View,
  base: Tree,
  baseline: FileIds,
): Promise<BlindSpots> {
  const { fileIds, skipped, markers, foreignByName } = view.snapshot;
  const changed = [...fileIds].filter(([path, id]) => isSource(path) && id !== baseline.get(path));
  const unparsed = (await workspace.filesOf(changed)).flatMap(({ path, syntax }) =>
    syntax.skipped ? [{ path, reason: syntax.skipped }] : [],
  );
  const unread = changed.filter(([, id]) => id === UNREAD).map(([path]) => path);
  const ids = await workspace.storedIdsOf([...unread, ...foreignByName]);
  const isEdited = (path: string): boolean => ids.has(path) && ids.get(path) !== base.fileIds.get(path);
  const edited = unread.filter((path) => skipped.has(path) && isEdited(path));
  const marked = markers.filter((path) => !base.fileIds.has(path));
  const files = [
    ...unparsed,
    ...edited.map((path) => ({ path, reason: skipped.get(path) as string })),
    ...foreignByName.filter(isEdited).map((path) => ({ path, reason: "its path marks it as vendored or built" })),
    ...marked.map((path) => ({ path: folderOf(path), reason: `its ${nameOf(path)} marks it as someone else's` })),
  ];
  const settings = changesBetween(await settingsIn(workspace.project.root, base), view.settings);
  return { settings, files: files.sort((a, b) => (a.path < b.path ? -1 : 1)) };
}

/** Settings that could not be read had no effect, so the defaults stand for them. */
async function settingsIn(root: string, tree: Tree): Promise<Settings> {
  try {
    return await readSettings(await settingsTextIn(root, tree));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return readSettings(undefined);
  }
}

function changesBetween(base: Settings, now: Settings): BlindSpots["settings"] {
  const meaning = (value: unknown): unknown => (Array.isArray(value) ? new Set(value) : value);
  const keys = Object.keys(now) as (keyof Settings)[];
  const differing = keys.filter((key) => !Bun.deepEquals(meaning(base[key]), meaning(now[key])));
  return differing.map((key) => ({ key, base: base[key], now: now[key] }));
}
