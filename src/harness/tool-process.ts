// The process that searches for the MCP server. It is apart so that the server can always answer in time, whatever a
// search does, and so that its memory is given back while the agent asks nothing.

import type { Subprocess } from "bun";
import { failure, type Question, TOOL_PATIENCE_MS, type ToolAnswer } from "./find-tool.ts";

/** After this long without a question or an answer, it is idle or stuck, and is ended. */
const SILENCE_MS = 10 * 60 * 1000;

interface Running {
  child: Subprocess;
  /** It answers in the order of asking. */
  waiting: ((answer: ToolAnswer) => void)[];
  silence: NodeJS.Timeout;
}

export class ToolProcess {
  private running: Running | undefined;

  /** `command` starts a process that gets each Question, and sends a ToolAnswer, as a message. */
  constructor(
    private readonly command: string[],
    private readonly patienceMs: number = TOOL_PATIENCE_MS,
  ) {}

  /** Never throws. A late search runs on, so that the next question finds the project indexed. */
  ask(question: Question): Promise<ToolAnswer> {
    const { promise, resolve } = Promise.withResolvers<ToolAnswer>();
    const late = failure(`no answer within ${this.patienceMs / 1000} s; it may still be reading the project`);
    const timer = setTimeout(resolve, this.patienceMs, late);
    try {
      this.running ??= this.start();
      const { child, waiting, silence } = this.running;
      if (waiting.length === 0) silence.refresh();
      child.send(question);
      waiting.push(resolve);
    } catch {
      this.stop();
      resolve(failure("the program does not start"));
    }
    return promise.finally(() => clearTimeout(timer));
  }

  stop(): void {
    this.running?.child.kill("SIGKILL");
    this.running = undefined;
  }

  private start(): Running {
    const waiting: Running["waiting"] = [];
    const child = Bun.spawn(this.command, {
      stdio: ["ignore", "ignore", "ignore"],
      serialization: "json",
      ipc(answer: ToolAnswer): void {
        silence.refresh();
        waiting.shift()?.(answer);
      },
    });
    const silence = setTimeout(() => this.stop(), SILENCE_MS);
    void child.exited.then(() => {
      clearTimeout(silence);
      if (this.running?.child === child) this.running = undefined;
      for (const resolve of waiting.splice(0)) resolve(failure("the search crashed"));
    });
    return { child, waiting, silence };
  }
}
