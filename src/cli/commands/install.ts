// `precedent install`, and the arguments that `uninstall` shares with it.

import { UserError } from "../../base/errors.ts";
import { printable } from "../../base/text.ts";
import { HARNESSES, type Harness } from "../../harness/harnesses.ts";
import { install, type Report } from "../../harness/install.ts";
import { findProject } from "../../project/project.ts";
import type { Command, Invocation, Option, Outcome } from "../command.ts";
import { write } from "../output.ts";

type Act = (harness: Harness, root: string | undefined, invocation: Invocation) => Report;

export const command: Command = harnessCommand((harness, root, { has }) => install(harness, root, !has("no-find")), {
  "no-find": { help: "Only the hooks: do not give the agent the find tool" },
});

export function harnessCommand(act: Act, options: Record<string, Option> = {}): Command {
  const names = HARNESSES.map((harness) => harness.name);
  return {
    operands: { usage: names.join("|"), min: 1, max: 1 },
    options: { project: { help: "Change this project's settings, not your own" }, ...options },
    async run(invocation: Invocation): Promise<Outcome> {
      const [name] = invocation.operands;
      const harness = HARNESSES.find((candidate) => candidate.name === name);
      if (!harness) throw new UserError(`unknown harness \`${printable(name)}\`; use one of ${names.join(", ")}`);
      const root = invocation.has("project") ? findProject(invocation.folder).root : undefined;
      const { lines, problem } = act(harness, root, invocation);
      write(`${lines.map(printable).join("\n")}\n`);
      if (problem !== undefined) throw new UserError(problem);
      return {};
    },
  };
}
