// Fits the weights of config/score.ts to bench/score/pairs.jsonl. Usage: bun bench/fit.ts CLONES [CACHE]

import { UserError } from "../src/base/errors.ts";
import { FEATURE_NAMES } from "../src/detector/match/score.ts";
import { decimal, percent } from "../src/labels/figures.ts";
import { auc } from "../src/labels/statistics.ts";
import { DEFAULT_CACHE } from "./detection/codebases.ts";
import { table } from "./markdown.ts";
import { runBenchmark } from "./options.ts";
import { type Measured, measurePairs } from "./score/pairs.ts";
import { type Example, fit, predict } from "./score/regression.ts";

/** A real merge says more than a label does. */
const MERGED_COUNT = 4;
/** The fitted probability that becomes the score 0.5. It is low because a miss is worse than a false alarm. */
const THRESHOLD = 0.28;

function exampleOf({ features, label, votes = 0 }: Measured): Example {
  if (label === "merged") return { features, outcome: 1, count: MERGED_COUNT };
  return { features, outcome: (Number(label === "actionable") + votes / 9) / 2, count: 1 };
}

function weightsFor(pairs: Measured[]): number[] {
  const weights = fit(pairs.map(exampleOf));
  return weights.with(0, weights[0] - Math.log(THRESHOLD / (1 - THRESHOLD)));
}

await runBenchmark(async () => {
  const [clones, cache = DEFAULT_CACHE] = Bun.argv.slice(2);
  if (!clones) throw new UserError("name the folder of clones, as for bench:detection");
  const pairs = await measurePairs({ clones, cache });
  for (const [at, weight] of weightsFor(pairs).entries()) console.log(`${FEATURE_NAMES[at]}: ${weight.toFixed(2)},`);

  const unseen = [...Map.groupBy(pairs, ({ repo }) => repo)].flatMap(([repo, own]) => {
    const weights = weightsFor(pairs.filter((pair) => pair.repo !== repo));
    return own.map(({ label, features }) => ({
      label,
      score: predict(weights, features),
      isWorthShowing: label === "actionable",
    }));
  });
  const rows = [0, 0.4, 0.5, 0.6, 0.7, 0.8].map((minScore) => {
    const shown = unseen.filter(({ score }) => score >= minScore);
    const labelled = shown.filter(({ label }) => label !== "merged");
    const share = labelled.filter(({ isWorthShowing }) => isWorthShowing).length / labelled.length;
    const ranking = decimal(auc(labelled)?.value ?? null);
    return [minScore, shown.length - labelled.length, labelled.length, percent(share), ranking].map(String);
  });
  console.log("\nEach project is scored with the weights that the others give.\n");
  console.log(table(["From score", "Merged pairs", "Labelled pairs", "Actionable", "AUC"], rows));
});
