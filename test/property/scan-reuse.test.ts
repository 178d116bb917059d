// A scan that reuses the last one answers as one from nothing does, whatever was edited in between.
// SEEDS=40 runs more edits, and PROJECT=FOLDER makes them in that project's code, without writing to it.

import { deserialize, serialize } from "bun:jsc";
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { BOUNDS } from "../../config/bounds.ts";
import { detect, isQuickToRepeat } from "../../src/detector/detect.ts";
import { extensionOf, isManifestOf, languageOf, languagesAmong } from "../../src/languages/list.ts";
import { codebasesOf } from "../support/detector.ts";
import { DIALECTS } from "../support/dialects.ts";
import { Random } from "../support/random.ts";
import { randomEdit } from "../support/random-edits.ts";
import { crate, snippet } from "../support/snippets.ts";

const ROUNDS = 40;
const FILES = 36;
const LOW = 0.02;
const NO_MEMO = { files: [], before: new Map() };
const FIELDS = ["title", "owner", "shelf", "pages", "weight", "colour", "edition", "price", "stock", "origin"];

/** Small files of snippets: whole, cut short, with parts of others inside, and under names that recur. */
function madeUp({ files, snippets }, random) {
  let serial = 0;
  const snippetOf = () => {
    const [lines, other] = [random.pick(snippets), random.pick(snippets)].map((text) => text.trimEnd().split("\n"));
    const from = 1 + random.below(other.length - 2);
    return random.pick([
      () => lines,
      () => lines.toSpliced(1, 0, ...other.slice(from, Math.min(from + 5, other.length - 1))),
      () => [other[0], other[1], ...other.slice(-2)],
      () => lines.filter((line, at) => /[{}:]$/.test(line) || at === lines.length - 2 || random.below(3) > 0),
    ])();
  };
  const functionOf = () => {
    const text = snippetOf().join("\n");
    const renamed = text.replace(/(?<=\.)[a-z]\w+/g, (name) => (random.below(4) === 0 ? name + random.below(3) : name));
    return `${renamed.replace(/\w+(?=[(<])/, (name) => (random.below(2) === 0 ? name : `task${serial++}`))}\n`;
  };
  const literalOf = () => {
    const values = FIELDS.map((field) => `${field}: ${random.pick(["x", "1", "None", `read_${serial++}()`])}`);
    const first = random.pick(["", "let x = open(x)?.settle(now()); report(x, Level::High); ".repeat(3)]);
    return `pub fn book${serial++}(x: u8) -> Book {\n${first}\nBook { ${values.join(",\n")} }\n}\n`;
  };
  const textOf = () => functionOf() + (files === crate && random.below(4) === 0 ? literalOf() : functionOf());
  return new Map(
    Object.entries(files(Object.fromEntries(Array.from({ length: FILES }, (_, at) => [`part${at}`, textOf()])))),
  );
}

function read(folder) {
  const paths = new Bun.Glob("**/*.{rs,ts,tsx,py,toml,json}").scanSync(folder);
  return new Map(Array.from(paths, (path) => [path, readFileSync(`${folder}/${path}`, "utf8")]));
}

/** What each subject's search read and found. Most of that never reaches a report. Steps are only a bound when reused. */
function turnsIn({ after }) {
  const named = (name) => [...after].find(([key]) => key.startsWith(name))?.[1];
  const turns = named("turns")?.map(({ starts, numbers, verdicts }) => {
    const steps = new Set(starts);
    return [numbers.map((value, at) => (steps.has(at) ? 0 : value)).join(), verdicts];
  });
  const { comparisons = [], efforts } = named("compared") ?? {};
  const compared = new Map([...comparisons].map(([key, { comparison }]) => [key, comparison]));
  return [turns, named("hopeless jobs"), compared, efforts];
}

/** Returns the memo that it leaves. */
function expectSame(scan, minScore, last, label) {
  const memos = [last, NO_MEMO].map((each) => ({ ...each, after: new Map() }));
  const [reused, fresh] = memos.map((memo) => scan(minScore, memo).map((group) => JSON.stringify(group)));
  expect(reused, label).toEqual(fresh);
  expect(Bun.deepEquals(turnsIn(memos[0]), turnsIn(memos[1])), `the turns, ${label}`).toBe(true);
  return { files: scan.files, hasSameManifests: true, before: deserialize(serialize(memos[0].after)) };
}

/** A minimum score that the edit has taken some group across, although it did not touch that group's files. */
function crossedScore(old, now, change, random) {
  const keyOf = ({ places }) =>
    places
      .slice(0, 2)
      .map(({ path, startLine }) => `${path}:${startLine}`)
      .sort()
      .join();
  const [before, after] = [old, now].map((groups) => new Map(groups.map((group) => [keyOf(group), group.score])));
  const moved = [...old, ...now]
    .filter(({ places }) => places.slice(0, 2).every(({ path }) => !(path in change)))
    .map((group) => [before.get(keyOf(group)) ?? LOW, after.get(keyOf(group)) ?? LOW])
    .filter(([a, b]) => Math.abs(a - b) > 0.002);
  return moved.length > 0 ? random.pick(moved).reduce((a, b) => (a + b) / 2) : undefined;
}

async function playEdits(texts, language, random) {
  const [parser, layoutOf] = [await language.loadParser(), await language.loadLayout()];
  const manifests = new Map([...texts].filter(([path]) => isManifestOf(language, path)));
  const parsed = new Map();
  const tests = random.below(4) > 0;
  let [change, before, last, crossings] = [Object.fromEntries(texts), NO_MEMO, undefined, 0];
  for (let round = 0; round < ROUNDS; round++) {
    for (const [path, text] of Object.entries(change)) {
      if (text === null) parsed.delete(path);
      else if (languageOf(path) === language)
        parsed.set(path, { path, syntax: await parser.parse(Buffer.from(text), extensionOf(path)) });
    }
    const files = [...parsed.keys()].sort().map((path) => parsed.get(path));
    const scan = (minScore, memo) => detect([{ files, layout: layoutOf(files, manifests) }], { minScore, tests, memo });
    scan.files = files;
    const label = `round ${round}, after an edit of ${Object.keys(change)[0]}`;
    before = expectSame(scan, 0.5, before, label);
    const low = scan(LOW, undefined);
    const crossed = last && crossedScore(last.low, low, change, random);
    if (crossed) {
      const memo = { ...NO_MEMO, after: new Map() };
      last.scan(crossed, memo);
      expectSame(
        scan,
        crossed,
        { files: last.scan.files, hasSameManifests: true, before: memo.after },
        `${label}, from ${crossed}`,
      );
      crossings++;
    }
    last = { scan, low };
    change = randomEdit(files, random);
  }
  expect(crossings).toBeGreaterThan(0);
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

async function scannerOf(modules) {
  const codebases = await codebasesOf(crate(modules));
  const scan = (minScore, memo) => detect(codebases, { minScore, tests: true, memo });
  return Object.assign(scan, { files: codebases[0].files });
}

test("a file that runs out of steps in only one of two scans", async () => {
  const { stepsPerFile } = BOUNDS;
  const text = ["median", "roman", "checksum"].map((name) => snippet(name)).join("\n");
  const scan = await scannerOf({ a: text, b: text });
  let before = NO_MEMO;
  try {
    const areQuick = [stepsPerFile, 1, stepsPerFile, 100_000].map((steps) => {
      BOUNDS.stepsPerFile = steps;
      before = expectSame(scan, 0.5, before, `${steps} steps`);
      return isQuickToRepeat(before.before);
    });
    expect(areQuick).toEqual([true, false, true, false]);
  } finally {
    BOUNDS.stepsPerFile = stepsPerFile;
  }
});

test("a new helper for a literal that shares no run of terms with it", async () => {
  const literal = (value) => `Book {\n${FIELDS.map((field) => `${field}: ${value},\n`).join("")}}`;
  const stamps = "desk.stamp(&book, Mark::Due).announce(clerk(), 14);\n".repeat(12);
  const user = `pub fn lend() {\nlet desk = open_desk("east");\nlet book = ${literal("None")};\n${stamps}}`;
  const scanWith = (field, other) =>
    scannerOf({
      user,
      helper: `pub fn blank() -> Book {\n${literal(0).replace("origin", field)}\n}\nconst A: u8 = SHELF.${other};`,
    });
  const [old, now] = [await scanWith("source", "origin"), await scanWith("origin", "source")];
  expectSame(now, 0.1, expectSame(old, 0.1, NO_MEMO));
  expect([old, now].map((scan) => JSON.stringify(scan(0.1)).includes("blank"))).toEqual([false, true]);
});
