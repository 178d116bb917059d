// How contents are named, and which files the settings leave out.

/** Path to content id. Ids are git's, so a commit can be compared with the disk without reading either. */
export type FileIds = Map<string, string>;

/** The id of a file that is there but was not read. */
export const UNREAD = "";

export function contentId(bytes: Uint8Array): string {
  return new Bun.CryptoHasher("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** Reads the settings' `exclude`: a pattern covers what is below it, and one without a slash matches at any depth. */
export function excluder(patterns: string[]): (path: string) => boolean {
  const globs = patterns.flatMap((pattern) => {
    const bare = pattern.replace(/\/+$/, "");
    const anchored = bare.includes("/") ? bare.replace(/^\.?\//, "") : `**/${bare}`;
    return [new Bun.Glob(anchored), new Bun.Glob(`${anchored}/**`)];
  });
  return (path) => globs.some((glob) => glob.match(path));
}
