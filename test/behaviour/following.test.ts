// A note is never lost: a session follows its agent between work trees, and knows which stop follows its own note.

import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../config/limits.ts";
import { succeed } from "../support/answers.ts";
import { hook, hookCall, itemsOf, noteIn } from "../support/hooks.ts";
import { eventually, watchersOf } from "../support/processes.ts";
import { cleanUpProjects, PROGRAM, Project } from "../support/project.ts";
import { crate, snippet } from "../support/snippets.ts";
import { stateFileIn } from "../support/state.ts";

cleanUpProjects();

const [median, roman, frame] = ["median", "roman", "read_frame"].map((name) => snippet(name));
const CODE = { stats: median, covers: roman, serial: frame, radio: frame };
const TASK = ".trees/task";

function library() {
  return new Project({ ...crate(CODE), ".gitignore": ".trees/\n" }).commit();
}

/** Sends an event from that folder, and gives the files that the note names. */
function send(project, event, folder = "", options = {}) {
  const { args, input } = hookCall("claude-code", event, join(project.root, folder), options);
  return itemsOf(noteIn("claude-code", project.run(args, { input })));
}

function commitIn(project, folder) {
  project.git("-C", folder, "add", "-A");
  project.git("-C", folder, "commit", "-qm", "More");
}

function entered() {
  const project = library();
  send(project, "start");
  project.git("worktree", "add", "-q", "-b", "task", TASK);
  return project;
}

const nothingLingers = (project) => eventually("every watcher left", () => watchersOf(project).length === 0);

test("in a work tree that it enters, what it wrote or committed before the first stop is told, once", async () => {
  const project = entered().write({ [`${TASK}/src/charts.rs`]: median });
  commitIn(project, TASK);
  project.write({ [`${TASK}/src/clocks.rs`]: roman });
  expect(send(project, "start", TASK, { source: "compact" })).toEqual([]);
  expect(send(project, "stop", TASK)).toEqual(["src/charts.rs", "src/clocks.rs"]);
  expect(send(project, "stop", TASK, { continued: true })).toEqual([]);
  project.git("merge", "-q", "task");
  expect(send(project, "stop")).toEqual([]);
  expect(send(project.write({ "src/plots.rs": median }), "stop")).toEqual(["src/plots.rs"]);
  send(project, "end");
  await nothingLingers(project);
});

test("copies in two work trees make one note, with paths from where the agent stands", () => {
  const project = entered().write({ "src/charts.rs": median, [`${TASK}/src/clocks.rs`]: roman });
  expect(send(project, "stop", TASK)).toEqual(["../../src/charts.rs", "src/clocks.rs"]);
  project.write({ "src/plots.rs": median, [`${TASK}/src/dials.rs`]: roman });
  expect(send(project, "stop", "", { continued: true })).toEqual([]);
  expect(send(project, "stop")).toEqual([`${TASK}/src/dials.rs`, "src/plots.rs"]);
});

test("a session that resumes in its first work tree resumes in the others", () => {
  const project = entered();
  send(project, "stop", TASK);
  send(project, "end", TASK);
  project.write({ [`${TASK}/src/clocks.rs`]: roman });
  send(project, "start", "", { source: "resume" });
  expect(send(project.write({ [`${TASK}/src/charts.rs`]: median }), "stop", TASK)).toEqual(["src/charts.rs"]);
});

test("an end from a work tree that has been removed still ends the session", async () => {
  const project = entered();
  send(project, "stop", TASK);
  project.git("worktree", "remove", TASK);
  send(project, "end", TASK);
  await nothingLingers(project);
  expect(succeed(project, ["status"])).toContain("claude-code: suspended");
  expect(readdirSync(join(project.state, "trails"))).toEqual([]);
});

test("in a nested checkout, what lay there uncommitted at the start is old", async () => {
  const project = library().write(crate(CODE, { folder: "dep/" }));
  project.git("-C", "dep", "init", "-q");
  commitIn(project, "dep");
  project.write({ "dep/src/clocks.rs": roman });
  send(project, "start");
  project.write({ "dep/src/charts.rs": median, "src/plots.rs": median });
  expect(send(project, "stop", "dep/src")).toEqual(["../src/plots.rs", "src/charts.rs"]);
  send(project, "end", "dep");
  await nothingLingers(project);
});

test("a work tree where another session is at work is entered as it is", () => {
  const project = entered();
  send(project, "start", TASK, { session: "other" });
  project.write({ [`${TASK}/src/clocks.rs`]: roman });
  expect(send(project, "stop", TASK)).toEqual([]);
  expect(send(project.write({ [`${TASK}/src/charts.rs`]: median }), "stop", TASK)).toEqual(["src/charts.rs"]);
});

test("a stop from outside any project is for the session's own", () => {
  const project = library();
  send(project, "start");
  expect(send(project.write({ "src/charts.rs": median }), "stop", "../home")).toEqual(["src/charts.rs"]);
});

test("of the stops that other hooks ask for, only the one after our note is silent", () => {
  const project = library();
  const again = (files) => send(project.write(files), "stop", "", { continued: true });
  send(project, "start");
  expect(again({ "src/charts.rs": median })).toEqual(["src/charts.rs"]);
  expect(again({ "src/clocks.rs": roman })).toEqual([]);
  expect(again({})).toEqual(["src/clocks.rs"]);
});

test("ended sessions make room before one that is at work", () => {
  const project = library();
  hook(project, "omp", "start");
  for (const event of ["start", "end"]) hook(project, "omp", event, { session: "short" });
  {
    using state = new Database(stateFileIn(project.state));
    state.run("PRAGMA busy_timeout = 30000");
    for (let n = 0; n < LIMITS.sessionsPerProject; n++)
      state.run(`INSERT INTO sessions SELECT 's${n}', used, suspended, sum, memory FROM sessions WHERE name = 'short'`);
  }
  hook(project, "omp", "start", { session: "last" });
  expect(itemsOf(hook(project.write({ "src/charts.rs": median }), "omp", "stop"))).toEqual(["src/charts.rs"]);
  expect(succeed(project, ["status"]).match(/: (suspended|active)/g)).toHaveLength(LIMITS.sessionsPerProject);
});

test("a hook that runs in a deleted folder exits 0, and still serves the project that the event names", () => {
  const project = library();
  send(project, "start");
  project.write({ "src/charts.rs": median });
  const fromNowhere = ({ args, input }) => {
    mkdirSync(join(project.base, "gone"));
    return project.exec(["sh", "-c", 'cd ../gone && rmdir ../gone && exec "$@"', "sh", PROGRAM, ...args], { input });
  };
  expect(fromNowhere(hookCall("omp", "stop"))).toMatchObject({ code: 0, stdout: "" });
  const answer = fromNowhere(hookCall("claude-code", "stop", project.root));
  expect(itemsOf(noteIn("claude-code", answer))).toEqual(["src/charts.rs"]);
});

test.if(existsSync("/dev/full"))("a note that cannot be printed exits 0, and is told at the next stop", () => {
  const project = library();
  hook(project, "omp", "start");
  project.write({ "src/charts.rs": median });
  expect(project.exec(["sh", "-c", '"$0" hook omp stop --session omp > /dev/full', PROGRAM]).code).toBe(0);
  expect(itemsOf(hook(project, "omp", "stop"))).toEqual(["src/charts.rs"]);
});
