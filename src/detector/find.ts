// The detector's other front door: a description in, the code that fits it out.

import { LOOKUP } from "../../config/lookup.ts";
import type { Found } from "../code/found.ts";
import { sitesOf } from "../code/sites.ts";
import { type Site, skippedSyntax, strayUnit } from "../code/unit.ts";
import type { Layout } from "../languages/language.ts";
import type { Codebase } from "./detect.ts";
import { headingOf } from "./heading.ts";
import { fits, rank } from "./lookup/find.ts";
import { readQuery } from "./lookup/query.ts";
import { wordIndexOf } from "./lookup/word-index.ts";

export interface FindOptions {
  limit: number;
  /** The path of the file that would use the result. It need not exist yet. */
  from?: string;
}

/** The sum of a unit that has about all of the query. It only scales the score. */
const FULL_SUM = 24;

/** Best first; empty when nothing fits. */
export function find(codebases: Codebase[], words: string, { limit, from }: FindOptions): Found[] {
  const query = readQuery(words);
  const fitting = codebases
    .flatMap((codebase) =>
      rank(wordIndexOf(codebase.files), codebase.layout, query)
        .filter(fits)
        .map((ranked) => ({ ...ranked, codebase })),
    )
    .sort((a, b) => b.sum - a.sum);
  return fitting
    .filter(({ sum }) => sum >= fitting[0].sum - LOOKUP.findMargin)
    .slice(0, limit)
    .map(({ site, sum, codebase }) => {
      const { layout } = codebase;
      const name = layout.nameOf(site);
      return {
        path: site.file.path,
        startLine: site.unit.startLine,
        endLine: site.unit.endLine,
        name,
        kind: site.unit.kind,
        isTest: layout.isTest(site),
        ...headingOf(site),
        use: name,
        obstacle: undefined,
        ...(from !== undefined && useFrom(layout, topOf(codebase, from), site)),
        score: scoreOf(sum),
      };
    });
}

function scoreOf(sum: number): number {
  return Math.round(1000 / (1 + Math.exp(4 - (8 * sum) / FULL_SUM))) / 1000;
}

/** Stands for code that is about to be written at the top level of the file. */
function topOf({ files }: Codebase, path: string): Site {
  const file = files.find((each) => each.path === path) ?? { path, syntax: skippedSyntax("not written yet") };
  const stray = sitesOf(file).find(({ unit }) => unit.kind === "stray")?.unit ?? strayUnit();
  return { file, unit: { ...stray, startLine: file.syntax.lines + 1 } };
}

function useFrom(layout: Layout, user: Site, item: Site): Partial<Found> {
  if (layout.isTest(item) && !layout.isTest(user))
    return { obstacle: "it is test-only code: move it out of the tests" };
  if (item.unit.within !== "")
    return { obstacle: `it is local to \`${item.unit.within}\`: move it out of that function` };
  const route = layout.route(user, item);
  if ("why" in route) return { obstacle: `it ${route.why}: move it to ${route.home}` };
  const why = layout.whyNotCallable(user, item, true);
  const first = route.steps.length > 0 ? `first ${route.steps.join(", ")}` : undefined;
  return {
    use: route.import ?? route.path,
    obstacle: [why && `it ${why}`, first].filter(Boolean).join("; ") || undefined,
  };
}
