// A scan that reuses the last one answers as one from nothing does, whatever was edited in between.
// SEEDS=40 runs more edits, and PROJECT=FOLDER makes them in that project's code, without writing to it.

import { deserialize, serialize } from "bun:jsc";
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { detect } from "../../src/detector/detect.ts";
import { extensionOf, isManifestOf, languageOf, languagesAmong } from "../../src/languages/list.ts";
import { DIALECTS } from "../support/dialects.ts";
import { Random } from "../support/random.ts";
import { randomEdit } from "../support/random-edits.ts";

const ROUNDS = 25;
const FILES = 14;

/** Whole snippets, and parts of some inside others. */
function madeUp({ files, snippets }, random) {
  let serial = 0;
  const functionOf = () => {
    const [lines, other] = [random.pick(snippets), random.pick(snippets)].map((text) => text.trimEnd().split("\n"));
    const text = lines.toSpliced(1, 0, ...(random.below(3) === 0 ? other.slice(1, -1) : [])).join("\n");
    const renamed = text.replace(/(?<=\.)[a-z]\w+/g, (name) => (random.below(5) === 0 ? name + random.below(3) : name));
    return `${renamed.replace(/\w+(?=[(<])/, (name) => (random.below(3) === 0 ? name : `task${serial++}`))}\n`;
  };
  const modules = Array.from({ length: FILES }, (_, at) => [`part${at}`, [0, 1, 2].map(functionOf).join("\n")]);
  return new Map(Object.entries(files(Object.fromEntries(modules))));
}

function read(folder) {
  const paths = new Bun.Glob("**/*.{rs,ts,tsx,py,toml,json}").scanSync(folder);
  return new Map(Array.from(paths, (path) => [path, readFileSync(`${folder}/${path}`, "utf8")]));
}

async function playEdits(texts, language, random) {
  const [parser, layoutOf] = [await language.loadParser(), await language.loadLayout()];
  const manifests = new Map([...texts].filter(([path]) => isManifestOf(language, path)));
  const parsed = new Map();
  const options = { minScore: random.pick([0.3, 0.5]), tests: random.below(4) > 0 };
  let [change, before, mostGroups] = [Object.fromEntries(texts), new Map(), 0];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [path, text] of Object.entries(change)) {
      if (text === null) parsed.delete(path);
      else if (languageOf(path) === language)
        parsed.set(path, { path, syntax: await parser.parse(Buffer.from(text), extensionOf(path)) });
    }
    const files = [...parsed.keys()].sort().map((path) => parsed.get(path));
    const scan = (memo) => detect([{ files, layout: layoutOf(files, manifests) }], { ...options, memo });
    const memo = { before, after: new Map() };
    const [reused, fresh] = [scan(memo), scan(undefined)].map((groups) => groups.map((group) => JSON.stringify(group)));
    expect(reused, `round ${round}, after an edit of ${Object.keys(change)[0]}`).toEqual(fresh);
    mostGroups = Math.max(mostGroups, fresh.length);
    // As the watcher and as a new process would have it.
    before = random.below(2) === 0 ? memo.after : deserialize(serialize(memo.after));
    change = { ...randomEdit(files, random), ...(random.below(3) === 0 && randomEdit(files, random)) };
  }
  expect(mostGroups).toBeGreaterThan(2);
}

for (let seed = 1; seed <= Number(process.env.SEEDS ?? 2); seed++) {
  const random = new Random(seed);
  const { PROJECT } = process.env;
  for (const texts of PROJECT ? [read(PROJECT)] : DIALECTS.map((dialect) => madeUp(dialect, random))) {
    const count = (language) => [...texts.keys()].filter((path) => languageOf(path) === language).length;
    const [language] = languagesAmong(texts.keys()).toSorted((a, b) => count(b) - count(a));
    test(`seed ${seed}, ${language.name}`, () => playEdits(texts, language, new Random(`${seed} ${language.name}`)));
  }
}
