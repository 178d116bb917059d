// `precedent scan`: every duplicate in the project, for a person or a program.

import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { UserError } from "../../base/errors.ts";
import { printable, shellWord } from "../../base/text.ts";
import { findProject } from "../../project/project.ts";
import { renderJson } from "../../report/json.ts";
import { narrow } from "../../report/scope.ts";
import { renderSummary } from "../../report/summary.ts";
import { scanProject, settingsOf } from "../../requests/queries.ts";
import { shown } from "../../requests/shown.ts";
import type { Command, Invocation, Outcome } from "../command.ts";
import { complain } from "../output.ts";
import { stdoutIsTerminal, wantsColour, withProgress } from "../terminal.ts";

export const command: Command = {
  operands: { usage: "[PATH…]", min: 0, max: Number.POSITIVE_INFINITY },
  options: {
    format: { value: "FORMAT", choices: ["text", "json", "html", "sarif"], help: "The output's form (default: text)" },
    production: { help: "Only duplicates with two places outside test code" },
    all: { help: "In text, list every group and every place" },
    "no-filter": { help: "Include the groups that the filter model drops" },
  },
  run,
};

async function run(invocation: Invocation): Promise<Outcome> {
  const format = invocation.text("format") ?? "text";
  if (format === "html" && stdoutIsTerminal()) {
    throw new UserError(
      "the page is not for a terminal; send it to a file: precedent scan --format html > report.html",
    );
  }
  const { root, paths } = targetOf(invocation);
  const scanned = await withProgress("Scanning", (onProgress) => scanProject(root, { onProgress }));
  const narrowed = narrow(scanned, { paths, productionOnly: invocation.has("production") });
  const [settings, mode] = [await settingsOf(root), invocation.has("no-filter") ? "off" : "wait"] as const;
  const { findings, problem } = await withProgress("Scoring", (onProgress) =>
    shown(narrowed, settings, mode, onProgress),
  );
  if (problem) complain(problem);

  if (format === "json") return { output: renderJson(findings) };
  if (format === "html") return { output: (await import("../../report/html.ts")).renderHtml(findings) };
  if (format === "sarif") return { output: (await import("../../report/sarif.ts")).renderSarif(findings) };
  const output = renderSummary(findings, {
    colour: wantsColour(),
    all: invocation.has("all"),
    paths,
    dropped: narrowed.groups.length - findings.groups.length,
    showSuffix: findProject(process.cwd()).root === root ? "" : ` -C ${printable(shellWord(root))}`,
  });
  return { output };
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
