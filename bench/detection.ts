// `bun run bench:detection`: replays real projects' history to Precedent and its peers, and prints how each did.

import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { UserError } from "../src/base/errors.ts";
import { toLines } from "../src/labels/records.ts";
import { LISTS, loadCases, SPLITS } from "./detection/cases.ts";
import { changeReader } from "./detection/changes.ts";
import { Clone } from "./detection/clone.ts";
import { DEFAULT_CACHE } from "./detection/codebases.ts";
import { LANGUAGE_NAMES } from "./detection/languages.ts";
import { replay, replayInProcess } from "./detection/replay.ts";
import { detailsOf, renderReport } from "./detection/report.ts";
import { drawAlarms, loadLabelled, saveDraw } from "./detection/sample.ts";
import { OTHER_BUILD, PEERS, PRECEDENT, precedentProgramAs } from "./detection/tools.ts";
import { choose, precedentProgram, runBenchmark, wholeNumber } from "./options.ts";

const TOOL_NAMES = [...PEERS.map((tool) => tool.name), "precedent"];

const USAGE = `Usage: bun run bench:detection CLONES [options]

CLONES holds a clone, bare or not, of each project in bench/ground-truth/*/repos.tsv,
as OWNER+NAME, OWNER/NAME or OWNER+NAME/repo. Lists are comma-separated.

  --tools LIST     ${TOOL_NAMES.join(", ")} (default: all)
  --languages LIST ${LANGUAGE_NAMES.join(", ")} (default: all)
  --lists LIST     ${LISTS.join(", ")} (default: all)
  --split LIST     ${SPLITS.join(", ")} (default: both)
  --repos LIST     only the projects whose name contains one of these
  --merges FILE    a list of merged duplicates to replay in place of "merged" and "harder"
  --program FILE   Precedent's binary (default: dist/precedent)
  --in-process     call this source tree's detector instead: the same answers, several times sooner
  --other FILE     another build of Precedent, as a further tool
  --cache DIR      where the peers' answers and parsed files are kept (default: bench/.cache)
  --cached-only    run no peer, and report the answers that are kept
  --details FILE   write misses and alarms as JSON lines; held-out cases only with --split held-out
  --draw N         draw N alarms of each tool in each language on the ordinary commits, mixed, for blind labelling
  --seed S         the draw's seed (default: 1)
  --sample FILE    where the drawn code goes (default: in the temporary folder)
  --runs LIST      count only the labels of these runs`;

await runBenchmark(async (scratch) => {
  const text = { type: "string" } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      tools: text,
      languages: text,
      lists: text,
      split: text,
      repos: text,
      merges: text,
      program: text,
      "in-process": { type: "boolean", default: false },
      other: text,
      runs: text,
      cache: { ...text, default: DEFAULT_CACHE },
      "cached-only": { type: "boolean", default: false },
      details: text,
      draw: text,
      seed: { ...text, default: "1" },
      sample: { ...text, default: join(tmpdir(), "precedent-alarms.jsonl") },
      help: { type: "boolean" },
    },
  });
  if (values.help) return console.log(USAGE);
  if (positionals.length !== 1) throw new UserError("name one folder of clones: see --help");
  const clones = resolve(positionals[0]);

  const names = choose("tools", values.tools, TOOL_NAMES);
  const isInProcess = values["in-process"] && names.includes(PRECEDENT.name);
  const programs = PEERS.filter(({ name }) => names.includes(name));
  if (values.other) programs.push(precedentProgramAs(OTHER_BUILD, precedentProgram(values.other)));
  if (names.includes(PRECEDENT.name) && !isInProcess)
    programs.push(precedentProgramAs(PRECEDENT, precedentProgram(values.program)));
  const draw = values.draw === undefined ? 0 : wholeNumber("draw", values.draw, 1);
  const seed = wholeNumber("seed", values.seed, 0);
  const lists = choose("lists", values.lists ?? (draw ? "ordinary" : undefined), LISTS).filter(
    (list) => list !== "harder" || !values.merges,
  );
  if (draw && !lists.includes("ordinary"))
    throw new UserError("--draw samples the ordinary commits: add them to --lists");
  const languages = choose("languages", values.languages, LANGUAGE_NAMES);
  const splits = choose("split", values.split, SPLITS);
  const cases = loadCases({ languages, lists, splits, repos: values.repos?.split(","), merges: values.merges });
  if (cases.length === 0) throw new UserError("no case fits: loosen --languages, --repos, --lists or --split");
  // A missing clone should stop the run now, not an hour into it.
  for (const repo of new Set(cases.map((one) => one.repo))) new Clone(clones, repo);

  const options = { clones, cache: resolve(values.cache), scratch, cachedOnly: values["cached-only"] };
  const outcomes = programs.length > 0 ? await replay(cases, programs, options) : [];
  if (isInProcess) outcomes.push(...(await replayInProcess(cases, PRECEDENT, options)));

  if (values.details) {
    // Reading held-out cases would turn them into tuning cases, so it takes asking for them alone.
    await Bun.write(values.details, toLines(detailsOf(outcomes.filter((outcome) => outcome.case.split === splits[0]))));
  }
  if (draw) {
    const drawn = drawAlarms(outcomes, draw, seed);
    await saveDraw(drawn, values.sample, cases, changeReader(clones));
    console.error(`Drew ${drawn.length} alarms into ${values.sample}`);
  }
  const tools = isInProcess ? [...programs, PRECEDENT] : programs;
  console.log(renderReport(cases, outcomes, tools, loadLabelled(values.runs?.split(","))));
  if (outcomes.some((outcome) => outcome.failure)) process.exitCode = 1;
});
