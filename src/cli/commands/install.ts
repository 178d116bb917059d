// `precedent install`, and the arguments that `uninstall` shares with it.

import { UserError } from "../../base/errors.ts";
import { printable } from "../../base/text.ts";
import { HARNESSES, type Harness } from "../../harness/harnesses.ts";
import { install } from "../../harness/install.ts";
import { findProject } from "../../project/project.ts";
import type { Command, Invocation, Outcome } from "../command.ts";

export const command: Command = harnessCommand(install);

export function harnessCommand(act: (harness: Harness, root?: string) => string[]): Command {
  const names = HARNESSES.map((harness) => harness.name);
  return {
    operands: { usage: names.join("|"), min: 1, max: 1 },
    options: { project: { help: "Change this project's settings, not your own" } },
    async run(invocation: Invocation): Promise<Outcome> {
      const [name] = invocation.operands;
      const harness = HARNESSES.find((candidate) => candidate.name === name);
      if (!harness) throw new UserError(`unknown harness \`${printable(name)}\`; use one of ${names.join(", ")}`);
      const root = invocation.has("project") ? findProject(invocation.folder).root : undefined;
      return { output: `${act(harness, root).join("\n")}\n` };
    },
  };
}
