// The copies that `allow` comments keep, for a reviewer: as text and as JSON.

import { counted, printable, shortened } from "../base/text.ts";
import type { AllowedCopy, BlindSpots, Place } from "../code/findings.ts";
import { placeText } from "../note/note.ts";
import { blindSpotsAsJson } from "./blind-spots.ts";

const LONGEST_REASON = 300;

/** `since` completes "introduced …". Empty when there are none. */
export function renderAllowed(allowed: AllowedCopy[], since: string): string {
  if (allowed.length === 0) return "";
  const items = allowed.flatMap(({ place, original, comment, reason }, index) => [
    `${index + 1}. ${placeText(place)}`,
    `   ≈ ${placeText(original)}`,
    `   allowed at ${comment.path}:${comment.line}${reason === "" ? ", with no reason" : `: ${quoted(reason)}`}`,
  ]);
  const lines = [`precedent: ${counted(allowed.length, "allowed duplicate")} introduced ${since}`, ...items];
  return lines.map((line) => `${printable(line)}\n`).join("");
}

export function allowedAsJson(allowed: AllowedCopy[]): object[] {
  return allowed.map(({ place, original, comment, reason }) => ({
    ...placeAsJson(place),
    reason,
    comment,
    original: placeAsJson(original),
  }));
}

export function renderAllowedJson(allowed: AllowedCopy[], blindSpots?: BlindSpots): string {
  return `${JSON.stringify({ version: 1, allowed: allowedAsJson(allowed), ...blindSpotsAsJson(blindSpots) })}\n`;
}

/** In quotes, so that a reviewing agent can tell the writer's words from Precedent's. */
function quoted(reason: string): string {
  return JSON.stringify(shortened(reason, LONGEST_REASON));
}

function placeAsJson({ path, startLine, endLine, name }: Place): object {
  return { path, start_line: startLine, end_line: endLine, name };
}
