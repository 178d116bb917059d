// Pastes some of a crate's functions into new modules, since the copies that crates have of their own are mostly constants.

import { rust } from "../../src/languages/rust/rust.ts";
import type { Files } from "../tree.ts";

export const PLANTED = "planted";
const FEWEST_LINES = 6;

/** Each paste has another name, and stands in a module inside the function's own, which it imports by a glob. */
export async function withPastes(files: Files, count: number): Promise<Files> {
  const parser = await rust.loadParser();
  const pastes: { path: string; text: string }[] = [];
  for (const [path, text] of files) {
    const source = Buffer.from(text);
    for (const unit of path.startsWith("src/") ? (await parser.parse(source, ".rs")).units : []) {
      const { kind, name, owner, within, scopes, conditions, isTestCase } = unit;
      const isFree = kind === "function" && !isTestCase && [owner, within, ...scopes, ...conditions].join("") === "";
      const code = source.toString("utf8", unit.startByte, unit.endByte);
      // A relative path, or a lost attribute, would keep the paste from compiling.
      const hasAttribute = /#\[(?!inline|allow|must_use)/.test(
        source.toString("utf8", unit.docStartByte, unit.startByte),
      );
      if (!isFree || hasAttribute || unit.endLine - unit.startLine < FEWEST_LINES - 1 || /\b(super|self)::/.test(code))
        continue;
      pastes.push({
        path,
        text: code.replace(/^(pub(\([^)]*\))? )?/, "pub(crate) ").replace(`fn ${name}`, `fn ${name}_again`),
      });
    }
  }
  const chosen = pastes.sort((a, b) => Bun.hash.xxHash32(a.text) - Bun.hash.xxHash32(b.text)).slice(0, count);
  const result = new Map(files);
  chosen.forEach(({ path, text }, index) => {
    result.set(path, `${result.get(path)}\npub(crate) mod ${PLANTED}_${index} {\nuse super::*;\n${text}\n}\n`);
  });
  return result;
}
