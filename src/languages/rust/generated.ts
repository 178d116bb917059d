// Recognises files that say, in the comments at their top, that a program wrote them.

import { saysGenerated, topThatMentionsGenerating } from "../common/generated.ts";

/** Generators that write tokens and not text, such as svd2rust, can only say so in an attribute. */
const GENERATED_CRATE = /#!\[doc ?= ?"[^"\n]*\(generated (using|by|with)\b/;

export function saysItIsGenerated(source: Buffer): boolean {
  const top = topThatMentionsGenerating(source);
  if (top === undefined) return false;
  const lines = (/^(\s*(\/\/.*|\/\*[\s\S]*?\*\/|#!\[[^\]]*\]|#!.*))*/.exec(top)?.[0] ?? "").split("\n");
  // `///` documents the first item and not the file, unless it holds the one mark that tools agree on.
  const aboutFile = lines.filter((line) => !/^\s*\/\/\/(?!\s*@generated)/.test(line));
  const header = aboutFile.join("\n");
  return GENERATED_CRATE.test(header) || saysGenerated(header);
}
