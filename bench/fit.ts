// Fits the weights of config/score.ts to the labelled pairs in bench/score/pairs.jsonl. Usage: bun bench/fit.ts

import { join } from "node:path";
import { SCORE } from "../config/score.ts";
import { auc } from "../src/labels/statistics.ts";
import { readLines } from "./lines.ts";

interface Pair {
  repo: string;
  /** A label, or `merged` for a duplicate that its project later merged. */
  label: string;
  /** In the order of the keys of SCORE. */
  features: number[];
}

/** A real merge says more than a label does, and a miss is worse than a false alarm. */
const MERGED_WEIGHT = 5;
/** The fitted probability that becomes the score 0.5. It leaves recall a little above its target of 85%. */
const THRESHOLD = 0.35;
const RIDGE = 0.3;
const SWEEPS = 600;

const isPositive = ({ label }: Pair): boolean => label === "actionable" || label === "merged";
const logistic = (sum: number): number => 1 / (1 + Math.exp(-sum));
const sumOf = (weights: number[], { features }: Pair): number =>
  features.reduce((sum, value, at) => sum + value * weights[at], 0);

/** Logistic regression, by Newton steps on one weight at a time. */
function fit(pairs: Pair[]): number[] {
  const weights = pairs[0].features.map(() => 0);
  const sums = pairs.map(() => 0);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    weights.forEach((weight, feature) => {
      let curvature = feature === 0 ? 0 : RIDGE;
      let slope = -curvature * weight;
      pairs.forEach((pair, at) => {
        const [value, chance] = [pair.features[feature], logistic(sums[at])];
        const count = pair.label === "merged" ? MERGED_WEIGHT : 1;
        slope += count * value * (Number(isPositive(pair)) - chance);
        curvature += count * value * value * chance * (1 - chance);
      });
      weights[feature] += slope / curvature;
      pairs.forEach((pair, at) => {
        sums[at] += (slope / curvature) * pair.features[feature];
      });
    });
  }
  return weights;
}

const pairs = readLines<Pair>(join(import.meta.dir, "score/pairs.jsonl"));
const unseen = [...Map.groupBy(pairs, ({ repo }) => repo)].flatMap(([repo, own]) => {
  const weights = fit(pairs.filter((pair) => pair.repo !== repo));
  return own.map((pair) => ({
    label: pair.label,
    score: logistic(sumOf(weights, pair)),
    isWorthShowing: isPositive(pair),
  }));
});
const merged = unseen.filter(({ label }) => label === "merged");
const labelled = unseen.filter(({ label }) => label !== "merged");

const weights = fit(pairs);
weights[0] -= Math.log(THRESHOLD / (1 - THRESHOLD));
console.log(
  Object.keys(SCORE)
    .map((name, at) => `${name}: ${weights[at].toFixed(2)},`)
    .join("\n"),
);
console.log(
  `\nLeaving out one project at a time: AUC ${auc(labelled)?.value.toFixed(3)} on ${labelled.length} labelled pairs.`,
);
for (const threshold of [0.25, THRESHOLD, 0.45, 0.55, 0.65]) {
  const shown = labelled.filter(({ score }) => score >= threshold);
  const precision = (100 * shown.filter(({ isWorthShowing }) => isWorthShowing).length) / shown.length;
  const found = merged.filter(({ score }) => score >= threshold).length;
  console.log(
    `From ${threshold}: ${found} of ${merged.length} merges, and ${precision.toFixed(0)}% of ${shown.length} pairs actionable.`,
  );
}
