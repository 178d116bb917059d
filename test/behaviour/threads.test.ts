import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { detectForKeeping } from "../../src/detector/detect.ts";
import { CompareThreads } from "../../src/engine/compare-threads.ts";
import { parse } from "../../src/engine/parse.ts";
import { ParseThreads } from "../../src/engine/parse-threads.ts";
import { languageOf } from "../../src/languages/list.ts";
import { encodeSyntax } from "../../src/store/syntax-codec.ts";
import { succeed } from "../support/answers.ts";
import { codebasesOf } from "../support/detector.ts";
import { DIALECTS } from "../support/dialects.ts";
import { cleanUpProjects, Project } from "../support/project.ts";

cleanUpProjects();

/** Every snippet of every language, in every style. */
const FILES = Object.assign(
  {},
  ...DIALECTS.map(({ snippets, styles, files }) =>
    files(Object.fromEntries(styles.flatMap((style, a) => snippets.map((text, b) => [`m${a}_${b}`, style(text)])))),
  ),
);

const SOURCES = Object.entries(FILES)
  .filter(([path]) => /\.(rs|ts|py)$/.test(path))
  .map(([path, text]) => ({ key: path, path, bytes: Buffer.from(text) }));

async function throughThreads(count, queue) {
  const encoded = new Map();
  const learned = [];
  using threads = new ParseThreads(count, {
    queue,
    memos: () => [["rust", []]],
    onParsed(files, { syntaxes, memos }) {
      for (const [at, { key }] of files.entries()) encoded.set(key, syntaxes[at]);
      learned.push(...memos.flatMap(([, entries]) => entries));
    },
  });
  do await threads.progress();
  while (threads.isBusy);
  return { encoded, learned };
}

test("a thread gives the bytes that the main thread does, and what its parser learned", async () => {
  const { encoded, learned } = await throughThreads(2, [...SOURCES]);
  for (const file of SOURCES)
    expect(encoded.get(file.key)).toEqual(encodeSyntax(await parse(file, (language) => language.loadParser())));
  expect(learned.length).toBeGreaterThan(0);
});

test("a thread that fails gives its files back", async () => {
  const { state } = new Project();
  const usual = process.env.PRECEDENT_HOME;
  process.env.PRECEDENT_HOME = state;
  const queue = [...SOURCES.slice(0, 5), { key: "odd", path: "in no language", bytes: Buffer.from("") }];
  const { encoded } = await throughThreads(1, queue);
  if (usual === undefined) delete process.env.PRECEDENT_HOME;
  else process.env.PRECEDENT_HOME = usual;
  expect([encoded.size, queue.length]).toEqual([0, 6]);
});

test("any number of threads gives the same report, cold and from the cache that they filled", () => {
  const project = new Project(FILES).commit();
  const reports = ["1", "2", "4"].flatMap((threads) => {
    const env = { PRECEDENT_THREADS: threads, PRECEDENT_HOME: join(project.base, `state${threads}`) };
    const both = [["scan"], ["find", "median"]].map((args) => succeed(project, [...args, "--format", "json"], { env }));
    expect(existsSync(join(env.PRECEDENT_HOME, "errors.log"))).toBe(false);
    return both.join("");
  });
  expect(JSON.parse(succeed(project, ["scan", "--format", "json"])).groups.length).toBeGreaterThan(3);
  expect(new Set(reports).size).toBe(1);
});

test("comparing threads answer for the batches that they take, and a scan does not wait for one that fails", async () => {
  const { state } = new Project();
  const codebases = await codebasesOf(FILES);
  const setup = codebases.map(({ files, layout }) => ({
    language: layout.language,
    files: files.map(({ path, syntax }) => [path, encodeSyntax(syntax)]),
    manifests: new Map(Object.entries(FILES).filter(([path]) => !languageOf(path))),
  }));
  const scanWith = async (helpers) => {
    const memo = { files: [], before: new Map(), after: new Map() };
    return (await detectForKeeping(codebases, { minScore: 0.5, tests: true, memo }, helpers)).groups;
  };
  const answersWith = async (given) => {
    using threads = new CompareThreads(1, () => given);
    const answers = [];
    const results = async () => {
      answers.push(...(await threads.results()));
      return answers;
    };
    const helpers = { offer: (batch) => threads.offer(batch), takeBack: () => false, results };
    expect(await scanWith(helpers)).toEqual(await scanWith());
    return answers.length;
  };
  const usual = process.env.PRECEDENT_HOME;
  process.env.PRECEDENT_HOME = state;
  const counts = [await answersWith(setup), await answersWith([{ ...setup[0], language: "none" }])];
  if (usual === undefined) delete process.env.PRECEDENT_HOME;
  else process.env.PRECEDENT_HOME = usual;
  expect(counts.map(Math.sign)).toEqual([1, 0]);
});
