// The helper's process. It answers one hook's request that the watcher does not: an end with no watcher, or anything
// while the watcher is stuck. A work tree has one at a time, and of a large change it checks only the first part.

import { existsSync } from "node:fs";
import { LIMITS } from "../../../config/limits.ts";
import { findProject } from "../../project/project.ts";
import { answerHook } from "../../requests/hooks.ts";
import { withSessions } from "../../requests/queries.ts";
import type { HookRequest } from "../../requests/request.ts";
import { logError } from "../../store/error-log.ts";
import { projectFolder } from "../../store/home.ts";
import { lockWorkTree } from "../../store/state.ts";
import type { Command, Outcome } from "../command.ts";

const NOTHING: Outcome = { output: "{}\n" };

export const command: Command = {
  operands: { usage: "REQUEST", min: 1, max: 1 },
  options: {},
  async run({ folder, operands }) {
    const project = findProject(folder);
    const request: HookRequest = JSON.parse(operands[0]);
    const isEnd = request.event === "end";
    if (isEnd && !existsSync(projectFolder(project.root))) return NOTHING;
    // An end comes only once, so it waits for its turn.
    const lock = lockWorkTree(project.root, "helper", isEnd ? LIMITS.hookMs : 0);
    if (!lock) return {};
    const answer = await withSessions(project, (sessions) => answerHook(sessions, request));
    lock.close();
    return { output: `${JSON.stringify({ ...answer, wantsWatcher: false })}\n` };
  },
  async onError(error) {
    logError("hook", error);
    return NOTHING;
  },
};
