import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parse } from "../../src/engine/parse.ts";
import { ParseThreads } from "../../src/engine/parse-threads.ts";
import { encodeSyntax } from "../../src/store/syntax-codec.ts";
import { succeed } from "../support/answers.ts";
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
