// How far labelling runs agree, and on which groups they do not.

import { byText } from "../base/arrays.ts";
import { counted, printable } from "../base/text.ts";
import { columns, decimal } from "./figures.ts";
import { type Label, labelsByRun } from "./records.ts";
import { kappa } from "./statistics.ts";

export interface RunAgreement {
  a: string;
  b: string;
  /** Those that both runs labelled. */
  pairs: number;
  kappa: number | null;
  /** On the first such pair of each group. */
  kappa_one_per_group: number | null;
  /** On "actionable or not", which is all that the filter takes from a label. */
  kappa_actionable: number | null;
}

export interface Dispute {
  group: string;
  /** One for each pair and each two runs that differ on it. */
  disagreements: number;
  labels: string[];
}

export interface Agreement {
  runs: RunAgreement[];
  /** Most disagreements first. */
  disputed: Dispute[];
}

type Both = readonly [Label, Label];

const DISPUTES_SHOWN = 10;

export function agreementOf(labels: readonly Label[]): Agreement {
  const byRun = [...labelsByRun(labels)].sort(([a], [b]) => byText(a, b));
  const runs: RunAgreement[] = [];
  const differing: Both[] = [];
  for (const [index, [a, ofA]] of byRun.entries()) {
    for (const [b, ofB] of byRun.slice(index + 1)) {
      const shared = [...ofA.values()].flatMap((label): Both[] => {
        const other = ofB.get(label.pair);
        return other ? [[label, other]] : [];
      });
      const firsts = [...Map.groupBy(shared, ([label]) => label.group).values()].map(([first]) => first);
      runs.push({
        a,
        b,
        pairs: shared.length,
        kappa: kappaOn(shared, ({ label }) => label),
        kappa_one_per_group: kappaOn(firsts, ({ label }) => label),
        kappa_actionable: kappaOn(shared, ({ label }) => label === "actionable"),
      });
      differing.push(...shared.filter(([one, other]) => one.label !== other.label));
    }
  }
  const disputed = [...Map.groupBy(differing, ([label]) => label.group)].map(([group, all]) => ({
    group,
    disagreements: all.length,
    labels: [...new Set(all.flat().map(({ label }) => label))].sort(),
  }));
  return { runs, disputed: disputed.sort((a, b) => b.disagreements - a.disagreements || byText(a.group, b.group)) };
}

export function renderAgreement({ runs, disputed }: Agreement): string {
  if (runs.length === 0) return "Agreement needs two runs: label the pairs again under another --run name.\n";
  const lines = columns([
    ["runs", "pairs", "kappa", "one per group", "actionable or not"],
    ...runs.map((run) => [
      printable(`${run.a}, ${run.b}`),
      String(run.pairs),
      ...[run.kappa, run.kappa_one_per_group, run.kappa_actionable].map(decimal),
    ]),
  ]);
  if (disputed.length > 0) {
    const rows = disputed
      .slice(0, DISPUTES_SHOWN)
      .map(({ group, disagreements, labels }) => [printable(group), String(disagreements), labels.join(", ")]);
    const heading = `The runs differ on ${counted(disputed.length, "group")}, most of all on:`;
    lines.push("", heading, ...columns([["group", "disagreements", "labels"], ...rows]));
  }
  return `${lines.join("\n")}\n`;
}

function kappaOn<T>(items: Both[], judgement: (label: Label) => T): number | null {
  return kappa(items.map(([a, b]) => [judgement(a), judgement(b)] as const));
}
