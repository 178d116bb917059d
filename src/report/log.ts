// The log of what agents were told, with its totals, as text and as JSON.

import { byText } from "../base/arrays.ts";
import { counted, printable } from "../base/text.ts";
import type { LogEntry, Outcome } from "../code/log-entry.ts";

type Totals = Record<"told" | Outcome, number>;

const COLUMNS = ["told", "removed", "allowed", "left"] as const;
const LATEST = 20;
const DIVISIONS: Record<string, (entry: LogEntry) => string> = {
  week: ({ time }) => weekOf(new Date(time)),
  kind: ({ kind }) => kind,
  action: ({ action }) => action,
};

export function renderLogJson(entries: LogEntry[]): string {
  const divided = Object.entries(DIVISIONS).map(([name, keyOf]) => [
    name,
    Object.fromEntries(totalsBy(entries, keyOf)),
  ]);
  const totals = { all: totalsOf(entries), ...Object.fromEntries(divided) };
  return `${JSON.stringify({ version: 1, entries, totals })}\n`;
}

/** The totals come last, where a terminal leaves them in sight. */
export function renderLog(entries: LogEntry[], listsAll: boolean): string {
  if (entries.length === 0) return "No agent was told of a duplicate.\n";
  const listed = listsAll ? entries : entries.slice(-LATEST);
  const hidden = entries.length - listed.length;
  const lines = [...(hidden > 0 ? [`… ${hidden} earlier; --all lists them`] : []), ...listed.map(entryLine)];
  for (const [name, keyOf] of Object.entries(DIVISIONS)) {
    const rows = totalsBy(entries, keyOf).map(([key, totals]) =>
      row(
        key,
        COLUMNS.map((column) => totals[column]),
      ),
    );
    lines.push("", row(name === "week" ? "week of" : name, COLUMNS), ...rows);
  }
  return `${[...lines, "", totalsLine(entries)].map(printable).join("\n")}\n`;
}

/** For `status`. */
export function weekLine(entries: LogEntry[], now: Date): string {
  const own = entries.filter((entry) => DIVISIONS.week(entry) === weekOf(now));
  return own.length > 0 ? `${totalsLine(own)}; \`precedent log\` lists them` : "no duplicate told";
}

function totalsLine(entries: LogEntry[]): string {
  const { told, removed, allowed, left } = totalsOf(entries);
  return `${counted(told, "duplicate")} told: ${removed} removed, ${allowed} allowed, ${left} left`;
}

function entryLine({ time, outcome, action, places }: LogEntry): string {
  const date = new Date(time);
  const [copy, kept] = places.map(({ path, start_line, name }) => `${path}:${start_line} \`${name}\``);
  return `${dayOf(date)} ${date.toTimeString().slice(0, 5)}  ${outcome.padEnd(7)}  ${action.padEnd(7)}  ${copy} ≈ ${kept}`;
}

function row(title: string, cells: readonly (string | number)[]): string {
  return title.padEnd(10) + cells.map((cell) => String(cell).padStart(9)).join("");
}

function totalsBy(entries: LogEntry[], keyOf: (entry: LogEntry) => string): [string, Totals][] {
  const parts = [...Map.groupBy(entries, keyOf)].sort(([a], [b]) => byText(a, b));
  return parts.map(([key, own]) => [key, totalsOf(own)]);
}

function totalsOf(entries: LogEntry[]): Totals {
  const totals = { told: entries.length, removed: 0, allowed: 0, left: 0 };
  for (const { outcome } of entries) totals[outcome]++;
  return totals;
}

/** Its Monday, in local time. */
function weekOf(date: Date): string {
  return dayOf(new Date(date.getFullYear(), date.getMonth(), date.getDate() - ((date.getDay() + 6) % 7)));
}

function dayOf(date: Date): string {
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()]
    .map((part) => String(part).padStart(2, "0"))
    .join("-");
}
