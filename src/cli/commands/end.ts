// precedent end

import { findProject } from "../../project/project.ts";
import { ask, DEFAULT_SESSION, SESSION_OPTION } from "../ask.ts";
import type { Command } from "../command.ts";

export const command: Command = {
  options: { session: SESSION_OPTION },
  run: ({ folder, text }) => ask(findProject(folder), { kind: "end", session: text("session") ?? DEFAULT_SESSION }),
};
