// `precedent sample`: random pairs for labelling.

import { toLines } from "../../labels/records.ts";
import { samplePairs } from "../../labels/sample.ts";
import { LANGUAGES } from "../../languages/list.ts";
import { scanProject } from "../../requests/queries.ts";
import type { Command, Invocation, Outcome } from "../command.ts";
import { wholeNumber } from "../numbers.ts";
import { withProgress } from "../terminal.ts";

export const command: Command = {
  options: {
    number: { value: "N", short: "n", help: "How many pairs, one for each group (default 60)" },
    seed: { value: "N", help: "Draw another sample (default 1)" },
    language: { value: "NAME", choices: LANGUAGES.map(({ name }) => name), help: "Only pairs in this language" },
  },
  async run(invocation: Invocation): Promise<Outcome> {
    const count = wholeNumber(invocation, "number", { fallback: 60, least: 1 });
    const seed = wholeNumber(invocation, "seed", { fallback: 1, least: 0 });
    const findings = await withProgress("Scanning", (onProgress) => scanProject(invocation.folder, { onProgress }));
    const language = invocation.text("language");
    const groups = findings.groups.filter(({ places }) => language === undefined || places[0].language === language);
    return { output: toLines(samplePairs({ ...findings, groups }, count, seed)) };
  },
};
