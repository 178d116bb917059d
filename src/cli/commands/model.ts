// `precedent model`: installs, describes and removes the filter's model.

import { resolve } from "node:path";
import { messageOf, UserError } from "../../base/errors.ts";
import { printable } from "../../base/text.ts";
import { describeFilter } from "../../filter/filter.ts";
import { DEFAULT_MODEL, installFromFile, installFromUrl } from "../../filter/install.ts";
import { installedModel, type Model } from "../../filter/installed.ts";
import { isScorerRunning, scorerState } from "../../filter/queue.ts";
import { removeModel } from "../../filter/remove.ts";
import { cachedScores, scorerFolder } from "../../filter/scores.ts";
import type { Command, Invocation, Outcome } from "../command.ts";
import { jobProgress } from "../job-progress.ts";

const MEGABYTE = 1e6;

export const command: Command = {
  operands: { usage: "pull|status|remove", min: 1, max: 1 },
  options: {
    file: { value: "PATH", help: "pull: use this GGUF file where it is, and download nothing" },
    url: { value: "URL", help: "pull: download from here: a mirror, or with --sha256 another model" },
    sha256: { value: "HEX", help: "pull: the checksum that the file must have" },
  },
  async run(invocation: Invocation): Promise<Outcome> {
    const [action] = invocation.operands;
    if (action === "pull") return { output: describeModel(await pull(invocation)) };
    if (action === "remove") return { output: removeModel() ? "Removed the model.\n" : "No model is installed.\n" };
    if (action !== "status") throw new UserError(`model takes pull, status or remove, not "${printable(action)}"`);
    try {
      return { output: describeModel(installedModel()) };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { output: `filter   off: ${messageOf(error)}\n` };
    }
  },
};

function pull(invocation: Invocation): Promise<Model> {
  const [file, given] = [invocation.text("file"), invocation.text("url")];
  const sha256 = invocation.text("sha256")?.toLowerCase();
  if (sha256 !== undefined && !/^[0-9a-f]{64}$/.test(sha256)) throw new UserError("--sha256 takes 64 hex digits");
  if (file !== undefined && given !== undefined) throw new UserError("pass --file or --url, not both");
  if (file !== undefined) return installFromFile(resolve(invocation.folder, file), sha256);
  if (given === undefined && sha256 !== undefined) throw new UserError("--sha256 goes with --file or --url");

  const url = given ?? DEFAULT_MODEL.url;
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? "")) throw new UserError("--url takes an http or https address");
  const progress = jobProgress("Downloading, in MB");
  if (given === undefined) {
    progress.say(`${DEFAULT_MODEL.name}: ${megabytes(DEFAULT_MODEL.bytes)} MB, licence ${DEFAULT_MODEL.licence}`);
  }
  const onProgress = (done: number, total: number): void => progress.update(megabytes(done), megabytes(total));
  return installFromUrl(url, sha256 ?? DEFAULT_MODEL.sha256, onProgress).finally(progress.finish);
}

function describeModel(model: Model): string {
  const folder = scorerFolder(model);
  const { pid, backend, failure } = scorerState(folder) ?? {};
  const stopped = failure === undefined ? "not running" : `failed: ${failure}`;
  const lines = [
    `model    ${model.name}, ${megabytes(model.bytes)} MB`,
    `file     ${model.path}`,
    `sha256   ${model.sha256}`,
    `scorer   ${pid && isScorerRunning(folder) ? `process ${pid}, ${backend ? `on ${backend}` : "loading"}` : stopped}`,
    `scores   ${cachedScores(folder).size} cached`,
    `filter   ${describeFilter()}`,
  ];
  return `${lines.map(printable).join("\n")}\n`;
}

function megabytes(bytes: number): number {
  return Math.ceil(bytes / MEGABYTE);
}
