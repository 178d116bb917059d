import { expect, test } from "bun:test";
import { WordIndex } from "../../src/detector/lookup/word-index.ts";
import { rustParser } from "../../src/languages/rust/syntax.ts";
import { SNIPPETS, snippet } from "../support/snippets.ts";

test("an index that follows edits has the counts of one that is made afresh", async () => {
  const fileOf = async (text, at) => ({ path: `m${at}.rs`, syntax: await rustParser.parse(Buffer.from(text), ".rs") });
  const texts = SNIPPETS.map((name) => snippet(name));
  const files = await Array.fromAsync([...texts, texts.join("\n")], fileOf);
  const twin = { ...files[0], path: "twin.rs" };
  let last = new WordIndex([]);
  for (const list of [files, files.slice(2), [twin, ...files], [twin], [], files.slice(0, -1)]) {
    last = new WordIndex(list, last.counts);
    const { counts } = new WordIndex(list);
    for (const name of ["units", "files"]) expect(Bun.hash(last.counts[name]), name).toBe(Bun.hash(counts[name]));
    expect(counts.files.some(Boolean)).toBe(list.length > 0);
  }
});
