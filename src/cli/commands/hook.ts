// precedent hook. Whatever happens, it exits 0 in time, and prints a note or nothing.

import { LIMITS } from "../../../config/limits.ts";
import { UserError } from "../../base/errors.ts";
import { runHook } from "../../harness/hook.ts";
import { eventFromJson, type HookEvent, isJsonHarness, replyFor } from "../../harness/hook-formats.ts";
import { DEFAULT_SESSION, SESSION_OPTION } from "../ask.ts";
import type { Command, Invocation } from "../command.ts";
import { print } from "../output.ts";

export const command: Command = {
  operands: { usage: "omp start|stop|end | claude-code | codex", min: 1, max: 2 },
  options: {
    session: SESSION_OPTION,
    continued: { help: "This stop follows a note (omp)" },
    unheard: { help: "The last note never reached the agent, so it is untold (omp)" },
    print: { help: "Only the agent's last answer is printed (omp -p)" },
  },
  async run(invocation) {
    if (!["", "0", "false", undefined].includes(process.env.PRECEDENT_DISABLE)) return {};
    const { promise: late, reject } = Promise.withResolvers<never>();
    const allow = (ms: number): number => {
      const left = ms - performance.now();
      setTimeout(() => reject(new UserError(`no answer within ${ms} ms; any note waits for the next stop`)), left);
      return Date.now() + left;
    };
    const expires = allow(LIMITS.hookMs);
    const sent = await Promise.race([late, eventOf(invocation)]);
    if (!sent) return {};
    const deliver = (note: string): Promise<void> =>
      print(sent.harness === "omp" ? note : replyFor(sent.harness, note));
    await Promise.race([late, runHook(sent, sent.event === "end" ? allow(LIMITS.endHookMs) : expires, deliver)]);
    return {};
  },
  async onError(error) {
    (await import("../../store/error-log.ts")).logError("hook", error);
    return {};
  },
};

async function eventOf(invocation: Invocation): Promise<HookEvent | undefined> {
  const { operands, text, has } = invocation;
  const [harness, event] = operands;
  if (isJsonHarness(harness)) return eventFromJson(harness, await Bun.stdin.text(), () => invocation.folder);
  if (harness !== "omp" || (event !== "start" && event !== "stop" && event !== "end")) {
    throw new UserError(`unknown hook \`${operands.join(" ")}\`; see \`precedent hook --help\``);
  }
  const flags = { continued: has("continued"), isExtraTurn: false, isUnheard: has("unheard"), print: has("print") };
  return { harness, event, session: text("session") ?? DEFAULT_SESSION, folder: invocation.folder, ...flags };
}
