// `sample`, `agreement`, and `calibrate` with another ranker's scores.

import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { toLines } from "../../src/labels/records.ts";
import { pairOf } from "../filter/support.ts";
import { groupsOf, succeed } from "../support/answers.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { crate, SNIPPETS, snippet } from "../support/snippets.ts";

cleanUpProjects();

const NAMES = { a: "actionable", b: "boilerplate", c: "coincidental", i: "intentional" };

function complaint(project, args) {
  const { code, stdout, stderr } = project.run(args);
  expect([code, stdout, stderr.trim().split("\n").length]).toEqual([2, "", 1]);
  return stderr;
}

test("sample draws one pair for each group, with its text, and a seed repeats the draw", () => {
  const all = SNIPPETS.map((name) => snippet(name));
  const modules = all.flatMap((text, n) => ["a", "b", "c"].map((copy) => [`${copy}${n}`, text]));
  const project = new Project(crate(Object.fromEntries(modules)));
  const draw = (...args) => Bun.JSONL.parse(succeed(project, ["sample", ...args]));

  const pairs = draw();
  const groups = groupsOf(project, ["scan"]).map(({ id }) => id);
  expect(groups).toHaveLength(SNIPPETS.length);
  expect(pairs.map(({ group }) => group).sort()).toEqual(groups.sort());
  for (const { path, start_line, end_line, text } of pairs.flatMap(({ places }) => places)) {
    expect(text).toBe(
      project
        .read(path)
        .split("\n")
        .slice(start_line - 1, end_line)
        .join("\n"),
    );
  }
  expect(draw("-n", "4")).toEqual(pairs.slice(0, 4));
  expect(draw("-n", "4", "--seed", "2")).not.toEqual(pairs.slice(0, 4));
  expect(complaint(project, ["sample", "-n", "many"])).toContain("whole number");
});

test("agreement gives scikit-learn's kappas, and names the most disputed group first", () => {
  // The first six pairs share a group.
  const run = (name, letters) =>
    [...letters].map((letter, n) => ({ pair: `p${n}`, group: `g${n < 6 ? 0 : n}`, run: name, label: NAMES[letter] }));
  const corrected = run("y", "c");
  const labels = [...corrected, ...run("x", "aaabbcaiabcaabbaaicabaabi"), ...run("y", "aabbbcaaabbaaabaciaabaac")];
  const project = new Project({ "labels.jsonl": `\uFEFF${toLines(labels).replaceAll("\n", "\r\n")}\r\n` });
  const { runs } = JSON.parse(succeed(project, ["agreement", "labels.jsonl", "--format", "json"]));
  expect(runs).toEqual([
    {
      a: "x",
      b: "y",
      pairs: 24,
      kappa: expect.closeTo(0.5333333333333333, 12),
      kappa_one_per_group: expect.closeTo(0.46976744186046504, 12),
      kappa_actionable: expect.closeTo(0.5833333333333333, 12),
    },
  ]);

  project.write({ "labels.jsonl": toLines([...run("x", "aaaaaaab"), ...run("y", "abbaaaca"), ...run("z", "aaa")]) });
  const text = succeed(project, ["agreement", "labels.jsonl"]);
  expect(text.match(/^\w, \w/gm)).toEqual(["x, y", "x, z", "y, z"]);
  expect(text).toMatch(/labels\ng0 +4 +actionable, boilerplate\ng6 +1 /);
});

test("a bad line is named by file and number", () => {
  const good = '{"pair": "p", "group": "g", "run": "x", "label": "actionable"}\n';
  const project = new Project();
  expect(complaint(project, ["agreement", "l"])).toContain("no such file");
  for (const [line, cause] of [
    ['{"pair": "p", "gro', "l:2: expected one JSON object"],
    [good.replace("actionable", "great"), "l:2: label:"],
    [good.replace("{", '{"version": 2, '), "another version"],
  ]) {
    expect(complaint(project.write({ l: good + line }), ["agreement", "l"])).toContain(cause);
  }
});

test("calibrate --scores counts a group once, believes any run that says actionable, and saves nothing", () => {
  const pairs = Array.from({ length: 120 }, (_, n) => pairOf(`p${n}`, "x"));
  const repeats = Array.from({ length: 50 }, (_, n) => ({ ...pairOf(`again${n}`, "x"), group: "group-p1" }));
  const labels = [...pairs, ...repeats].flatMap(({ id, group }, n) =>
    [1, 2].map((run) => ({ pair: id, group, run: `r${run}`, label: n % 3 === run ? NAMES.a : NAMES.b })),
  );
  const scores = [...pairs, ...repeats].map(({ id }, n) => ({ pair: id, score: ((n * 37) % 23) + (n % 3 ? 9 : 0) }));
  const project = new Project({ p: toLines([...pairs, ...repeats]), l: toLines(labels), s: toLines(scores) });
  const args = ["calibrate", "p", "l", "--scores", "s"];
  const figures = () => JSON.parse(succeed(project, [...args, "--format", "json"]));

  expect(figures()).toMatchObject({ auc: expect.closeTo(0.80703125, 12), cutoff: 9, kept: 1, dropped: 0.125 });
  expect(succeed(project, args)).toMatch(/90% interval 0\.74 to 0\.87.*→ 95% +9\.000 +100\.0% +12\.5%/s);
  expect(existsSync(`${project.state}/model`)).toBe(false);

  project.write({ p: toLines(pairs.slice(0, 66)) });
  expect(figures()).toMatchObject({ cutoff: null, kept: 1, dropped: 0, worth_showing: 44 });
  expect(succeed(project, args)).toContain("No cut-off");
  expect(complaint(project.write({ s: toLines(scores.slice(1)) }), args)).toContain("no score for the pair p0");
  expect(complaint(project, ["calibrate", "p", "l"])).toContain("precedent model pull");
  expect(complaint(project, ["calibrate", "p"])).toContain("both PAIRS and LABELS");
});
