// Recognises files that say, in the comments or the docstring at their top, that a program wrote them.

import { saysGenerated, topThatMentionsGenerating } from "../common/generated.ts";
import { DIRECTIVE } from "./docs.ts";

const HEADER = /^(\s*#.*)*(\s*[ru]?("""|''')[\s\S]*?(\3|$))?(\s*#.*)*/;
/** They would pair up with the quotes in the text, whose words do not count. */
const DOCSTRING_QUOTES = /(?<!\S)[ru]"""|"""/g;
/** A docstring goes on to say what the module does, which may be to generate. */
const DOCSTRING_LINES = 12;

export function whyLeftOut(source: Buffer): string | undefined {
  const header = HEADER.exec(topThatMentionsGenerating(source) ?? "")?.[0] ?? "";
  const lines = header
    .replace(DIRECTIVE, "")
    .replace(DOCSTRING_QUOTES, "")
    .split("\n")
    .filter((line, at) => at < DOCSTRING_LINES || line.startsWith("#"));
  return saysGenerated(lines.join("\n")) ? "generated" : undefined;
}
