// `bun run bench`: times the compiled program beside its peers, and prints Markdown tables.

import { copyFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { figure } from "./markdown.ts";
import { choose, precedentProgram, runBenchmark, wholeNumber } from "./options.ts";
import { PEER_VERSIONS } from "./peers.ts";
import { compare, ROW_NAMES } from "./speed/compare.ts";
import { filesOfCrates, linesOfRust, PROJECTS } from "./speed/crates.ts";
import { STRESS_NAMES, stress } from "./speed/stress.ts";

const RUNS = { usual: 20, severalCrates: 5, stress: 3 };

const USAGE = `Usage: bun run bench [options]

With no option, times every project and every stress case. Lists are comma-separated.

  --projects LIST        ${Object.keys(PROJECTS).join(", ")}
  --crate NAME@VERSION   another published crate; may be repeated
  --rows LIST            ${ROW_NAMES.join(", ")}
  --stress LIST          all, or ${STRESS_NAMES.join(", ")}
  --runs N               default: ${RUNS.usual}; ${RUNS.severalCrates} for ten-times; ${RUNS.stress} for a stress case
  --program FILE         Precedent's binary (default: dist/precedent)`;

await runBenchmark(async (scratch) => {
  const text = { type: "string" } as const;
  const { values } = parseArgs({
    options: {
      projects: text,
      crate: { ...text, multiple: true },
      rows: text,
      stress: text,
      runs: text,
      program: text,
      help: { type: "boolean" },
    },
  });
  if (values.help) return console.log(USAGE);

  const rows = choose("rows", values.rows, ROW_NAMES);
  const runs = values.runs === undefined ? undefined : wholeNumber("runs", values.runs, 1);
  const wantsProjects = values.projects || (!values.crate && (values.rows || !values.stress));
  const wantsStress = values.stress || !(values.projects || values.crate || values.rows);
  const named = wantsProjects ? choose("projects", values.projects, Object.keys(PROJECTS)) : [];
  const projects = [...named.map((name) => PROJECTS[name]), ...(values.crate ?? []).map((crate) => [crate])];
  const stresses = wantsStress
    ? choose("stress", values.stress === "all" ? undefined : values.stress, STRESS_NAMES)
    : [];

  const setup = { scratch, program: join(scratch, "precedent") };
  copyFileSync(precedentProgram(values.program), setup.program);
  const machine = `${cpus()[0].model}, ${availableParallelism()} cores, ${process.platform} ${process.arch}`;
  console.log(`${machine}; jscpd ${PEER_VERSIONS.jscpd}, dupehound ${PEER_VERSIONS.dupehound}.\n`);

  for (const crates of projects) {
    const files = filesOfCrates(crates);
    const rust = [...files].filter(([path]) => path.endsWith(".rs"));
    const count = runs ?? (crates.length > 1 ? RUNS.severalCrates : RUNS.usual);
    const title = crates.length > 1 ? `${crates.length} crates in one folder` : crates[0];
    console.log(`#### ${title}: ${figure(linesOfRust(files))} lines in ${figure(rust.length)} files\n`);
    console.log(`Milliseconds: median (95th percentile) of ${count} runs.\n`);
    console.log(`${await compare(setup, files, rows, count)}\n`);
  }
  if (stresses.length > 0) {
    const count = runs ?? RUNS.stress;
    console.log(`#### Stress cases\n\nMilliseconds at the two sizes, and their ratio: medians of ${count} runs.\n`);
    console.log(await stress(setup, stresses, count));
  }
});
