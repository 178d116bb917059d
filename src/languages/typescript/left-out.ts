// Recognises, by their text, files that a program wrote: generated, bundled and minified ones.

import { NEWLINE } from "../common/bytes.ts";
import { saysGenerated, topThatMentionsGenerating } from "../common/generated.ts";
import { DIRECTIVE } from "./docs.ts";

const HEADER = /^(\s*(#!.*|\/\/.*|\/\*[\s\S]*?(\*\/|$)|(["'])use \w+\4;?))*/;
/** What bundlers and compilers put at the start of a line near the top, or at the end. */
const BUNDLER =
  /^(\/\*{6}\/|var __(create|defProp|commonJS|toESM|awaiter|importDefault|createBinding) = |Object\.defineProperty\(exports, "__esModule")/m;
const SOURCE_MAP = /^\/\/# sourceMappingURL=\S+\s*$(?![\s\S])/m;
const LONG_LINE = 1000;

export function whyLeftOut(source: Buffer): string | undefined {
  const header = HEADER.exec(topThatMentionsGenerating(source) ?? "")?.[0] ?? "";
  if (saysGenerated(header.replace(DIRECTIVE, ""))) return "generated";
  const lastLine = source.lastIndexOf(NEWLINE, Math.max(0, source.length - 3)) + 1;
  if (BUNDLER.test(source.toString("latin1", 0, 400)) || SOURCE_MAP.test(source.toString("latin1", lastLine)))
    return "build output";
  return isMinified(source) ? "minified" : undefined;
}

/** Most of it is in long lines that are full of code. One long string does not make it so. */
function isMinified(source: Buffer): boolean {
  let dense = 0;
  for (let start = 0; start < source.length; ) {
    const end = source.indexOf(NEWLINE, start) >>> 0;
    if (Math.min(end, source.length) - start >= LONG_LINE) {
      const line = source.toString("latin1", start, Math.min(end, source.length));
      if (line.length - line.replace(/[(){};]/g, "").length > line.length / 50) dense += line.length;
    }
    start = end + 1;
  }
  return dense > source.length / 2;
}
