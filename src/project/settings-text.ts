// Reads a project's precedent.yaml.

import { readFileSync } from "node:fs";
import { messageOf, UserError } from "../base/errors.ts";
import { SETTINGS_FILE } from "../settings/settings.ts";
import { statsOf } from "./stamp.ts";

/** Undefined if the project has none. */
export function settingsTextOf(root: string): string | undefined {
  const path = `${root}/${SETTINGS_FILE}`;
  try {
    return statsOf(path) && readFileSync(path, "utf8");
  } catch (error) {
    throw new UserError(`cannot read ${SETTINGS_FILE} (${messageOf(error)}); make it a readable file, or remove it`);
  }
}
