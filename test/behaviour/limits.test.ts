// Past a limit, the file is skipped or the command refused, by name. Just below it, all is as usual.

import { expect, test } from "bun:test";
import { chmodSync, existsSync, linkSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LIMITS } from "../../config/limits.ts";
import { found, succeed } from "../support/answers.ts";
import { hook } from "../support/hooks.ts";
import { cleanUpProjects, PROGRAM, Project } from "../support/project.ts";
import { crate, snippet } from "../support/snippets.ts";

cleanUpProjects();

// Root reads anything, unless a namespace of its own takes that power away.
const AS_USER = process.getuid() === 0 ? ["unshare", "--user"] : [];
const canLoseRoot = Bun.spawnSync(["env", ...AS_USER, "true"]).success;
const median = snippet("median");
const COPY = ["within:median ~ stats:median"];
const nested = (depth) => `const DEEP: u8 = ${"(".repeat(depth)}0${")".repeat(depth)};\n`;

function begin() {
  const project = new Project(crate({ stats: median })).commit();
  succeed(project, ["start", "--no-watch"]);
  return project;
}

function expectRefusal({ code, stderr }, limit) {
  expect(code).toBe(2);
  expect(stderr.replaceAll(",", "")).toMatch(new RegExp(`^precedent: .*${limit}.*\n$`));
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
  expectRefusal(project.run(["start", "--no-watch"]), LIMITS.files);
  expect(hook(project, "omp", "start")).toBe("");
});

test("a folder without git that has too many folders is refused", () => {
  // Some disks take most of a minute to remove this many folders.
  const folder = mkdtempSync(join(existsSync("/dev/shm") ? "/dev/shm" : tmpdir(), "precedent-test-"));
  try {
    for (let index = 0; index <= LIMITS.foldersWithoutGit; index++) mkdirSync(join(folder, String(index)));
    expectRefusal(new Project().run(["scan", "-C", folder]), LIMITS.foldersWithoutGit);
  } finally {
    rmSync(folder, { recursive: true });
  }
});

test("a hook gives up at its deadline, and the next stop tells what it would have said", () => {
  const project = begin().write({ "src/within.rs": median, "../slow/hold": "" });
  const folder = join(project.base, "slow");
  const script = `#!/bin/sh\nwhile [ -e '${folder}/hold' ]; do sleep 0.1; done\nexec '${Bun.which("git")}' "$@"\n`;
  writeFileSync(join(folder, "git"), script, { mode: 0o755 });
  const options = { session: "default", env: { PATH: `${folder}:${process.env.PATH}` } };
  expect(hook(project, "omp", "stop", options)).toBe("");
  project.write({ "../slow/hold": null });
  expect(hook(project, "omp", "stop", options)).toContain("src/within.rs");
  expect(succeed(project, ["status"])).toContain(`${LIMITS.hookMs} ms`);
});

test.if(canLoseRoot)("a file that cannot be read costs only itself, and is not new once it can be", () => {
  const project = new Project(crate({ stats: median, locked: median })).commit();
  const asUser = (...args) => project.exec([...AS_USER, PROGRAM, ...args]);
  chmodSync(join(project.root, "src/locked.rs"), 0);
  expect(asUser("start", "--no-watch").code).toBe(0);
  expect(asUser("status").stdout).toMatch(/src\/locked\.rs: .+/);
  chmodSync(join(project.root, "src/locked.rs"), 0o644);
  expect(found(project)).toEqual([]);
  expect(found(project.write({ "src/within.rs": median }))).toEqual(["within:median ~ locked:median, stats:median"]);
});
