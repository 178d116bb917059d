// One note for a session that has been in several work trees. Its paths lead from the one that the agent stands in.

import { join, relative } from "node:path";
import { exists, realPathOf } from "../base/disk.ts";
import { shellWord } from "../base/text.ts";
import type { Group } from "../code/findings.ts";
import type { Project } from "../project/project.ts";
import { hookNote } from "../requests/hook-note.ts";
import { remembered } from "../requests/remember.ts";
import { type Answer, listCommandFor } from "../requests/request.ts";
import type { HookEvent } from "./hook-formats.ts";

/** `answers` are in the order of `projects`. */
export function oneNoteOf({ session, print, folder }: HookEvent, projects: Project[], answers: Answer[]): string {
  const isSilent = answers.some(({ followsNote }) => followsNote);
  const home = projects.find(({ root }, at) => at === 0 && `${realFolder(folder)}/`.startsWith(`${root}/`))?.root;
  const seen = new Set<string>();
  const groups: Group[] = [];
  const commands: string[] = [];
  projects.forEach((project, at) => {
    if (isSilent && answers[at].groups?.length) return;
    // A copy that was merged from one work tree into another is found in both.
    const own = (remembered(project, answers[at]).groups ?? []).filter((group) => !seen.has(keyOf(group)));
    if (own.length === 0) return;
    for (const group of own) seen.add(keyOf(group));
    const way = home ? relative(home, project.root) : project.root;
    groups.push(
      ...own.map((group) => ({
        ...group,
        places: group.places.map((place) => ({ ...place, path: join(way, place.path) })),
      })),
    );
    commands.push(listCommandFor({ session }) + (way ? ` -C ${shellWord(project.root)}` : ""));
  });
  return hookNote(groups, commands.join("; "), print);
}

function keyOf({ id, places }: Group): string {
  return `${id} ${places[0].path}`;
}

function realFolder(folder: string): string {
  return exists(folder) ? realPathOf(folder) : folder;
}
