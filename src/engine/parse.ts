// Parses one file. The main thread and the parsing threads both come through here.

import { LIMITS } from "../../config/limits.ts";
import { type Syntax, skippedSyntax } from "../code/unit.ts";
import type { Language, Parser } from "../languages/language.ts";
import { extensionOf, languageOf } from "../languages/list.ts";
import { TOO_LARGE } from "../project/contents.ts";

export interface Unparsed {
  /** Of its syntax. */
  key: string;
  path: string;
  bytes: Uint8Array;
}

export async function parse(
  { path, bytes }: Unparsed,
  parserOf: (language: Language) => Promise<Parser>,
  earlier?: Syntax,
): Promise<Syntax> {
  if (bytes.length > LIMITS.fileBytes) return skippedSyntax(TOO_LARGE);
  return (await parserOf(languageOf(path) as Language)).parse(bytes, extensionOf(path), earlier);
}
