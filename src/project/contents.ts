// How contents are named.

import { LIMITS } from "../../config/limits.ts";

/** Path to content id. Ids are git's, so a commit can be compared with the disk without reading either. */
export type FileIds = Map<string, string>;

/** The id of a file that is there but was not read. */
export const UNREAD = "";

export function contentId(bytes: Uint8Array): string {
  return new Bun.CryptoHasher("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** Why a file is left out. */
export const TOO_LARGE = `larger than ${LIMITS.fileBytes / 2 ** 20} MB`;
