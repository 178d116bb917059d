// The results of `find`, as text for an agent and as JSON.

import { LOOKUP } from "../../config/lookup.ts";
import { printable } from "../base/text.ts";
import type { Found } from "../code/found.ts";

/** `from` is the file that asked, if one did. */
export function renderFound(results: Found[], from: string | undefined): string {
  if (results.length === 0) return "Nothing in this project fits that description.\n";
  const items = results.map(({ path, startLine, endLine, name, isTest, signature, doc, use, obstacle }, at) => {
    const advice = [from !== undefined && use !== name && `\`${use}\``, obstacle].filter(Boolean).join("; ");
    const lines = [
      `${at + 1}. ${path}:${startLine}-${endLine} \`${name}\`${isTest ? " (test)" : ""}`,
      signature,
      doc,
      advice && `→ ${advice}`,
    ];
    return lines.flatMap((line) => (line ? printable(line) : [])).join("\n   ");
  });
  const warning = results[0].score < LOOKUP.weakScore ? ["Nothing fits well. The nearest:"] : [];
  return `${[...warning, ...items].join("\n")}\n`;
}

export function renderFoundJson(results: Found[]): string {
  const rendered = results.map((found) => ({
    path: found.path,
    start_line: found.startLine,
    end_line: found.endLine,
    name: found.name,
    kind: found.kind,
    test: found.isTest,
    signature: found.signature,
    doc: found.doc ?? "",
    use: found.use,
    obstacle: found.obstacle,
    score: found.score,
  }));
  return `${JSON.stringify({ version: 1, results: rendered })}\n`;
}
