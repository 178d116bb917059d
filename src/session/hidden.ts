// A told copy whose file is no longer read has not been removed, and the log must not say so.

import type { View, Workspace } from "../engine/workspace.ts";
import { UNREAD } from "../project/contents.ts";
import { statsOf } from "../project/stamp.ts";

/** Those that are on the disk, and that the settings, an ignore rule or a mark keep from being checked. */
export async function hiddenAmong(workspace: Workspace, { snapshot }: View, paths: string[]): Promise<Set<string>> {
  const files = await workspace.filesOf(paths.map((path) => [path, snapshot.fileIds.get(path) ?? UNREAD]));
  const read = new Set(files.filter(({ syntax }) => !syntax.skipped).map(({ path }) => path));
  return new Set(paths.filter((path) => !read.has(path) && statsOf(`${workspace.project.root}/${path}`)?.isFile()));
}
