// Knowing an earlier version of a file changes nothing of its syntax.

import { expect, test } from "bun:test";
import { extensionOf, languageOf } from "../../src/languages/list.ts";
import { encodeSyntax } from "../../src/store/syntax-codec.ts";
import { DIALECTS } from "../support/dialects.ts";
import { Random } from "../support/random.ts";
import { randomEdit } from "../support/random-edits.ts";

const DOCS = { rs: ["/// ", /^pub fn/m], ts: ["/** ", /^export/m, " */"], py: ['    """', /(?<=^def.*:\n)/m, '"""'] };

for (const { files, snippets } of DIALECTS) {
  const [path, first] = Object.entries(files({ all: snippets.join("\n") })).find(([name]) => name.includes("all."));
  test(path, async () => {
    const random = new Random(path);
    const parser = await languageOf(path).loadParser();
    const read = (text, earlier) => parser.parse(Buffer.from(text), extensionOf(path), earlier);
    const [opening, place, closing = ""] = DOCS[path.slice(-2)];
    const documented = (words) => first.replace(place, `${opening}${words}${closing}\n$&`);
    const earlier = await read(documented("Sorts the parcels."));
    const texts = [documented("Greets the tenant."), documented("Sorts the parcels.").replace(/\d+/g, "77")];
    while (texts.length < 40) texts.push(Object.values(randomEdit([{ path, syntax: earlier }], random)).at(-1));
    for (const text of texts) expect(encodeSyntax(await read(text, earlier))).toEqual(encodeSyntax(await read(text)));
  });
}
