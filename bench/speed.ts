// `bun run bench`: times the compiled program beside its peers, and prints Markdown tables.

import { copyFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { figure } from "./markdown.ts";
import { choose, precedentProgram, runBenchmark, wholeNumber } from "./options.ts";
import { PEER_VERSIONS } from "./peers.ts";
import { Comparison } from "./speed/compare.ts";
import { FRONTS } from "./speed/fronts.ts";
import { Lab } from "./speed/lab.ts";
import { crates, PROJECTS, sizeOf } from "./speed/projects.ts";
import { STRESS_NAMES, stress } from "./speed/stress.ts";
import { SUITES, type Suite } from "./speed/suites.ts";

const USUAL = { runs: 9, seconds: 2, stressRuns: 3 };
/** The targets are for projects of about this size. */
const TARGET_LINES = { least: 150_000, most: 300_000 };
const FRONTS_PROJECT = "rust-medium";

const namesIn = (suites: Suite[]): string[] => suites.flatMap(({ rows }) => rows.map(({ name }) => name));

const USAGE = `Usage: bun run bench [options]

Times every row on every project, and the other commands on ${FRONTS_PROJECT}. Lists are comma-separated.

  --clones FOLDER        as for bench:detection; without it, only Rust is timed
  --projects LIST        ${Object.keys(PROJECTS).join(", ")}
  --crate NAME@VERSION   another published crate, with every row and command; may be repeated
  --rows LIST            ${namesIn(SUITES).join(", ")};
                         ${namesIn(FRONTS).join(", ")}
  --stress LIST          time these instead: all, or ${STRESS_NAMES.join(", ")}
  --runs N               at most so many runs of a command (default: ${USUAL.runs}; ${USUAL.stressRuns} for a stress case)
  --seconds N            and no further run once it has taken so long (default: ${USUAL.seconds})
  --program FILE         Precedent's binary (default: dist/precedent)`;

await runBenchmark(async (scratch) => {
  const text = { type: "string" } as const;
  const lists = { projects: text, crate: { ...text, multiple: true }, rows: text, stress: text } as const;
  const { values } = parseArgs({
    options: { ...lists, clones: text, runs: text, seconds: text, program: text, help: { type: "boolean" } },
  });
  if (values.help) return console.log(USAGE);

  const rows = choose("rows", values.rows, namesIn([...SUITES, ...FRONTS]));
  const runs = values.runs === undefined ? undefined : wholeNumber("runs", values.runs, 1);
  const seconds = values.seconds === undefined ? USUAL.seconds : wholeNumber("seconds", values.seconds, 1);
  const usable = Object.keys(PROJECTS).filter((name) => values.projects || values.clones || !PROJECTS[name].needsClone);
  const named = values.projects || !(values.crate || values.stress) ? choose("projects", values.projects, usable) : [];
  const projects = [
    ...named.map((name) => ({ ...PROJECTS[name], hasFronts: name === FRONTS_PROJECT || values.rows !== undefined })),
    ...(values.crate ?? []).map((crate) => ({ ...crates([crate]), hasFronts: true })),
  ];
  const stresses = values.stress
    ? choose("stress", values.stress === "all" ? undefined : values.stress, STRESS_NAMES)
    : [];

  const setup = { scratch, program: join(scratch, "precedent") };
  copyFileSync(precedentProgram(values.program), setup.program);
  const machine = `${cpus()[0].model}, ${availableParallelism()} cores, ${process.platform} ${process.arch}`;
  const { jscpd, dupehound, fallow } = PEER_VERSIONS;
  console.log(`${machine}; jscpd ${jscpd}, dupehound ${dupehound}, fallow ${fallow}.\n`);
  if (projects.length > 0)
    console.log("Milliseconds: median wall time / mean CPU time, with the watcher's from the edit until it rests.\n");

  for (const { title, language, files, hasFronts } of projects) {
    await using lab = new Lab(setup, files(values.clones), language);
    const size = sizeOf(lab.base);
    const hasTargets = size.lines >= TARGET_LINES.least && size.lines <= TARGET_LINES.most;
    const comparison = new Comparison(lab, { runs: runs ?? USUAL.runs, seconds }, hasTargets);
    console.log(`#### ${title}: ${figure(size.lines)} lines in ${figure(size.files)} files\n`);
    for (const suites of hasFronts ? [SUITES, FRONTS] : [SUITES])
      if (namesIn(suites).some((name) => rows.includes(name)))
        console.log(`${await comparison.tableOf(suites, rows)}\n`);
  }
  if (stresses.length > 0) {
    const count = runs ?? USUAL.stressRuns;
    console.log(`#### Stress cases\n\nMilliseconds at the two sizes, and their ratio: medians of ${count} runs.\n`);
    console.log(await stress(setup, stresses, count));
  }
});
