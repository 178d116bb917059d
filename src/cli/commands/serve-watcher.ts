// The watcher's process. A hook that finds none starts it with a request, which it answers on stdout.

import { messageOf, UserError } from "../../base/errors.ts";
import { findProject } from "../../project/project.ts";
import { logError } from "../../store/error-log.ts";
import { textOfAnswer } from "../../watcher/answers.ts";
import { serve } from "../../watcher/server.ts";
import type { Command } from "../command.ts";
import { write } from "../output.ts";

export const command: Command = {
  operands: { usage: "[REQUEST]", min: 0, max: 1 },
  options: {},
  async run({ folder, operands: [text] }) {
    // The hook may have given up, and the watcher stays all the same.
    const asker = { send: (answer: string) => Promise.try(write, answer).catch(() => {}), isGone: () => false };
    await serve(findProject(folder), text ? { request: JSON.parse(text), asker } : undefined);
    return {};
  },
  async onError(error) {
    if (!(error instanceof UserError)) logError("watcher", error);
    return { output: textOfAnswer({ complaint: messageOf(error) }), code: 2 };
  },
};
