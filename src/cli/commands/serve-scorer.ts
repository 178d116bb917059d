// The scorer process, which the program starts by itself.

import { serveScores } from "../../filter/scorer.ts";
import type { Command } from "../command.ts";

export const command: Command = {
  options: {},
  async run(): Promise<never> {
    await serveScores();
    // An ordinary exit would wait for llama.cpp's threads, which may be what is stuck.
    process.kill(process.pid, "SIGKILL");
    return new Promise(() => {});
  },
};
