// State that the first release (967f93a) wrote opens whole, and work carries on with it.
// fixtures/released-state holds that program's own files, from the story that `upgraded` retells.

import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { copyFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeModel } from "../filter/gguf.ts";
import { found, succeed } from "../support/answers.ts";
import { PYTHON, TYPESCRIPT } from "../support/dialects.ts";
import { hook, itemsOf } from "../support/hooks.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { setModules } from "../support/scenario.ts";
import { crate, snippet } from "../support/snippets.ts";

cleanUpProjects();

const FIXTURE = join(import.meta.dir, "../../fixtures/released-state");
const [median, roman, frame] = ["median", "roman", "read_frame"].map((name) => snippet(name));

/**
 * `live` started with `radio` uncommitted, and was told of `charts` and `plots`; `plots` then went.
 * `closed` started after that, wrote `clocks`, and ended before it was told.
 */
function upgraded() {
  const project = new Project(crate({ stats: median, covers: roman, serial: frame }));
  // These dates give the commit the id that the sessions recorded.
  Object.assign(project.env, { GIT_AUTHOR_DATE: "1700000000 +0000", GIT_COMMITTER_DATE: "1700000000 +0000" });
  setModules(project.commit(), { radio: frame, charts: median, clocks: roman });
  const folder = join(project.state, "projects", Bun.hash(project.root).toString(36));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "root"), project.root);
  copyFileSync(join(FIXTURE, "state.db"), join(folder, "state.db"));
  // Sessions expire, and the fixture ages.
  using state = new Database(join(folder, "state.db"));
  state.run(`UPDATE sessions SET used = ${Date.now()}`);
  return project;
}

const stop = (project, session) => itemsOf(hook(project, "omp", "stop", { session }));

test("a live session keeps its baseline and what it was told", () => {
  const project = upgraded();
  const copies = ["charts:median ~ stats:median", "clocks:roman ~ covers:roman"];
  expect(found(project, ["check", "--session", "live"])).toEqual(copies);
  expect(stop(project, "live")).toEqual(["src/clocks.rs"]);
  // A move of what was uncommitted at the start, and a told copy that comes back.
  expect(stop(setModules(project, { radio: null, wireless: frame, plots: median }), "live")).toEqual([]);
  expect(stop(setModules(project.commit(), { trends: median }), "live")).toEqual(["src/trends.rs"]);
});

test("files in the languages that it did not know are old, and a later copy of them is new", () => {
  const project = upgraded();
  const write = (name) => {
    writeFileSync(join(project.root, `${name}.ts`), TYPESCRIPT.readCookies);
    writeFileSync(join(project.root, `${name}.py`), PYTHON.install_order);
  };
  for (const name of ["first", "second"]) write(name);
  expect(stop(project, "live")).toEqual(["src/clocks.rs"]);
  write("third");
  expect(stop(project, "live").sort()).toEqual(["third.py", "third.ts"]);
});

test("a suspended session lists what it never heard, and hears it once it resumes", () => {
  const project = upgraded();
  expect(succeed(project, ["status"])).toMatch(/closed: suspended.*\n.*never told: src\/clocks\.rs/);
  hook(setModules(project, { trends: median }), "omp", "start", { session: "closed" });
  expect(stop(project, "closed")).toEqual(["src/clocks.rs"]);
});

test("the model and its calibration keep the filter on", () => {
  const project = upgraded();
  const path = join(project.base, "tiny model.gguf");
  writeModel(path, {});
  const model = { ...JSON.parse(readFileSync(join(FIXTURE, "model.json"), "utf8")), path };
  mkdirSync(join(project.state, "model"));
  writeFileSync(
    join(project.state, "model/model.json"),
    JSON.stringify({ ...model, modifiedMs: statSync(path).mtimeMs }),
  );
  copyFileSync(join(FIXTURE, "calibration.json"), join(project.state, "model/calibration.json"));
  expect(succeed(project, ["model", "status"])).toMatch(/filter +on: tiny model\.gguf, cut-off 0\.00106/);
  expect(succeed(project, ["model", "remove"])).toContain("Removed");
});

test("labels and pairs are read, and a finished run is not asked again", () => {
  const project = new Project(crate({ stats: median }));
  for (const name of ["pairs.jsonl", "labels.jsonl"]) copyFileSync(join(FIXTURE, name), join(project.root, name));
  const { runs } = JSON.parse(succeed(project, ["agreement", "labels.jsonl", "--format", "json"]));
  expect(runs).toMatchObject([{ a: "one", b: "two", pairs: 3 }]);
  succeed(project, ["label", "pairs.jsonl", "labels.jsonl", "--run", "one", "--with", "false"]);
  expect(project.read("labels.jsonl")).toBe(readFileSync(join(FIXTURE, "labels.jsonl"), "utf8"));
});
