// precedent check

import { UserError } from "../../base/errors.ts";
import { findProject } from "../../project/project.ts";
import { ask, DEFAULT_SESSION, SESSION_OPTION } from "../ask.ts";
import type { Command } from "../command.ts";

export const command: Command = {
  options: {
    session: SESSION_OPTION,
    base: { value: "REF", help: "Compare with the merge base of HEAD and this git revision; needs no session" },
    staged: { help: "Compare git's index with HEAD, for a pre-commit hook; the disk is not read" },
    format: { value: "FORMAT", choices: ["text", "json", "sarif"], help: "The output's form (default: text)" },
    all: { help: "List every group and place, however long the note gets" },
    allowed: { help: "List instead the new copies that `allow` comments keep, with the reasons; exits 0" },
    "no-filter": { help: "Also list the groups that the filter model drops" },
  },
  async run({ folder, text, has }) {
    const base = text("base");
    const [first, second] = ["base", "staged", "session"].filter((name) => has(name) || text(name) !== undefined);
    if (second) throw new UserError(`give \`--${first}\` or \`--${second}\`, not both`);
    if (has("allowed") && text("format") === "sarif") throw new UserError("`--allowed` prints text or JSON, not SARIF");
    const against = base === undefined ? { session: text("session") ?? DEFAULT_SESSION } : { base };
    return ask(findProject(folder), {
      kind: "check",
      against: has("staged") ? { staged: true } : against,
      format: text("format") ?? "text",
      all: has("all"),
      allowed: has("allowed"),
      filter: !has("no-filter"),
    });
  },
};
