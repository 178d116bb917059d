// What a labelled set says about its labellers, the detector's score and the hiding rules.

import { UserError } from "../../src/base/errors.ts";
import { agreementOf } from "../../src/labels/agreement.ts";
import { type Judged, judgedPairs } from "../../src/labels/calibration.ts";
import { decimal, percent } from "../../src/labels/figures.ts";
import type { LabelledSet, Pointer } from "../../src/labels/labelled-set.ts";
import { auc, sum, tradeAt } from "../../src/labels/statistics.ts";
import { Random } from "../../test/support/random.ts";
import { table } from "../markdown.ts";
import { isRuledOut } from "./labels-draw.ts";

type Item = Judged<Pointer>;

const RESAMPLES = 2000;

export function reportOn({ pointers, labels }: LabelledSet): string {
  const items = judgedPairs(pointers, labels);
  const shown = items.filter((item) => item.shown);
  if (shown.length === 0) throw new UserError("no shown pair has a label: fill labels.jsonl first");
  const ids = new Set(pointers.map(({ id }) => id));
  const { runs } = agreementOf(labels.filter(({ pair }) => ids.has(pair)));
  return [
    `${items.length} of ${pointers.length} groups are labelled.`,
    table(
      ["Runs", "Pairs", "Kappa, four labels", "Kappa, actionable or not"],
      runs.map((run) => [`${run.a}, ${run.b}`, String(run.pairs), decimal(run.kappa), decimal(run.kappa_actionable)]),
    ),
    rankingTable(shown),
    `AUC over shown and hidden groups together: ${aucText(items)}.`,
    hidingTable(items),
  ].join("\n\n");
}

/** Each crate is judged by the cut-off that the other crates give. */
function rankingTable(shown: Item[]): string {
  const held = shown.map((item) => {
    const { cutoff } = tradeAt(shown.filter((other) => other.crate !== item.crate));
    return { ...item, stays: item.score >= (cutoff ?? item.score) };
  });
  const row = (name: string, own: typeof held): string[] => {
    const worth = own.filter((item) => item.isWorthShowing);
    const kept = `${worth.filter(({ stays }) => stays).length} of ${worth.length}`;
    const dropped = percent(own.filter(({ stays }) => !stays).length / own.length);
    return [name, String(own.length), percent(worth.length / own.length), aucText(own), kept, dropped];
  };
  const crates = [...Map.groupBy(held, ({ crate }) => crate)].sort(([a], [b]) => a.localeCompare(b));
  return table(
    ["Crate left out", "Shown groups", "Worth showing", "AUC (90% interval)", "Worth showing kept", "All dropped"],
    [...crates.map(([crate, own]) => row(crate, own)), row("All", held)],
  );
}

function hidingTable(items: Item[]): string {
  const hidden = items.filter((item) => !item.shown);
  const strata = [...Map.groupBy(items, (item) => `${item.crate} ${item.shown} ${isRuledOut(item)}`).values()];
  const random = new Random(1);
  const resamples = Array.from({ length: RESAMPLES }, () =>
    strata.flatMap((stratum) => stratum.map(() => random.pick(stratum))),
  );
  const weightOf = (some: Item[]): number => sum(some.map(({ weight }) => weight));
  const row = (name: string, applies: (item: Item) => boolean): string[] => {
    const lost = (sample: Item[]): number => {
      const worth = sample.filter((item) => item.isWorthShowing);
      return weightOf(worth.filter((item) => !item.shown && applies(item))) / weightOf(worth);
    };
    const spread = resamples.map(lost).sort((a, b) => a - b);
    const interval = [0.05, 0.95].map((rank) => percent(spread[Math.floor(rank * RESAMPLES)])).join(" to ");
    const own = hidden.filter(applies);
    const worth = `${own.filter((item) => item.isWorthShowing).length} of ${own.length}`;
    return [name, String(Math.round(weightOf(own))), worth, `${percent(lost(items))} (${interval})`];
  };
  const ruleOf = (item: Item): string => (isRuledOut(item) ? item.reasons[0].replace(/^.*?: /, "Rule: ") : "");
  const rules = [...new Set(hidden.map(ruleOf))].filter(Boolean).sort();
  return table(
    ["Hidden by", "In the crates", "Labelled worth showing", "Share of all worth showing lost (90% interval)"],
    [
      ...rules.map((rule) => row(rule, (item) => ruleOf(item) === rule)),
      row("All rules", isRuledOut),
      row("A score from 0.25 to `min_score`", (item) => !isRuledOut(item)),
    ],
  );
}

function aucText(items: Item[]): string {
  const result = auc(items);
  return result ? `${decimal(result.value)} (${decimal(result.low)} to ${decimal(result.high)})` : "undefined";
}
