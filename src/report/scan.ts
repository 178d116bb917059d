// The report of a scan, in any format: a pure function of the findings and of plain options.

import { printable, shellWord } from "../base/text.ts";
import type { Findings } from "../code/findings.ts";
import { renderJson } from "./json.ts";
import { isWithin, narrow, type Order, ordered, type Scope } from "./scope.ts";
import { renderSummary } from "./summary.ts";
import { amount, withCommas } from "./wording.ts";

export const SCAN_FORMATS = ["text", "json", "html", "sarif"] as const;

export interface ScanReportOptions extends Scope {
  format: (typeof SCAN_FORMATS)[number];
  order?: Order;
  limit?: number;
  /** In text, list every group and every place. */
  all: boolean;
  colour: boolean;
  /** How many groups the filter model left out. */
  dropped: number;
  /** The search went below the settings' score, so `show` must go as low to find its groups. */
  isBelowSettings: boolean;
  /** The user stands outside the project, so `show` must name it. */
  isElsewhere: boolean;
}

/** Whether the format describes every copy, and so needs findings that do. */
export function showsEveryCopy(format: ScanReportOptions["format"]): boolean {
  return format === "html" || format === "sarif";
}

/** `scanned` may have been narrowed already, as it is before the filter model scores it. */
export async function renderScan(scanned: Findings, options: ScanReportOptions): Promise<string> {
  const narrowed = narrow(scanned, options);
  const all = { ...narrowed, groups: ordered(narrowed.groups, options.order) };
  const first = { ...all, groups: all.groups.slice(0, options.limit) };
  const showSuffix = options.isBelowSettings ? ` --min-score ${options.minScore}` : "";
  switch (options.format) {
    case "json":
      return renderJson(first);
    case "sarif":
      return (await import("./sarif.ts")).renderSarif(first, showSuffix);
    case "html": {
      const { paths, order } = options;
      const limits = limitsOf(options, all.groups.length);
      return (await import("./html.ts")).renderHtml(first, { paths, order, limits, showSuffix });
    }
    case "text": {
      const project = options.isElsewhere ? ` -C ${printable(shellWord(scanned.root))}` : "";
      return renderSummary(all, { ...options, showSuffix: showSuffix + project });
    }
  }
}

/** Each way in which the report is less than the whole. */
function limitsOf(options: ScanReportOptions, groups: number): string[] {
  const { paths, productionOnly, minScore, isBelowSettings, limit = groups, dropped } = options;
  return [
    !isWithin("", paths) && `only groups with a place in ${paths.map(printable).join(", ")}`,
    productionOnly && "only production code",
    minScore !== undefined && !isBelowSettings && `only scores from ${minScore}`,
    limit < groups && `only the first ${withCommas(limit)} of ${amount(groups, "group")}`,
    dropped > 0 && `the filter model left out ${amount(dropped, "group")}`,
  ].filter((phrase) => phrase !== false);
}
