// When the watcher comes and goes, and that answers never depend on it.

import { expect, test } from "bun:test";
import { copyFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { found, succeed } from "../support/answers.ts";
import { hook, itemsOf } from "../support/hooks.ts";
import { eventually, freeze, watchersOf } from "../support/processes.ts";
import { cleanUpProjects, PROGRAM, Project } from "../support/project.ts";
import { setModules } from "../support/scenario.ts";
import { crate, snippet } from "../support/snippets.ts";
import { socketsIn } from "../support/state.ts";

cleanUpProjects();

const median = snippet("median");
const COPY = ["charts:median ~ stats:median"];

const library = () => new Project(crate({ stats: median })).commit();
const hasLeft = (project) => eventually("the watcher left", () => watchersOf(project).length === 0);

async function settledWatcher(project) {
  const isServing = () => /watcher.*\bpid \d+/i.test(succeed(project, ["status"]));
  await eventually("one watcher served", () => isServing() && watchersOf(project).length === 1);
  return watchersOf(project)[0];
}

test("none is started by --no-watch, check, check --base or scan", () => {
  const project = library();
  succeed(project, ["start", "--no-watch"]);
  for (const args of [["check"], ["check", "--base", "HEAD"], ["scan"]]) found(project, args);
  expect(watchersOf(project)).toEqual([]);
});

test("one serves every session, and leaves with the last", async () => {
  const project = library();
  const sessions = ["a", "b", "c", "d"];
  const options = { cwd: project.root, env: project.env };
  const starts = sessions.map((session) => Bun.spawn([PROGRAM, "start", "--session", session], options).exited);
  expect(await Promise.all(starts)).toEqual([0, 0, 0, 0]);
  const watcher = await settledWatcher(project);
  for (const session of sessions.slice(1)) succeed(project, ["end", "--session", session]);
  expect(found(setModules(project, { charts: median }), ["check", "--session", "a"])).toEqual(COPY);
  expect(watchersOf(project)).toEqual([watcher]);
  succeed(project, ["end", "--session", "a"]);
  await hasLeft(project);
  expect(socketsIn(project.state)).toEqual([]);
});

test("it leaves when a hook suspends the last session", async () => {
  const project = library();
  hook(project, "omp", "start");
  await settledWatcher(project);
  hook(project, "omp", "end");
  await hasLeft(project);
});

test.each(["root", "state"])("it leaves when the %s folder is removed", async (folder) => {
  const project = library();
  succeed(project, ["start"]);
  await settledWatcher(project);
  rmSync(project[folder], { recursive: true, maxRetries: 5 });
  await hasLeft(project);
});

test("it leaves when its program is replaced, and the session lives on", async () => {
  const project = library();
  const installed = join(project.base, "precedent");
  const install = () => {
    copyFileSync(PROGRAM, `${installed}.new`);
    renameSync(`${installed}.new`, installed);
  };
  install();
  expect(project.exec([installed, "start"]).code).toBe(0);
  await settledWatcher(project);
  install();
  await hasLeft(project);
  expect(found(setModules(project, { charts: median }))).toEqual(COPY);
});

test("a stop restarts one that died", async () => {
  const project = library();
  hook(project, "omp", "start");
  process.kill(await settledWatcher(project), "SIGKILL");
  await hasLeft(project);
  expect(itemsOf(hook(setModules(project, { charts: median }), "omp", "stop"))).toEqual(["src/charts.rs"]);
  await settledWatcher(project);
});

test("check answers without one that is stuck", async () => {
  const project = library();
  succeed(project, ["start"]);
  const watcher = await settledWatcher(project);
  await freeze(project, watcher);
  try {
    expect(found(setModules(project, { charts: median }))).toEqual(COPY);
  } finally {
    process.kill(watcher, "SIGKILL");
  }
});

test("a state folder too long for a socket address still gets one", async () => {
  const project = library();
  project.env.PRECEDENT_HOME = join(project.base, "long ".repeat(30), "longer".repeat(30));
  succeed(project, ["start"]);
  await settledWatcher(project);
  expect(found(setModules(project, { charts: median }))).toEqual(COPY);
  succeed(project, ["end"]);
  await hasLeft(project);
});

test("of several that start at once, one stays", async () => {
  const project = new Project(crate({ stats: snippet("median") })).commit();
  const options = { cwd: project.root, env: project.env };
  await Promise.all([1, 2, 3, 4, 5, 6].map((n) => Bun.spawn([PROGRAM, "start", "--session", `s${n}`], options).exited));
  await settledWatcher(project);
  expect(watchersOf(project)).toHaveLength(1);
});
