// Past a limit, the file is skipped or the command refused, by name. Just below it, all is as usual.

import { expect, test } from "bun:test";
import { linkSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../config/limits.ts";
import { found, succeed } from "../support/answers.ts";
import { hook } from "../support/hooks.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { crate, snippet } from "../support/snippets.ts";

cleanUpProjects();

const median = snippet("median");
const COPY = ["within:median ~ stats:median"];
const nested = (depth) => `const DEEP: u8 = ${"(".repeat(depth)}0${")".repeat(depth)};\n`;

function begin() {
  const project = new Project(crate({ stats: median })).commit();
  succeed(project, ["start", "--no-watch"]);
  return project;
}

test.each([
  ["size", median.padEnd(LIMITS.fileBytes), median.padEnd(LIMITS.fileBytes + 1), /src\/beyond\.rs.*large/],
  ["nesting", nested(LIMITS.nesting) + median, nested(LIMITS.nesting + 1) + median, /src\/beyond\.rs.*nested/],
])("a file past the limit on %s is skipped, and status says why", (_, within, beyond, reason) => {
  const project = begin().write({ "src/within.rs": within, "src/beyond.rs": beyond });
  expect(found(project)).toEqual(COPY);
  expect(succeed(project, ["status"])).toMatch(reason);
});

test("code that is long or deep without brackets costs no other file", () => {
  const project = begin().write({
    "src/within.rs": median,
    "src/sum.rs": `fn sum() -> u32 { ${"1 + ".repeat(50_000)}1 }`,
    "src/generic.rs": `fn deep() -> ${"Box<".repeat(20_000)}u8${">".repeat(20_000)} { todo!() }`,
    "src/same.rs": `fn same() { ${"tick();".repeat(20_000)} }`,
    "src/open.rs": "{".repeat(50_000),
    "src/cfg.rs": `#[cfg(${"not(".repeat(150)}test${")".repeat(150)})]\n${snippet("roman")}`,
  });
  expect(found(project)).toEqual(COPY);
});

test("a project with too many files is refused, and its hooks are silent", () => {
  const project = new Project(crate({ stats: median })).commit().write({ "many/0.rs": "" });
  for (let index = 1; index < LIMITS.files; index++) {
    linkSync(join(project.root, "many/0.rs"), join(project.root, `many/${index}.rs`));
  }
  const { code, stderr } = project.run(["start", "--no-watch"]);
  expect(code).toBe(2);
  expect(stderr.replaceAll(",", "")).toMatch(new RegExp(`^precedent: .*${LIMITS.files}.*\n$`));
  expect(hook(project, "omp", "start")).toBe("");
});

test("a folder without git that has too many folders is refused", () => {
  const project = new Project({ "stats.rs": median });
  for (let index = 0; index <= LIMITS.foldersWithoutGit; index++) mkdirSync(join(project.root, String(index)));
  const { code, stderr } = project.run(["scan"]);
  expect(code).toBe(2);
  expect(stderr.replaceAll(",", "")).toMatch(new RegExp(`^precedent: .*${LIMITS.foldersWithoutGit}.*\n$`));
});
