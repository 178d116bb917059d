// The note as a hook gives it.

import type { Group } from "../code/findings.ts";
import { renderNote } from "../note/note.ts";

const CLOSING_LINE = "You may reuse the existing code, merge the copies, or leave them as they are.";
const PRINT_CLOSING_LINE = `${CLOSING_LINE} Then close with your full answer to the task: only your last message is printed.`;

/** `print` is for a harness that prints only the agent's last answer. */
export function hookNote(groups: Group[], listCommand: string, print: boolean): string {
  const closingLine = print ? PRINT_CLOSING_LINE : CLOSING_LINE;
  return renderNote(groups, { since: "this session", listCommand, closingLine });
}
