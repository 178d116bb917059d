// The projects that are timed. Precedent's speed was tuned on none of them.

import { UserError } from "../../src/base/errors.ts";
import { Clone } from "../detection/clone.ts";
import type { LanguageName } from "../detection/languages.ts";
import type { Files } from "../tree.ts";
import { filesOfCrates, TIMED_CRATES } from "./crates.ts";

export interface TimedProject {
  title: string;
  language: LanguageName;
  needsClone?: boolean;
  files(clones: string | undefined): Files;
}

const SOURCE = /\.(rs|py|[cm]?[jt]s|[jt]sx)$/;
const SMALL_LINES = 30_000;
const SUMMARIZE = "steipete/summarize@c78ac23b2fc8bf73fc98ea8acdfcba25337b7e22";

export const PROJECTS: Record<string, TimedProject> = {
  "rust-small": crates(["ralph-cli@2.10.1"]),
  "rust-medium": crates(["yoyo-agent@0.3.0"]),
  "rust-large": crates(TIMED_CRATES),
  "typescript-small": cloned("typescript", SUMMARIZE, "src/"),
  "typescript-medium": cloned("typescript", SUMMARIZE),
  "python-small": cloned("python", "sooperset/mcp-atlassian@436b37e4854aacad0aee3ce47baafb6fdb4162a7", "src/"),
  "python-medium": cloned("python", "mpfaffenberger/code_puppy@ed590e82fdee13c04863bb1c44dcc591e5d46b3f"),
};

export function crates(names: string[]): TimedProject {
  const title = names.length > 1 ? `${names.length} crates in one folder` : names[0];
  return { title, language: "rust", files: () => filesOfCrates(names) };
}

export function sizeOf(files: Files): { lines: number; files: number } {
  const texts = [...files].filter(([path]) => SOURCE.test(path)).map(([, text]) => text);
  return { lines: texts.reduce((sum, text) => sum + linesIn(text), 0), files: texts.length };
}

/** With `folder`, only the first sources in that, by path, up to the small size. */
function cloned(language: LanguageName, version: string, folder?: string): TimedProject {
  const [repo, commit] = version.split("@");
  const files = (clones: string | undefined): Files => {
    if (!clones) throw new UserError(`${repo} is read from a clone: name their folder with --clones`);
    const clone = new Clone(clones, repo);
    const all = clone.filesOf(clone.idsAt(commit, language));
    let room = SMALL_LINES;
    const fits = (path: string, text: string): boolean => {
      if (folder === undefined || !SOURCE.test(path)) return true;
      if (!path.startsWith(folder) || room <= 0) return false;
      room -= linesIn(text);
      return true;
    };
    return new Map([...all].filter(([path, text]) => fits(path, text)));
  };
  return { title: folder ? `the first part of ${folder} in ${repo}` : repo, language, needsClone: true, files };
}

function linesIn(text: string): number {
  return text.split("\n").length - 1;
}
