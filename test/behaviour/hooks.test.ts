// What hooks add to start, check and end: speak once, and never fail.

import { describe, expect, test } from "bun:test";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { found, succeed } from "../support/answers.ts";
import { HARNESSES, hook, hookCall, itemsOf, noteIn } from "../support/hooks.ts";
import { watchersOf } from "../support/processes.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { setModules } from "../support/scenario.ts";
import { crate, edited, snippet } from "../support/snippets.ts";

cleanUpProjects();

const median = snippet("median");
const roman = snippet("roman");
const frame = snippet("read_frame");

/** Its old duplicate must never be told. */
const library = () => new Project(crate({ stats: median, covers: roman, serial: frame, radio: frame })).commit();

const CONTINUED = ["stop", { continued: true }];
const RESUME = ["start", { source: "resume" }];
const told = (...modules) => ({ tells: modules.map((name) => `src/${name}.rs`) });

/**
 * A step is an event that must be silent, a stop that must tell of exactly these files, a map of modules to write,
 * or a function of the project.
 */
const SESSIONS = {
  "a copy is told once, even when it moves or is edited": [
    ...["start", "stop", { charts: median }, told("charts"), "stop", "stop"],
    ...[{ charts: null, plots: median }, "stop", { plots: edited(median, "0.5", "0.25") }, "stop"],
    ...[{ clocks: roman }, told("clocks"), "end"],
  ],
  "a told copy that leaves and comes back is not told again, but one in another file is": [
    ...["start", { charts: median }, told("charts"), { charts: null }, "stop", { charts: median }, "stop"],
    ...[{ charts: null }, "stop", { trends: median }, told("trends")],
  ],
  "a further copy of the same code is news": [
    ...["start", { charts: median }, told("charts"), CONTINUED],
    ...[{ trends: median }, told("trends"), CONTINUED, "stop"],
  ],
  "the stop after a note is silent, and holds the news": [
    ...["start", { charts: median }, told("charts"), { clocks: roman }, CONTINUED],
    ...[told("clocks"), CONTINUED, "stop"],
  ],
  "a stop without a baseline takes one": ["stop", "stop", { charts: median }, told("charts")],
  "an end without a baseline does nothing": ["end", "start", { charts: median }, told("charts")],
  "a stop whose state was deleted takes a new baseline": [
    ...["start", (project) => rmSync(project.state, { recursive: true, maxRetries: 5 }), "stop"],
    ...[{ charts: median }, told("charts")],
  ],
  "a repeated start keeps the baseline and what was told": [
    ...["start", { charts: median }, ["start", { source: "compact" }], told("charts"), RESUME, "stop"],
  ],
  "what is written while the session is closed is old": [
    ...["start", "end", { charts: median }, RESUME, "stop", { clocks: roman }, told("clocks")],
  ],
  "what is committed while the session is closed is old": [
    ...[
      "start",
      "end",
      { charts: median },
      (project) => project.commit(),
      RESUME,
      "stop",
      { clocks: roman },
      told("clocks"),
    ],
  ],
  "a copy told before the session closed is not told again": [
    ...["start", { charts: median }, told("charts"), "end", { clocks: roman }, RESUME, "stop"],
    ...[{ trends: median }, told("trends")],
  ],
  "a copy that was withheld when the session closed is told after it resumes": [
    ...["start", { plots: median }, told("plots"), { charts: median }, CONTINUED],
    ...["end", { clocks: roman }, RESUME, told("charts")],
  ],
  "an allowed copy is not told": [
    ...[
      "start",
      { charts: `// precedent: allow about to diverge\n${median}` },
      "stop",
      { clocks: roman },
      told("clocks"),
    ],
  ],
};

function play(harness, steps) {
  const project = library();
  for (const [index, step] of steps.entries()) {
    const label = `step ${index + 1}`;
    if (typeof step === "function") step(project);
    else if (step.tells) expect(itemsOf(hook(project, harness, "stop")), label).toEqual(step.tells);
    else if (typeof step === "string" || Array.isArray(step))
      expect(hook(project, harness, ...[step].flat()), label).toBe("");
    else setModules(project, step);
  }
}

// The harnesses share one core, so each session is played under one of them, in turn.
for (const [index, [name, steps]] of Object.entries(SESSIONS).entries()) {
  const harness = HARNESSES[index % HARNESSES.length];
  test(`${name} (${harness})`, () => play(harness, steps));
}

describe.each(HARNESSES)("%s", (harness) => {
  test("every event has its effect", () => {
    const stops = [{ charts: median }, told("charts"), { plots: median }, CONTINUED, told("plots")];
    play(harness, ["start", ...stops, "end", { clocks: roman }, RESUME, "stop"]);
  });

  test("the note is that of check with a closing line, and neither uses up the other", () => {
    const project = library();
    hook(project, harness, "start");
    const check = () => project.run(["check", "--session", harness]).stdout;
    setModules(project, { charts: median });
    const plain = check();
    const note = hook(project, harness, "stop");
    expect(note).toStartWith(plain);
    expect(note.slice(plain.length).trim()).toMatch(/^[^\n]*reuse[^\n]*merge[^\n]*leave[^\n]*$/i);
    expect(check()).toBe(plain);
  });

  test("is silent with nowhere to keep its state, and when disabled", () => {
    const project = library();
    const stopped = [{ PRECEDENT_HOME: join(project.home, ".gitconfig/state") }, { PRECEDENT_DISABLE: "1" }];
    for (const env of stopped) {
      for (const event of ["start", "stop", "end"]) expect(hook(project, harness, event, { env })).toBe("");
    }
    expect(existsSync(project.state)).toBe(false);
    hook(project, harness, "start");
    setModules(project, { charts: median });
    expect(hook(project, harness, "stop", { env: stopped[1] })).toBe("");
    expect(itemsOf(hook(project, harness, "stop"))).toEqual(["src/charts.rs"]);
  });
});

describe.each(["claude-code", "codex"])("%s", (harness) => {
  test("takes the project from the event, whatever folder it runs in", () => {
    const project = library();
    const send = (event, folder) => {
      const { args, input } = hookCall(harness, event, join(project.root, folder));
      return project.run(args, { input, cwd: project.home });
    };
    send("start", "");
    setModules(project, { charts: median });
    const answer = send("stop", "src");
    expect(itemsOf(noteIn(harness, answer))).toEqual(["src/charts.rs"]);
    if (harness === "codex")
      expect(["decision", "reason", "systemMessage"]).toContainValues(Object.keys(JSON.parse(answer.stdout)));
  });

  test("is silent on input that is no event", () => {
    const project = library();
    const stop = (fields) => JSON.stringify({ hook_event_name: "Stop", ...fields });
    const inputs = ["", "{", "42", "null", "[]", "{}", Buffer.from([0xff, 0]), stop({ session_id: {}, cwd: 1 })];
    for (const input of [
      ...inputs,
      stop({ session_id: "a", cwd: "/no/such/folder" }),
      '{"hook_event_name":"toString"}',
    ]) {
      expect(project.run(["hook", harness], { input }), String(input)).toMatchObject({ code: 0, stdout: "" });
    }
  });
});

test("wrong arguments are silent", () => {
  const project = library();
  for (const words of [
    "",
    "omp",
    "omp pause",
    "omp stop --session",
    "omp stop --loud",
    "other stop",
    "omp stop -C nowhere",
  ]) {
    expect(project.run(["hook", ...words.split(" ").filter(Boolean)]), words).toMatchObject({ code: 0, stdout: "" });
  }
});

test("what one session never heard is listed by status, and put to no other session", () => {
  const project = library();
  hook(project, "omp", "start", { session: "first" });
  setModules(project, { charts: median });
  hook(project, "omp", "end", { session: "first" });
  hook(project, "omp", "start", { session: "second" });
  expect(hook(project, "omp", "stop", { session: "second" })).toBe("");
  expect(found(project, ["check", "--session", "second"])).toEqual([]);
  expect(succeed(project, ["status"])).toContain("src/charts.rs");
});

test("status shows the project, its sessions, skipped files and the error that a hook swallowed", () => {
  const project = library().write({ "src/wire.rs": `// @generated\n${roman}` });
  hook(project, "omp", "start", { session: "morning" });
  project.write({ "precedent.yaml": "exclude: 7\n" });
  expect(hook(project, "omp", "stop", { session: "morning" })).toBe("");
  const status = succeed(project.write({ "precedent.yaml": null }), ["status"]);
  for (const text of [project.root, "morning", "precedent.yaml"]) expect(status).toContain(text);
  expect(status).toMatch(/src\/wire\.rs.*generated/);
  expect(status).toMatch(/watcher/i);
});

test("a folder without source files is left alone, until a project appears in it", () => {
  const project = new Project({ "notes.txt": "" }).commit();
  for (const event of ["start", "stop"]) expect(hook(project, "omp", event)).toBe("");
  expect(watchersOf(project)).toEqual([]);
  project.write(crate({ stats: median }));
  expect(hook(project, "omp", "stop")).toBe("");
  expect(hook(setModules(project, { charts: median }), "omp", "stop")).toContain("src/charts.rs");
});
