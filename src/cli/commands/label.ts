// `precedent label`: has an agent command label pairs.

import { resolve } from "node:path";
import { UserError } from "../../base/errors.ts";
import { counted, printable } from "../../base/text.ts";
import { labelPairs } from "../../labels/labelling.ts";
import { PairSchema, readRecords } from "../../labels/records.ts";
import { findProject } from "../../project/project.ts";
import type { Command, Invocation, Outcome } from "../command.ts";
import { jobProgress } from "../job-progress.ts";
import { wholeNumber } from "../numbers.ts";

export const command: Command = {
  operands: { usage: "PAIRS LABELS", min: 2, max: 2 },
  options: {
    run: { value: "NAME", help: "The name of this labelling run; an unfinished one resumes" },
    with: { value: "COMMAND", help: "The agent, such as 'claude -p'; it gets each batch on stdin" },
    batch: { value: "N", help: "Pairs in one batch (default 10)" },
    timeout: { value: "SECONDS", help: "The time for one batch (default 900)" },
  },
  async run(invocation: Invocation): Promise<Outcome> {
    const [run, agent] = [invocation.text("run"), invocation.text("with")];
    if (!run || !agent) throw new UserError("label needs --run NAME and --with COMMAND, such as --with 'claude -p'");
    const [pairsFile, labelsFile] = invocation.operands.map((path) => resolve(invocation.folder, path));
    const progress = jobProgress("Labelling");
    const interruption = new AbortController();
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => interruption.abort());

    const { done, total, problem } = await labelPairs(readRecords(pairsFile, PairSchema), {
      project: findProject(invocation.folder),
      labelsFile,
      run,
      command: agent,
      batchSize: wholeNumber(invocation, "batch", { fallback: 10, least: 1 }),
      timeoutMs: 1000 * wholeNumber(invocation, "timeout", { fallback: 900, least: 1, most: 86_400 }),
      signal: interruption.signal,
      onProgress: (done, total, problem) =>
        progress.say(`${done} of ${total} labelled${problem === undefined ? "" : `; ${problem}`}`),
    });
    if (done === total) return { output: `Run ${printable(run)} has labelled ${counted(total, "pair")}.\n` };
    const cause = interruption.signal.aborted ? "interrupted" : problem;
    throw new UserError(`${cause}: ${done} of ${total} labels are saved, and the same command resumes`);
  },
};
