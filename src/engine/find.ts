// Searches a project for the code that fits a description.

import { UserError } from "../base/errors.ts";
import type { OnProgress } from "../base/progress.ts";
import type { Found } from "../code/found.ts";
import { type FindOptions, find } from "../detector/find.ts";
import { languageOf } from "../languages/list.ts";
import type { View, Workspace } from "./workspace.ts";

/** Code can only use code of its own language, so `from` narrows the search to that. */
export async function findIn(
  workspace: Workspace,
  { snapshot }: View,
  words: string,
  options: FindOptions,
  onProgress?: OnProgress,
): Promise<Found[]> {
  const own = options.from === undefined ? undefined : languageOf(options.from);
  if (options.from !== undefined && !own)
    throw new UserError(
      `\`${options.from || "."}\` is no source file that Precedent reads; name the file that would hold the call`,
    );
  const languages = own ? [own] : workspace.languagesOf(snapshot);
  return find(
    await Array.fromAsync(languages, (language) => workspace.codebaseOf(snapshot, language, onProgress)),
    words,
    options,
  );
}
