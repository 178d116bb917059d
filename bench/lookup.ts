// Measures `find`, and fits the weights of config/lookup.ts.

import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { UserError } from "../src/base/errors.ts";
import { loadCases, type ReinventedCase, SPLITS } from "./detection/cases.ts";
import { DEFAULT_CACHE } from "./detection/codebases.ts";
import { LANGUAGE_NAMES } from "./detection/languages.ts";
import { fitLookup } from "./lookup/fit.ts";
import { rankingTable } from "./lookup/ranking.ts";
import { choose, precedentProgram, runBenchmark } from "./options.ts";

const USAGE = `Usage: bun bench/lookup.ts find|fit CLONES [options]

find   how often the compiled \`find\` and semble rank a re-invented helper first, and in five
fit    prints the weights that the tuning projects give

  --languages LIST   ${LANGUAGE_NAMES.join(", ")} (default: all)
  --split LIST       ${SPLITS.join(", ")} (default: both)
  --no-peer          leave out semble (pip install semble 'tokenizers<1')
  --program FILE     Precedent's binary (default: dist/precedent)
  --cache DIR        where parsed files and semble's answers are kept (default: bench/.cache)`;

await runBenchmark(async (scratch) => {
  const text = { type: "string" } as const;
  const flag = { type: "boolean" } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { languages: text, split: text, program: text, cache: text, "no-peer": flag, help: flag },
  });
  if (values.help) return console.log(USAGE);
  const [action, clones] = positionals;
  if (!clones || !["find", "fit"].includes(action)) throw new UserError("choose find or fit, and a folder of clones");
  const folders = { clones: resolve(clones), cache: resolve(values.cache ?? DEFAULT_CACHE) };
  const languages = choose("languages", values.languages, LANGUAGE_NAMES);
  const splits = choose("split", action === "fit" ? "tuning" : values.split, SPLITS);
  const cases = loadCases({ languages, splits, lists: ["reinvented"] }) as ReinventedCase[];
  if (action === "fit") return console.log(await fitLookup(cases, folders));
  const setup = { ...folders, scratch: join(scratch, "find"), program: precedentProgram(values.program) };
  console.log(rankingTable(cases, setup, !values["no-peer"]));
});
