// From labels and a ranker's scores to a cut-off, with what it keeps and drops.

import { FILTER } from "../../config/filter.ts";
import { counted } from "../base/text.ts";
import { languageOf } from "../languages/list.ts";
import { columns, decimal, percent } from "./figures.ts";
import { type Label, type Pair, worthShowing } from "./records.ts";
import { auc, groupsNeeded, type Scored, type Trade, tradeAt } from "./statistics.ts";

export interface Assessment extends Trade {
  auc: number | null;
  auc_interval: [number, number] | null;
  groups: number;
  worth_showing: number;
  /** The cut-offs that other promises would give. */
  trade: (Trade & { keep: number })[];
}

export type Judged<P> = P & { isWorthShowing: boolean };

const PROMISES = [0.99, 0.98, FILTER.keep, 0.9, 0.8];

/** One labelled pair for each group, because the promise needs independent draws: a worth-showing one if it has any. */
export function judgedPairs<P extends { id: string; group: string }>(pairs: P[], labels: Label[]): Judged<P>[] {
  const worth = worthShowing(labels);
  const labelled = pairs.filter(({ id }) => worth.has(id));
  return [...Map.groupBy(labelled, (pair) => pair.group).values()].map((members) => {
    const chosen = members.find(({ id }) => worth.get(id));
    return { ...(chosen ?? members[0]), isWorthShowing: chosen !== undefined };
  });
}

/** The pairs of the languages that have enough labels for a cut-off; if none has, those of the nearest to it. */
export function pairsToCalibrateOn(
  pairs: Judged<Pair>[],
  say: (line: string) => void,
): (Judged<Pair> & { language: string })[] {
  const named = pairs.map((pair) => ({ ...pair, language: languageOf(pair.places[0].path)?.name ?? FILTER.language }));
  const languages = [...Map.groupBy(named, (pair) => pair.language)].map(([language, own]) => ({
    language,
    own,
    worth: own.filter((pair) => pair.isWorthShowing).length,
  }));
  const enough = Math.min(groupsNeeded(), Math.max(...languages.map(({ worth }) => worth)));
  return languages.flatMap(({ language, own, worth }) => {
    if (worth >= enough) return own;
    const cause = `${worth} worth showing, and a cut-off needs ${groupsNeeded()} in each language`;
    say(`leaving out ${counted(own.length, `${language} pair`)}: ${cause}`);
    return [];
  });
}

export function assess(items: Scored[]): Assessment {
  const ranking = auc(items);
  return {
    auc: ranking?.value ?? null,
    ...tradeAt(items),
    auc_interval: ranking && [ranking.low, ranking.high],
    groups: items.length,
    worth_showing: items.filter((item) => item.isWorthShowing).length,
    trade: PROMISES.map((keep) => ({ keep, ...tradeAt(items, keep) })),
  };
}

export function renderAssessment(assessment: Assessment): string {
  const { auc_interval: interval, groups, worth_showing, trade, cutoff } = assessment;
  const rows = trade.map(({ keep, cutoff, kept, dropped }) => [
    `${keep === FILTER.keep ? "→" : " "} ${100 * keep}%`,
    ...(cutoff === null
      ? [`needs ${groupsNeeded(keep)} worth showing`, "", ""]
      : [cutoff.toPrecision(4), percent(kept), percent(dropped)]),
  ]);
  const lines = [
    `${counted(groups, "labelled group")}, ${worth_showing} worth showing.`,
    interval
      ? `AUC ${decimal(assessment.auc)} (90% interval ${interval.map(decimal).join(" to ")}); 0.50 is chance.`
      : "No AUC: it needs groups that are worth showing and groups that are not.",
    "",
    ...columns([["  promise", "cut-off", "worth showing kept", "all dropped"], ...rows]),
    "",
    cutoff === null
      ? `No cut-off: it needs ${groupsNeeded()} groups that are worth showing. Label more pairs.`
      : `Each promise is the share of unseen worth-showing groups that stays, with ${100 * FILTER.confidence}% confidence.`,
  ];
  return `${lines.join("\n")}\n`;
}
