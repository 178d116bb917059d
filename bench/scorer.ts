// Measures the filter in the compiled program. `agree` and `speed` need llama-server on PATH, and `speed` also c++.
//   bun bench/scorer.ts agree [--model FILE]   its probabilities beside llama-server's
//   bun bench/scorer.ts speed                  seconds per pair at the default model's shape, beside llama-bench
//   bun bench/scorer.ts overhead               what the stage adds to `check`
// Options: --pairs N, --crate NAME@VERSION, --program FILE.

import { appendFileSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { UserError } from "../src/base/errors.ts";
import { lowerPriority } from "../src/filter/client.ts";
import { PROMPT } from "../src/filter/prompt.ts";
import { groupsNeeded, sum } from "../src/labels/statistics.ts";
import { writeModel } from "../test/filter/gguf.ts";
import { Bed, load, messageFor } from "./filter/bed.ts";
import { buildLlamaBench } from "./filter/llama-source.ts";
import { withServer } from "./filter/server.ts";
import { writeStandIn } from "./filter/stand-in.ts";
import { figure, table } from "./markdown.ts";
import { precedentProgram, runBenchmark, wholeNumber } from "./options.ts";
import { median } from "./speed/statistics.ts";

const CHECKS = 300;
const LENGTHS_SAMPLED = 200;

await runBenchmark(async (scratch) => {
  const text = { type: "string" } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { model: text, pairs: text, program: text, crate: { ...text, default: "stax@0.118.1" } },
  });
  const bed = new Bed(precedentProgram(values.program), scratch);
  const pairs = (fallback: string): number => wholeNumber("pairs", values.pairs ?? fallback, 1);
  const measure = {
    agree: async () =>
      agree(bed, values.model ? resolve(values.model) : await writeStandIn(scratch, "tiny"), pairs("20")),
    speed: () => speed(bed, pairs("5")),
    overhead: () => overhead(bed, pairs("3")),
  }[positionals[0]];
  if (!measure) throw new UserError("choose agree, speed or overhead");
  await bed.unpack(values.crate);
  console.log(await measure());
});

async function agree(bed: Bed, model: string, count: number): Promise<string> {
  const pairs = bed.sample(count);
  bed.precedent("model", "pull", "--file", model);
  bed.calibrate(pairs);
  const rows: { ours: number; yes: number; mass: number }[] = [];
  await withServer(model, bed.scratch, async (server) => {
    for (const pair of pairs) {
      const message = messageFor(pair);
      const fits = (await server.tokensOf(message)).length < PROMPT.contextTokens;
      if (fits) rows.push({ ours: bed.scoreOf(pair), ...(await server.judge(message)) });
    }
  });
  const gaps = rows.map(({ ours, yes }) => Math.abs(ours - yes));
  const range = (values: number[]): string => `${figure(Math.min(...values), 3)} to ${figure(Math.max(...values), 3)}`;
  return table(
    ["Pairs", "P(yes)", "Median difference", "Largest difference", "Mass on the answers"],
    [
      [
        String(rows.length),
        range(rows.map(({ ours }) => ours)),
        ...[median(gaps), Math.max(...gaps)].map((gap) => gap.toPrecision(2)),
        range(rows.map(({ mass }) => mass)),
      ],
    ],
  );
}

/** Pairs spread evenly over the lengths that occur. The two sides take turns, so that both meet the same load. */
async function speed(bed: Bed, count: number): Promise<string> {
  const sample = bed.sample(LENGTHS_SAMPLED);
  const lengths = await withServer(await writeStandIn(bed.scratch, "tiny"), bed.scratch, (server) =>
    Array.fromAsync(sample, async (pair) => ({ pair, tokens: (await server.tokensOf(messageFor(pair))).length })),
  );
  const fitting = lengths.filter(({ tokens }) => tokens < PROMPT.contextTokens).sort((a, b) => a.tokens - b.tokens);
  const llamaBench = buildLlamaBench(bed.scratch);
  const model = await writeStandIn(bed.scratch, "4b");
  bed.precedent("model", "pull", "--file", model);

  const rows = await Array.fromAsync({ length: count }, async (_, index) => {
    const { pair, tokens } = fitting[Math.floor(((index + 0.5) * fitting.length) / count)];
    const ours = (): number => bed.calibrate([pair]).ms / 1000;
    const theirs = async (): Promise<number> => {
      const shape = ["-p", String(tokens), "-n", "0", "-r", "1", "-t", String(availableParallelism())];
      const command = [llamaBench, "-m", model, ...shape, "--no-warmup", "-o", "json"];
      // It competes for the CPU on the scorer's terms.
      const child = Bun.spawn(command, { detached: true, stderr: "ignore" });
      lowerPriority(child.pid);
      return JSON.parse(await child.stdout.text())[0].avg_ns / 1e9;
    };
    const seconds = index % 2 === 0 ? [ours(), await theirs()] : [await theirs(), ours()].reverse();
    return { tokens, seconds, load: load() };
  });
  const means = [0, 1].map((side) => sum(rows.map(({ seconds }) => seconds[side])) / count);
  const cells = (seconds: number[]): string[] => seconds.map((value) => figure(value, 1));
  return [
    table(
      ["Prompt tokens", "Precedent, s", "llama-bench, s", "Load average"],
      [...rows.map((row) => [String(row.tokens), ...cells(row.seconds), row.load]), ["Mean", ...cells(means), ""]],
    ),
    `${lengths.length - fitting.length} of ${lengths.length} sampled pairs are too long to be scored.`,
  ].join("\n\n");
}

async function overhead(bed: Bed, copies: number): Promise<string> {
  const pairs = bed.sample(groupsNeeded() + copies);
  const compare = (name: string): string[] => {
    const times = Array.from({ length: CHECKS }, () => [bed.precedent("check"), bed.precedent("check", "--no-filter")]);
    const [on, off] = [0, 1].map((side) => median(times.map((both) => both[side].ms)));
    return [name, figure(on, 2), figure(off, 2), figure(on - off, 2), load()];
  };
  const model = join(bed.scratch, "tiny.gguf");
  writeModel(model);

  bed.precedent("start");
  for (const { places } of pairs.filter(({ places }) => /^\s*(pub )?fn /.test(places[0].text)).slice(0, copies)) {
    const file = join(bed.project, places[0].path);
    appendFileSync(file, `${readFileSync(file, "utf8").endsWith("\n") ? "" : "\n"}${places[0].text}\n`);
  }
  await Bun.sleep(5000);
  const { groups } = JSON.parse(bed.precedent("check", "--format", "json").stdout);
  if (groups.length === 0) throw new UserError("the planted copies were not found, so there is nothing to filter");
  const rows = [compare("No model")];
  bed.precedent("model", "pull", "--file", model);
  bed.calibrate(pairs);
  bed.precedent("check");
  rows.push(compare("Filter on, scores cached"));
  const header = [`${groups.length} groups`, "check, ms", "check --no-filter, ms", "Added, ms", "Load average"];
  return table(header, rows);
}
