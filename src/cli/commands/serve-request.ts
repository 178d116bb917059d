// The helper's process. It answers one hook's request that the watcher does not: an end with no watcher, a request
// under other git settings, or any while the watcher is stuck. A work tree has one at a time.

import { existsSync } from "node:fs";
import { LIMITS } from "../../../config/limits.ts";
import { Engine } from "../../engine/engine.ts";
import { findProject } from "../../project/project.ts";
import { answerHook } from "../../requests/hooks.ts";
import { withSessions } from "../../requests/queries.ts";
import type { Answer, HookRequest } from "../../requests/request.ts";
import { Sessions } from "../../session/sessions.ts";
import { logError } from "../../store/error-log.ts";
import { projectFolder } from "../../store/home.ts";
import { lockWorkTree } from "../../store/state.ts";
import { textOfAnswer } from "../../watcher/answers.ts";
import type { Command } from "../command.ts";
import { write } from "../output.ts";

export const command: Command = {
  operands: { usage: "REQUEST", min: 1, max: 1 },
  options: { hurry: { help: "The watcher has the request too: do only what can still reach the hook" } },
  async run({ folder, operands, has }) {
    const project = findProject(folder);
    const request: HookRequest = JSON.parse(operands[0]);
    const isEnd = request.event === "end";
    if (isEnd && !existsSync(projectFolder(project.root))) return { output: textOf({}) };
    // An end comes only once, so it waits for its turn.
    const lock = lockWorkTree(project.root, "helper", isEnd ? LIMITS.hookMs : 0);
    if (!lock) return {};
    if (has("hurry") && request.event === "stop") setTimeout(() => process.exit(0), request.expires - Date.now());
    const sendEarly = async (early: Answer): Promise<void> => write(textOf({ ...early, isEarly: true }));
    const answer = await (has("hurry")
      ? answerHook(new Sessions(new Engine(project)), request)
      : withSessions(project, (sessions) => answerHook(sessions, request, sendEarly)));
    lock.close();
    return { output: textOf(answer) };
  },
  async onError(error) {
    logError("hook", error);
    return { output: textOf({}) };
  },
};

function textOf(answer: Answer): string {
  return textOfAnswer({ ...answer, wantsWatcher: false });
}
