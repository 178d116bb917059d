// `precedent log`: what agents were told, and what came of it.

import { expect, test } from "bun:test";
import { appendFileSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "../../config/limits.ts";
import { renderLogJson, weekLine } from "../../src/report/log.ts";
import { groupsOf, succeed } from "../support/answers.ts";
import { hook } from "../support/hooks.ts";
import { eventually, watchersOf } from "../support/processes.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { setModules } from "../support/scenario.ts";
import { crate, edited, snippet } from "../support/snippets.ts";
import { filesIn } from "../support/state.ts";

cleanUpProjects();

const [median, roman, frame] = ["median", "roman", "read_frame"].map((name) => snippet(name));

const logOf = (project, ...args) => JSON.parse(succeed(project, ["log", "--format", "json", ...args]));
const logFile = (project) => filesIn(join(project.state, "logs"))[0];

function outcomes(project) {
  return Object.fromEntries(logOf(project).entries.map(({ places, outcome }) => [places[0].path, outcome]));
}

function toldOf(modules) {
  const project = new Project(crate({ stats: median, covers: roman, serial: frame })).commit();
  hook(project, "omp", "start");
  hook(setModules(project, modules), "omp", "stop");
  return project;
}

function stopAfter(project, modules) {
  hook(setModules(project, modules), "omp", "stop");
  return outcomes(project);
}

test("an outcome is as last seen, through moves, edits and a return", () => {
  const project = toldOf({ charts: median, clocks: roman });
  expect(stopAfter(project, { charts: null, plots: edited(median, "0.5", "0.25"), clocks: null })).toEqual({
    "src/charts.rs": "left",
    "src/clocks.rs": "removed",
  });
  expect(stopAfter(project, { plots: null, clocks: roman })).toEqual({
    "src/charts.rs": "removed",
    "src/clocks.rs": "left",
  });
  hook(setModules(project, { clocks: null }), "omp", "end");
  expect(outcomes(project)["src/clocks.rs"]).toBe("removed");
});

test("a copy is allowed by a comment on it or on what it repeats, until it goes", () => {
  const project = toldOf({ charts: median, clocks: roman, radio: frame });
  const allow = (text) => `// precedent: allow about to diverge\n${text}`;
  const after = { charts: allow(edited(median, "0.5", "0.25")), covers: allow(roman) };
  expect(stopAfter(project, after)).toEqual({
    "src/charts.rs": "allowed",
    "src/clocks.rs": "allowed",
    "src/radio.rs": "left",
  });
  expect(stopAfter(project, { charts: null })).toMatchObject({
    "src/charts.rs": "removed",
    "src/clocks.rs": "allowed",
  });
});

test("a copy that is only put out of sight is left", () => {
  const project = toldOf({ charts: median, clocks: roman, radio: frame });
  project.write({ "precedent.yaml": "exclude: [charts.rs]\n", ".gitignore": "radio.rs\n" });
  expect(Object.values(stopAfter(project, { clocks: `// @generated\n${roman}` }))).toEqual(["left", "left", "left"]);
  expect(stopAfter(project, { charts: null })).toMatchObject({ "src/charts.rs": "removed", "src/radio.rs": "left" });
});

test("it outlives the session and its project's state, and holds no source text", async () => {
  const project = toldOf({ charts: median });
  const [{ id, action }] = groupsOf(project, ["check", "--session", "omp"]);
  succeed(project, ["end", "--session", "omp"]);
  await eventually("the watcher left", () => watchersOf(project).length === 0);
  const then = new Date(Date.now() - 3 * LIMITS.cacheAgeMs);
  utimesSync(logFile(project), then, then);
  rmSync(join(project.state, "projects"), { recursive: true });
  succeed(project, ["start", "--no-watch"]);

  const place = (module, isNew) => {
    return { path: `src/${module}.rs`, start_line: 1, end_line: 13, name: `${module}::median`, new: isNew };
  };
  expect(logOf(project).entries).toEqual([
    {
      ...{ time: expect.stringMatching(/^\d{4}-.*Z$/), session: "omp", id, type: 1 },
      ...{
        kind: "function",
        action,
        outcome: "left",
        places: [place("charts", true), place("stats", false)],
      },
    },
  ]);
  expect(readFileSync(logFile(project), "utf8")).not.toContain("ordered");
  expect(succeed(project, ["log"])).toMatch(/left +\w+ +src\/charts\.rs:1 .*\nfunction +1 +0 +0 +1\n/s);
  expect(succeed(project, ["status"])).toContain("this week: 1 duplicate told: 0 removed, 0 allowed, 1 left");
});

test("the work trees of a repository share one log", () => {
  const project = toldOf({ charts: median });
  project.git("worktree", "add", "-q", "../other");
  expect(logOf(project, "-C", "../other").entries).toHaveLength(1);
});

test("--since takes an age or a date", () => {
  const project = toldOf({ charts: median });
  const counts = ["1h", "2 weeks ago", "2001-02-03", "2999-01-01", "2999-01-01T10:00:00Z"].map(
    (since) => logOf(project, "--since", since).entries.length,
  );
  expect(counts).toEqual([1, 1, 1, 0, 0]);
  for (const since of ["soon", "7", "2026-13-45"])
    expect(project.run(["log", "--since", since])).toMatchObject({ code: 2, stdout: "" });
});

test("past its limit the oldest entries go, and a line that was cut short spoils no other", () => {
  const project = toldOf({ charts: median });
  const [entry] = logOf(project).entries;
  let filler = "";
  for (let key = 0; filler.length < LIMITS.outcomeLogBytes; key++)
    filler += `\n${JSON.stringify({ key: `old-${key}`, entry: { ...entry, session: `old-${key}` } })}`;
  appendFileSync(logFile(project), `${filler}\n{"key":"cut`);
  hook(setModules(project, { clocks: roman }), "omp", "stop");
  expect(statSync(logFile(project)).size).toBeLessThan(0.6 * LIMITS.outcomeLogBytes);
  const { entries } = logOf(project);
  expect(entries[0].session).toMatch(/^old-\d{4}/);
  expect(entries.at(-1).places[0].path).toBe("src/clocks.rs");
});

test("totals are by week from Monday, by kind and by action", () => {
  const at = (day, kind, action, outcome) => ({
    time: new Date(2026, 2, day, 23).toISOString(),
    kind,
    action,
    outcome,
  });
  const entries = [at(1, "block", "extract", "left"), at(2, "function", "replace", "removed")];
  entries.push(at(8, "function", "extract", "allowed"));
  const totals = (told, removed, allowed, left) => ({ told, removed, allowed, left });
  expect(JSON.parse(renderLogJson(entries)).totals).toEqual({
    all: totals(3, 1, 1, 1),
    week: { "2026-02-23": totals(1, 0, 0, 1), "2026-03-02": totals(2, 1, 1, 0) },
    kind: { block: totals(1, 0, 0, 1), function: totals(2, 1, 1, 0) },
    action: { extract: totals(2, 0, 1, 1), replace: totals(1, 1, 0, 0) },
  });
  expect(weekLine(entries, new Date(2026, 2, 4))).toStartWith("2 duplicates told: 1 removed, 1 allowed, 0 left");
});
