// Which program this is, and how to run it again.

import { version } from "../../package.json";

declare const BUILD_ID: string | undefined;

export const VERSION: string = version;

/** A hash of the source, set by scripts/build.ts. Caches and watchers belong to one build. */
export const BUILD: string = typeof BUILD_ID === "string" ? BUILD_ID : "source";

/** The command line that starts this program. */
export const SELF: string[] = BUILD === "source" ? [process.execPath, Bun.main] : [process.execPath];
