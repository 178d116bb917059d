// precedent hook. Whatever happens, it exits 0 in time, and prints a note or nothing.

import { LIMITS } from "../../../config/limits.ts";
import { UserError } from "../../base/errors.ts";
import { runHook } from "../../harness/hook.ts";
import { eventFromJson, isJsonHarness, replyFor } from "../../harness/hook-formats.ts";
import { DEFAULT_SESSION, SESSION_OPTION } from "../ask.ts";
import type { Command, Invocation, Outcome } from "../command.ts";

export const command: Command = {
  operands: { usage: "omp start|stop|end | claude-code | codex", min: 1, max: 2 },
  options: {
    session: SESSION_OPTION,
    continued: { help: "This stop follows a note (omp)" },
    print: { help: "Only the agent's last answer is printed (omp -p)" },
  },
  async run(invocation) {
    if (!["", "0", "false", undefined].includes(process.env.PRECEDENT_DISABLE)) return {};
    const { promise: late, reject } = Promise.withResolvers<never>();
    const allow = (ms: number): void => {
      setTimeout(
        () => reject(new Error(`no answer within ${ms} ms; any note waits for the next stop`)),
        ms - performance.now(),
      );
    };
    allow(LIMITS.hookMs);
    return Promise.race([late, answerEvent(invocation, allow)]);
  },
  async onError(error) {
    (await import("../../store/error-log.ts")).logError("hook", error);
    return {};
  },
};

async function answerEvent({ folder, operands, text, has }: Invocation, allow: (ms: number) => void): Promise<Outcome> {
  const [harness, event] = operands;
  if (isJsonHarness(harness)) {
    const sent = eventFromJson(harness, await Bun.stdin.text());
    if (sent?.request.event === "end") allow(LIMITS.endHookMs);
    const note = sent && (await runHook(sent.folder ?? folder, sent.request));
    return { output: note ? replyFor(harness, note) : "" };
  }
  if (harness !== "omp" || (event !== "start" && event !== "stop" && event !== "end")) {
    throw new UserError(`unknown hook \`${operands.join(" ")}\`; see \`precedent hook --help\``);
  }
  if (event === "end") allow(LIMITS.endHookMs);
  const session = text("session") ?? DEFAULT_SESSION;
  return {
    output: await runHook(folder, { kind: "hook", event, session, continued: has("continued"), print: has("print") }),
  };
}
