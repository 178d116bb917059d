// `precedent scan`: every duplicate in the project, for a person or a program.

import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { UserError } from "../../base/errors.ts";
import { printable } from "../../base/text.ts";
import { findProject } from "../../project/project.ts";
import { SCAN_FORMATS, type ScanReportOptions } from "../../report/scan.ts";
import type { Order } from "../../report/scope.ts";
import { ask } from "../ask.ts";
import type { Command, Invocation, Outcome } from "../command.ts";
import { share, wholeNumber } from "../numbers.ts";
import { stdoutIsTerminal, wantsColour } from "../terminal.ts";

export const command: Command = {
  operands: { usage: "[PATH…]", min: 0, max: Number.POSITIVE_INFINITY },
  options: {
    format: { value: "FORMAT", choices: SCAN_FORMATS, help: "The output's form (default: text)" },
    production: { help: "Only duplicates with two places outside test code" },
    "min-score": { value: "SCORE", help: "Only groups that score this much, from 0 to 1 (default: the setting)" },
    sort: { value: "KEY", choices: ["score", "saves"], help: "The order (default: production code first, by score)" },
    limit: { value: "N", help: "Only the first N groups (default: 20 in text, else all)" },
    all: { help: "In text, list every group and every place" },
    "no-filter": { help: "Include the groups that the filter model drops" },
  },
  run,
};

async function run(invocation: Invocation): Promise<Outcome> {
  const { text, has } = invocation;
  const format = (text("format") ?? "text") as ScanReportOptions["format"];
  if (format === "html" && stdoutIsTerminal()) {
    throw new UserError(
      "the page is not for a terminal; send it to a file: precedent scan --format html > report.html",
    );
  }
  const limit = wholeNumber(invocation, "limit", { fallback: 0, least: 1 }) || undefined;
  const { root, paths } = targetOf(invocation);
  const scope = { paths, productionOnly: has("production"), minScore: share(invocation, "min-score") };
  const report = {
    ...scope,
    format,
    order: text("sort") as Order | undefined,
    limit,
    all: has("all"),
    colour: wantsColour(),
    isElsewhere: findProject(process.cwd()).root !== root,
  };
  const { output, code } = await ask(findProject(root), { kind: "scan", report, filter: !has("no-filter") });
  return { output, code };
}

/** The project to scan, and the paths within it. Paths that all lie in one project name it, wherever the user stands. */
function targetOf({ folder, operands }: Invocation): { root: string; paths: string[] } {
  const targets = operands.map((operand) => {
    const path = resolve(folder, operand);
    if (!existsSync(path)) throw new UserError(`${printable(path)} does not exist; name a file or folder to scan`);
    return realpathSync(path);
  });
  const roots = new Set(targets.map((path) => findProject(statSync(path).isDirectory() ? path : dirname(path)).root));
  const root = roots.size === 1 ? [...roots][0] : findProject(folder).root;
  const paths = targets.map((path) => relative(root, path));
  if (paths.some((path) => path.split("/")[0] === "..")) {
    throw new UserError("these paths are in different projects; scan one project at a time");
  }
  return { root, paths };
}
