// Which program this is, and how to run it again.

import { version } from "../../package.json";

declare const BUILD_ID: string | undefined;

export const VERSION: string = version;

const IS_COMPILED = typeof BUILD_ID === "string";

/** A hash of the source. Caches and watchers belong to one build, also when it is run from source. */
export const BUILD: string = typeof BUILD_ID === "string" ? BUILD_ID : require("../../scripts/build-id.ts").buildId();

/** The command line that starts this program. */
export const SELF: string[] = IS_COMPILED ? [process.execPath] : [process.execPath, Bun.main];

/** What `new Worker` takes, for a path below src/ without its extension. scripts/build.ts must list the file. */
export function threadEntry(path: string): string {
  return IS_COMPILED ? `./${path}.ts` : `${import.meta.dir}/../${path}.ts`;
}
