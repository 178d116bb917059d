// Answers the find tool in JSON: one question for the oh-my-pi extension, or each that the MCP server sends.

import type { Question } from "../../harness/find-tool.ts";
import type { Command, Invocation, Outcome } from "../command.ts";
import { answerQuestion } from "../tool-answers.ts";

export const command: Command = {
  operands: { usage: "[QUESTION]", min: 0, max: 1 },
  options: {},
  async run({ folder, operands: [only] }: Invocation): Promise<Outcome> {
    if (only !== undefined) return { output: JSON.stringify(await answerQuestion(folder, JSON.parse(only))) };
    let queue: Promise<unknown> = Promise.resolve();
    process.on("message", (question: Question) => {
      queue = queue.then(async () => process.send?.(await answerQuestion(folder, question)));
    });
    if (process.connected) await new Promise((leave) => process.on("disconnect", leave));
    return {};
  },
};
