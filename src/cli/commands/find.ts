// precedent find

import { findProject } from "../../project/project.ts";
import { ask } from "../ask.ts";
import type { Command } from "../command.ts";
import { findRequest } from "../find-request.ts";
import { wholeNumber } from "../numbers.ts";

export const command: Command = {
  operands: { usage: "WORDS…", min: 1, max: Number.POSITIVE_INFINITY },
  options: {
    from: { value: "FILE", help: "The file that would use it: search its language, and give the path or import" },
    limit: { value: "N", help: "At most this many results (default: 5)" },
    format: { value: "FORMAT", choices: ["text", "json"], help: "The output's form (default: text)" },
  },
  async run(invocation) {
    const { folder, operands, text } = invocation;
    const project = findProject(folder);
    const request = findRequest(project, folder, operands.join(" "), text("from"));
    const limit = wholeNumber(invocation, "limit", { fallback: request.limit, least: 1, most: 100 });
    return ask(project, { ...request, limit, format: text("format") ?? request.format });
  },
};
