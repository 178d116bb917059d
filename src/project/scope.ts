// Which files the settings let in, by `exclude` and `languages`.

import { isManifestOf, LANGUAGES, languageOf } from "../languages/list.ts";
import { belowAny } from "./foreign.ts";

export interface Scope {
  exclude: string[];
  languages: string[];
}

/** No file has this name, so a pattern that matches it in a folder matches all that is there. */
const ANY_NAME = "\0".repeat(16);

/** A manifest is left out only with its whole folder, since the sources beside it need it. */
export function inScope({ exclude, languages }: Scope): (path: string) => boolean {
  const read = LANGUAGES.filter(({ name }) => languages.includes(name));
  const isExcluded = excluder(exclude);
  const isInExcludedFolder = belowAny(folderExcluder(exclude));
  return (path) => {
    const language = languageOf(path);
    if (language) return read.includes(language) && !isExcluded(path);
    return read.some((each) => isManifestOf(each, path)) && !isInExcludedFolder(path);
  };
}

/** For folders that end in a slash. */
export function folderExcluder(patterns: string[]): (folder: string) => boolean {
  const isExcluded = excluder(patterns);
  return (folder) => isExcluded(folder + ANY_NAME);
}

/** A pattern covers what is below it, and one without a slash matches at any depth. */
function excluder(patterns: string[]): (path: string) => boolean {
  const globs = patterns.flatMap((pattern) => {
    const bare = pattern.replace(/\/+$/, "");
    const anchored = bare.includes("/") ? bare.replace(/^\.?\//, "") : `**/${bare}`;
    return [new Bun.Glob(anchored), new Bun.Glob(`${anchored}/**`)];
  });
  return (path) => globs.some((glob) => glob.match(path));
}
