// Reads a project's precedent.yaml.

import { readFileSync, statSync } from "node:fs";
import { posix } from "node:path";
import { messageOf, UserError } from "../base/errors.ts";
import { SETTINGS_FILE } from "../settings/settings.ts";
import { blobsOf, type Tree } from "./revisions.ts";
import { statsOf } from "./stamp.ts";

const MOST_BYTES = 256 * 1024;

/** Undefined if the project has none. */
export function settingsTextOf(root: string): string | undefined {
  const path = `${root}/${SETTINGS_FILE}`;
  try {
    if (!statsOf(path)) return undefined;
    // It may be a link to a device or a pipe, which would be read without end.
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error("it is not a regular file");
    if (stats.size > MOST_BYTES) throw new Error(`it is larger than ${MOST_BYTES / 1024} kB`);
    // Files under /proc have no size, and some have no end.
    return stats.size === 0 ? "" : readFileSync(path, "utf8");
  } catch (error) {
    throw new UserError(`cannot read ${SETTINGS_FILE} (${messageOf(error)}); make it a readable file, or remove it`);
  }
}

/** The same from a commit or the index, where it may be a link to another file of the project. */
export async function settingsTextIn(root: string, { fileIds, links }: Tree): Promise<string | undefined> {
  const read = async (id: string | undefined): Promise<string | undefined> => {
    if (id === undefined) return undefined;
    const bytes = (await blobsOf(root, [id])).get(id);
    if (bytes && bytes.length <= MOST_BYTES) return Buffer.from(bytes).toString();
    throw new UserError(
      `cannot read git's ${SETTINGS_FILE}: it is in conflict, too large or not fetched; stage a sound one`,
    );
  };
  return read(fileIds.get(posix.normalize((await read(links.get(SETTINGS_FILE))) ?? SETTINGS_FILE)));
}
