// precedent start

import { findProject } from "../../project/project.ts";
import { startWatcher } from "../../watcher/client.ts";
import { ask, DEFAULT_SESSION, SESSION_OPTION } from "../ask.ts";
import type { Command } from "../command.ts";

export const command: Command = {
  options: { session: SESSION_OPTION, "no-watch": { help: "Start no background process; checks take longer" } },
  async run({ folder, text, has }) {
    const project = findProject(folder);
    const answer = await ask(project, { kind: "start", session: text("session") ?? DEFAULT_SESSION });
    // Collecting is the watcher's job, where there is one.
    if (has("no-watch")) (await import("../../store/collect.ts")).collectGarbage();
    else if (answer.wantsWatcher) startWatcher(project);
    return answer;
  },
};
