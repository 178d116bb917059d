// Tells a reviewer what a change has put out of the check's sight.

import { printable } from "../base/text.ts";
import type { BlindSpots } from "../code/findings.ts";
import { SETTINGS_FILE } from "../settings/settings.ts";

const MOST_FILES = 10;

/** One line for each setting and each file. With `all`, however many files there are. */
export function blindSpotLines(spots: BlindSpots | undefined, all: boolean): string[] {
  const { settings = [], files = [] } = spots ?? {};
  const listed = all ? files : files.slice(0, MOST_FILES);
  return [
    ...settings.map(
      ({ key, base, now }) =>
        `${SETTINGS_FILE} differs from the base: \`${key}\` was ${JSON.stringify(base)} and is ${JSON.stringify(now)}`,
    ),
    ...listed.map(({ path, reason }) => `changed but not checked: ${path} (${reason})`),
    ...(listed.length < files.length
      ? [`changed but not checked: ${files.length - listed.length} more; \`--all\` lists them`]
      : []),
  ].map(printable);
}

/** Each field is there only if it has entries. */
export function blindSpotsAsJson(spots: BlindSpots | undefined): object {
  const { settings = [], files = [] } = spots ?? {};
  return {
    ...(settings.length > 0 && { settings_changed: settings }),
    ...(files.length > 0 && { not_checked: files }),
  };
}
