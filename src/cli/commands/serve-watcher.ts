// The watcher's process.

import { findProject } from "../../project/project.ts";
import { logError } from "../../store/error-log.ts";
import { serve } from "../../watcher/server.ts";
import type { Command } from "../command.ts";

export const command: Command = {
  options: {},
  async run({ folder }) {
    await serve(findProject(folder));
    return {};
  },
  async onError(error) {
    logError("watcher", error);
    return { code: 2 };
  },
};
