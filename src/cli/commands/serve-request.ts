// Answers one hook's request when there is no watcher. It is a process of its own so that the hook can give up on it.

import { findProject } from "../../project/project.ts";
import { logError } from "../../store/error-log.ts";
import { startWatcher } from "../../watcher/client.ts";
import { answerHere } from "../ask.ts";
import type { Command } from "../command.ts";

export const command: Command = {
  operands: { usage: "REQUEST", min: 1, max: 1 },
  options: {},
  async run({ folder, operands }) {
    const project = findProject(folder);
    const answer = await answerHere(project, JSON.parse(operands[0]));
    if (answer.wantsWatcher) startWatcher(project);
    return { output: JSON.stringify(answer) };
  },
  async onError(error) {
    logError("hook", error);
    return { output: "{}" };
  },
};
