// Which linked work trees of a repository have had a session. What is committed there is not other sessions' work.
// The list belongs to the repository, because it is still needed when such a work tree has been removed.

import { LIMITS } from "../../config/limits.ts";
import { gitFoldersOf } from "../project/project.ts";
import { type WorkTreeId, workTreeAt } from "../project/work-trees.ts";
import { changeState, readState } from "./state.ts";

const TABLE = "CREATE TABLE IF NOT EXISTS work_trees (time INTEGER NOT NULL, follower TEXT, id TEXT NOT NULL)";

/** `follower` is the session's name if it started elsewhere and followed its agent: to that one, the work is its own. */
export async function recordOccupied(root: string, follower?: string): Promise<void> {
  const { own, common } = gitFoldersOf(root);
  // The main work tree is there at the start of every session.
  if (own === common) return;
  const id = JSON.stringify(await workTreeAt(root));
  changeState(common, (database) => {
    database.run(TABLE);
    database.query("DELETE FROM work_trees WHERE time < ?").run(Date.now() - LIMITS.sessionAgeMs);
    database.query("INSERT INTO work_trees VALUES (?, ?, ?)").run(Date.now(), follower ?? null, id);
  });
}

/** By sessions other than the one named. */
export function occupiedSince(root: string, seconds: number, session: string): WorkTreeId[] {
  const rows = readState(gitFoldersOf(root).common, (database) => {
    database.run(TABLE);
    return database
      .query("SELECT id FROM work_trees WHERE time >= ? AND follower IS NOT ?")
      .values(seconds * 1000, session);
  });
  return (rows ?? []).map(([id]) => JSON.parse(id as string));
}
