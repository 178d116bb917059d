// Recognises files that say, in the comments or the docstring at their top, that a program wrote them.

import { saysGenerated, topThatMentionsGenerating } from "../common/generated.ts";
import { DIRECTIVE } from "./docs.ts";

const HEADER = /^(\s*#.*)*(\s*[ru]?("""|''')[\s\S]*?(\3|$))?(\s*#.*)*/;
/** A docstring goes on to say what the module does, which may be to generate. */
const DOCSTRING_LINES = 12;

export function whyLeftOut(source: Buffer): string | undefined {
  const header = HEADER.exec(topThatMentionsGenerating(source) ?? "")?.[0] ?? "";
  const lines = header
    .replace(DIRECTIVE, "")
    .split("\n")
    .filter((line, at) => at < DOCSTRING_LINES || line.startsWith("#"));
  return saysGenerated(lines.join("\n")) ? "generated" : undefined;
}
