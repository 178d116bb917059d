// precedent log

import { UserError } from "../../base/errors.ts";
import { printable } from "../../base/text.ts";
import { findProject } from "../../project/project.ts";
import { renderLog, renderLogJson } from "../../report/log.ts";
import { readLog } from "../../store/outcome-log.ts";
import type { Command } from "../command.ts";

const MINUTES = { m: 1, h: 60, d: 24 * 60, w: 7 * 24 * 60 };
const AGE = /^(\d+) ?(m|minutes?|h|hours?|d|days?|w|weeks?)( ago)?$/;
const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d.*))?$/;

export const command: Command = {
  options: {
    since: { value: "TIME", help: "Only notes since then: an age such as 12h, 3d or 2w, or a date such as 2026-03-01" },
    format: { value: "FORMAT", choices: ["text", "json"], help: "The output's form (default: text)" },
    all: { help: "In text, list every entry, not only the latest" },
  },
  async run({ folder, text, has }) {
    const given = text("since");
    const since = given === undefined ? 0 : timeOf(given);
    const entries = readLog(findProject(folder)).filter(({ time }) => Date.parse(time) >= since);
    return { output: text("format") === "json" ? renderLogJson(entries) : renderLog(entries, has("all")) };
  },
};

/** A date or time without a zone is local. */
function timeOf(text: string): number {
  const [age, date] = [AGE.exec(text), DATE.exec(text)];
  if (age) return Date.now() - Number(age[1]) * MINUTES[age[2][0] as keyof typeof MINUTES] * 60_000;
  const time = date ? Date.parse(`${date[1]}T${date[2] ?? "00:00"}`) : Number.NaN;
  if (!Number.isNaN(time)) return time;
  throw new UserError(
    `\`--since\` takes an age such as 12h, 3d or 2w, or a date such as 2026-03-01, not \`${printable(text)}\``,
  );
}
