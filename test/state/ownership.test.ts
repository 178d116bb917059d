// In a state folder that holds a user's files too, Precedent removes and overwrites only its own.

import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../config/limits.ts";
import { writeModel } from "../filter/gguf.ts";
import { installModel } from "../filter/support.ts";
import { succeed } from "../support/answers.ts";
import { hook } from "../support/hooks.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { crate, snippet } from "../support/snippets.ts";
import { filesIn } from "../support/state.ts";

cleanUpProjects();

const library = () => new Project(crate({ stats: snippet("median") })).commit();
const inState = (project, path) => join(project.state, path);
const textOf = (project, path) => readFileSync(inState(project, path), "utf8");

function put(project, files) {
  for (const [path, text] of Object.entries(files)) project.write({ [`../state/${path}`]: text });
}

function expectIntact(project, files) {
  for (const [path, text] of Object.entries(files)) expect(textOf(project, path), path).toBe(text);
}

function ageAll(project) {
  const then = new Date(Date.now() - 2 * LIMITS.cacheAgeMs);
  for (const path of readdirSync(project.state, { recursive: true })) utimesSync(inState(project, path), then, then);
}

/** As the first release made them. */
function putOldCache(project, name) {
  mkdirSync(inState(project, "caches"), { recursive: true });
  using cache = new Database(inState(project, `caches/${name}`));
  cache.run("PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL");
  cache.run("CREATE TABLE entries (key TEXT PRIMARY KEY, sum INTEGER NOT NULL, data BLOB NOT NULL)");
}

test("old projects and caches go, and nothing that lies among them", () => {
  const [old, project] = [library(), library()];
  succeed(old, ["start", "--no-watch"], { env: { PRECEDENT_HOME: project.state } });
  const [own] = readdirSync(inState(project, "projects"));
  const theirs = {
    "projects/thesis/one.tex": "draft",
    "projects/garden/root": "/no/such/folder",
    "projects/garden/state.db": "beds",
    "projects/list.txt": "all",
    [`projects/${own}/notes.txt`]: "mine",
    "caches/notes.txt": "notes",
    "caches/photos/a.jpg": "photo",
    "caches/music-0123456789ab.db": "songs",
  };
  put(project, theirs);
  putOldCache(project, "ee5t9wp8km8o-16b2cc92d31f.db");
  symlinkSync("thesis", inState(project, "projects/link"));
  ageAll(project);
  succeed(project, ["start", "--no-watch"]);
  expectIntact(project, theirs);
  expect(readdirSync(inState(project, `projects/${own}`))).toEqual(["notes.txt"]);
  expect(existsSync(inState(project, "caches/ee5t9wp8km8o-16b2cc92d31f.db"))).toBe(false);
});

test.each([["scan"], ["check --base HEAD"]])("%s expires caches", (words) => {
  const project = library();
  putOldCache(project, "ee5t9wp8km8o-16b2cc92d31f.db");
  ageAll(project);
  succeed(project, words.split(" "));
  expect(existsSync(inState(project, "caches/ee5t9wp8km8o-16b2cc92d31f.db"))).toBe(false);
});

test("a user's errors.log is neither added to nor cut, and errors are still kept", () => {
  const project = library();
  const theirs = { "errors.log": "2026-01-02T03:04:05.678Z backup: the disk is full\n".repeat(4000) };
  put(project, theirs);
  project.run(["hook", "omp", "pause"]);
  expectIntact(project, theirs);
  const status = succeed(project, ["status"]);
  expect(status).toContain("unknown hook");
  expect(status).not.toContain("backup");
});

test("the first release's error log is carried on, within its limit, and an unforeseen error has its stack", () => {
  const project = library();
  put(project, { "errors.log": "2026-01-02T03:04:05.678Z hook: no answer\n".repeat(1598) });
  project.run(["hook", "codex"], { input: "null" });
  const log = textOf(project, "errors.log");
  expect(log).toMatch(/hook: no answer\n.* hook: .*\n +at /);
  expect(log.length).toBeLessThan(0.6 * LIMITS.logBytes);
  expect(succeed(project, ["status"])).not.toMatch(/^ +at /m);
});

test("what stands in the state file's place and never was a database is set aside", () => {
  const project = library();
  succeed(project, ["start", "--no-watch"]);
  const [own] = readdirSync(inState(project, "projects"));
  put(project, { [`projects/${own}/state.db`]: "a shopping list" });
  hook(project, "omp", "end");
  succeed(project, ["start", "--no-watch"]);
  expect(filesIn(project.state).map((path) => readFileSync(path, "utf8"))).toContain("a shopping list");
});

test("a user's model folder survives a pull and a removal", () => {
  const project = library();
  const records = { "model/model.json": '{"version": 1, "layers": 12}', "model/calibration.json": "[0.5]" };
  const theirs = { "model/weights/epoch-9.gguf": "trained", "model/weights/lock": "held", "model/runtime/a/b": "run" };
  put(project, { ...records, ...theirs });
  const path = join(project.base, "tiny.gguf");
  writeModel(path, {});
  expect(project.run(["model", "pull", "--file", path]).stderr).toContain("is not Precedent's");
  expect(succeed(project, ["model", "remove"])).toContain("No model");
  expectIntact(project, records);

  rmSync(inState(project, "model/model.json"));
  installModel(project);
  expect(succeed(project, ["model", "remove"])).toContain("Removed");
  expectIntact(project, theirs);
  expect(readdirSync(inState(project, "model/runtime"))).toEqual(["a"]);
});
