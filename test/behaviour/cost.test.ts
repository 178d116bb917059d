// What hooks may cost: one watcher and one helper, a small state, and no wait for a flood of code.

import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../config/limits.ts";
import { Engine } from "../../src/engine/engine.ts";
import { findProject } from "../../src/project/project.ts";
import { answerHook } from "../../src/requests/hooks.ts";
import { remembered } from "../../src/requests/remember.ts";
import { firstPartOf } from "../../src/session/first-part.ts";
import { Sessions } from "../../src/session/sessions.ts";
import { succeed } from "../support/answers.ts";
import { hook, itemsOf } from "../support/hooks.ts";
import { eventually, freeze, watchersOf } from "../support/processes.ts";
import { cleanUpProjects, PROGRAM, Project } from "../support/project.ts";
import { crate, snippet } from "../support/snippets.ts";
import { stateFileIn } from "../support/state.ts";

cleanUpProjects();

const [median, roman, frame] = ["median", "roman", "read_frame"].map((name) => snippet(name));
const library = () => new Project(crate({ stats: median, covers: roman, serial: frame })).commit();
/** Large by its bytes, and so put off, yet quick to check. */
const large = (text) => text.padEnd(2 * LIMITS.firstPartFileBytes);

function stopsAtOnce(project, count) {
  const options = { cwd: project.root, env: project.env };
  const stop = () => Bun.spawn([PROGRAM, "hook", "omp", "stop", "--session", "omp"], options).stdout.text();
  return Promise.all(Array.from({ length: count }, stop));
}

test("a watcher that does not answer is not replaced, and a helper tells the note once", async () => {
  const project = library();
  hook(project, "omp", "start");
  const [watcher] = watchersOf(project);
  await freeze(project, watcher);
  const notes = [];
  try {
    notes.push(...(await stopsAtOnce(project.write({ "src/charts.rs": median }), 3)));
    await eventually("only the watcher was left", () => watchersOf(project).join() === String(watcher));
  } finally {
    process.kill(watcher, "SIGCONT");
  }
  // On a busy machine the helper may have been late.
  notes.push(hook(project, "omp", "stop"));
  expect(notes.flatMap(itemsOf)).toEqual(["src/charts.rs"]);
  expect(watchersOf(project)).toEqual([watcher]);
});

test("stops that find no watcher start one between them, and one of them tells", async () => {
  const project = library();
  succeed(project, ["start", "--no-watch", "--session", "omp"]);
  const notes = await stopsAtOnce(project.write({ "src/charts.rs": median }), 5);
  expect([...notes, hook(project, "omp", "stop")].flatMap(itemsOf)).toEqual(["src/charts.rs"]);
  expect(watchersOf(project)).toHaveLength(1);
});

test("a large change is told whole where there is time", () => {
  const project = library();
  hook(project, "omp", "start");
  project.write({ "src/charts.rs": median, "src/clocks.rs": large(roman) });
  expect(itemsOf(hook(project, "omp", "stop"))).toEqual(["src/charts.rs", "src/clocks.rs"]);
});

test("where there is none, small files are told first, and the late rest at a later stop", async () => {
  const project = library();
  const before = process.env.PRECEDENT_HOME;
  process.env.PRECEDENT_HOME = project.state;
  try {
    const sessions = new Sessions(new Engine(findProject(project.root)));
    const request = { kind: "hook", session: "s", continued: false, isExtraTurn: false, print: false, others: [] };
    const send = (event, expires, onEarly) => answerHook(sessions, { ...request, event, expires }, onEarly);
    const tell = (answer) => itemsOf(remembered(sessions.engine.project, answer).output);
    await send("start");

    // The hook gives up after the early answer, and the whole check goes on.
    project.write({ "src/charts.rs": median, "src/clocks.rs": large(roman) });
    await send("stop", Infinity, async (early) => expect(tell(early)).toEqual(["src/charts.rs"]));

    // Each time another large file keeps the whole check from being done again.
    project.write({ "src/radio.rs": large(frame), "src/plots.rs": median });
    expect(tell(await send("stop", 0))).toEqual(["src/clocks.rs", "src/plots.rs"]);
    project.write({ "src/clocks.rs": large(`// Edited.\n${roman}`) });
    expect(tell(await send("stop", 0))).toEqual([]);
    expect(tell(await send("stop", Infinity, async () => {}))).toEqual(["src/radio.rs"]);
  } finally {
    if (before === undefined) delete process.env.PRECEDENT_HOME;
    else process.env.PRECEDENT_HOME = before;
  }
});

test("a flood of small files in a new folder leaves room for a larger file elsewhere", () => {
  const project = library();
  const files = [...new Bun.Glob("src/*.rs").scanSync(project.root)].map((path) => [path, "old"]);
  const size = LIMITS.firstPartBytes / 50;
  const flood = Array.from({ length: 80 }, (_, n) => [`vendor/part${n}/lib.rs`, `// ${n}`.padEnd(size)]);
  const added = { ...Object.fromEntries(flood), "src/charts.rs": median.padEnd(3 * size) };
  project.write(added);
  const fileIds = new Map([...files, ...Object.keys(added).map((path) => [path, path])]);
  const { deferred } = firstPartOf(project.root, { files }, { snapshot: { fileIds }, settings: {} });
  expect([deferred.has("src/charts.rs"), deferred.size > 30]).toEqual([false, true]);
});

test("one line of many copies makes little state", () => {
  const project = library();
  hook(project, "omp", "start");
  const line = Array.from({ length: 300 }, (_, n) => snippet("median", { median: `m${n}` }).replaceAll("\n", " "));
  expect(itemsOf(hook(project.write({ "src/line.rs": line.join("") }), "omp", "stop"))).toEqual(["src/line.rs"]);
  expect(hook(project, "omp", "stop")).toBe("");
  expect(statSync(stateFileIn(project.state)).size).toBeLessThan(400_000);
});

test("a damaged session is logged, and the watcher still saves its work", async () => {
  const project = library();
  succeed(project, ["start", "--no-watch", "--session", "broken"]);
  {
    using state = new Database(stateFileIn(project.state));
    state.run("PRAGMA busy_timeout = 30000");
    state.run("UPDATE baselines SET baseline = '{'");
  }
  succeed(project.write({ "src/clocks.rs": large(roman) }), ["start"]);
  const caches = join(project.state, "caches");
  const sizeOf = (name) => statSync(join(caches, name), { throwIfNoEntry: false })?.size ?? 0;
  const cacheSize = () => readdirSync(caches).reduce((sum, name) => sum + sizeOf(name), 0);
  await eventually("the watcher saved what it parsed", () => cacheSize() > 2 * LIMITS.firstPartFileBytes);
  expect(succeed(project, ["status"])).toMatch(/watcher: the baseline of session `broken` is damaged/);
});
