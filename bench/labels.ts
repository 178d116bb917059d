// Draws the labelled set that ships in models/labelled/, and reports on it once it is labelled.
//   bun bench/labels.ts draw FOLDER   writes the pointers, and for blind labelling FOLDER/CRATE.jsonl with the text
//   bun bench/labels.ts report        agreement, the detector's score as a ranker, and what the hiding rules lose
// Options: --set DIR; for draw also --shown N, --hidden N, --seed N, --crates NAME@VERSION,…

import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { UserError } from "../src/base/errors.ts";
import { readSet } from "../src/labels/labelled-set.ts";
import { toLines } from "../src/labels/records.ts";
import { reportOn } from "./filter/labels-report.ts";
import { runBenchmark, wholeNumber } from "./options.ts";
import { CRATES } from "./speed/crates.ts";

await runBenchmark(async (scratch) => {
  const text = (fallback: string) => ({ type: "string", default: fallback }) as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      set: text(join(import.meta.dir, "../models/labelled")),
      shown: text("400"),
      hidden: text("100"),
      seed: text("1"),
      crates: text(CRATES.join()),
    },
  });
  const [action, folder] = positionals;
  if (action === "report") return console.log(reportOn(readSet(values.set)));
  if (action !== "draw" || !folder) throw new UserError("choose `draw FOLDER` or `report`");

  process.env.PRECEDENT_HOME = scratch;
  const { drawSet } = await import("./filter/labels-draw.ts");
  const drawn = await drawSet(values.crates.split(","), {
    shown: wholeNumber("shown", values.shown, 1),
    hidden: wholeNumber("hidden", values.hidden, 0),
    seed: wholeNumber("seed", values.seed, 0),
  });
  await Bun.write(join(values.set, "pointers.jsonl"), toLines(drawn.map(({ pointer }) => pointer)));
  for (const [crate, own] of Map.groupBy(drawn, ({ pointer }) => pointer.crate)) {
    const file = resolve(folder, `${crate}.jsonl`);
    await Bun.write(file, toLines(own.map(({ pair }) => pair)));
    console.log(`${own.length} pairs in ${file}, from ${own[0].root}`);
  }
});
