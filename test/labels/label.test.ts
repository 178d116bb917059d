// `label`, with a script in the agent's place.

import { expect, setDefaultTimeout, test } from "bun:test";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { shellWord } from "../../src/base/text.ts";
import { toLines } from "../../src/labels/records.ts";
import { pairOf } from "../filter/support.ts";
import { eventually } from "../support/processes.ts";
import { cleanUpProjects, PROGRAM, Project } from "../support/project.ts";

cleanUpProjects();
setDefaultTimeout(60_000);

function labelling(count) {
  const pairs = Array.from({ length: count }, (_, n) => pairOf(`p${n}`, "fn a() {}"));
  const project = new Project({
    "Cargo.toml": "[package]\n",
    "src/lib.rs": "fn a() {}\n",
    "pairs.jsonl": toLines(pairs),
  });
  const log = join(project.base, "calls.jsonl");
  const read = (path) => (existsSync(path) ? Bun.JSONL.parse(readFileSync(path)) : []);
  const args = (run, ...behaviours) => {
    const agent = [process.execPath, join(import.meta.dir, "mock-agent.ts"), log, ...behaviours];
    return ["label", "pairs.jsonl", "labels.jsonl", "--run", run, "--with", agent.map(shellWord).join(" ")];
  };
  return { project, args, calls: () => read(log), labels: () => read(join(project.root, "labels.jsonl")) };
}

const sizes = (calls) => calls.map(({ ids }) => ids.length);

test("pairs go out ten at a time, answers are found inside prose, and a finished run asks nothing", () => {
  const { project, args, calls, labels } = labelling(23);
  const first = project.run(args("one", "good", "chatty"));
  expect(first).toMatchObject({ code: 0, stderr: expect.stringContaining("20 of 23 labelled") });
  expect(project.run(args("one", "good")).code).toBe(0);
  expect(sizes(calls())).toEqual([10, 10, 3]);
  expect(labels()).toHaveLength(23);
  const reason = 'both are `if x { "y" }`';
  expect(labels()[22]).toEqual({
    version: 1,
    pair: "p22",
    group: "group-p22",
    run: "one",
    label: "actionable",
    reason,
  });
});

test.each([
  ["a git work tree", (project) => project.commit(), [".gitignore"]],
  ["a plain folder", (project) => project.write({ ".gitignore": null }), []],
])("in %s, the agent works on a copy without labels, history or hooks", (_, prepare, extra) => {
  const { project, args, calls, labels } = labelling(2);
  project.run(args("one", "good"));
  const saved = project.read("labels.jsonl");
  project.write({ "labels.jsonl": saved.trimEnd(), "src/old.bak": saved, ".gitignore": "target\n", "target/big": "" });
  symlinkSync(join(project.root, "labels.jsonl"), join(project.root, "link"));
  prepare(project);
  expect(project.run(args("two", "meddling"), { env: { GIT_DIR: join(project.root, ".git") } }).code).toBe(0);

  const call = calls()[1];
  expect(call.files).toEqual([...extra, "Cargo.toml", "pairs.jsonl", "src", "src/lib.rs"]);
  expect([call.PRECEDENT_DISABLE, call.GIT_DIR, existsSync(call.folder)]).toEqual(["1", undefined, false]);
  expect(project.read("src/lib.rs")).toBe("fn a() {}\n");
  expect(labels().map(({ run }) => run)).toEqual(["one", "one", "two", "two"]);
});

test("a wrong label, an invented pair and a failed batch cost nothing else, and are asked again", () => {
  const { project, args, calls, labels } = labelling(6);
  expect(project.run([...args("one", "sloppy", "failing", "good"), "--batch", "3"]).code).toBe(0);
  expect(calls().map(({ ids }) => ids.join())).toEqual(["p0,p1,p2", "p3,p4,p5", "p0,p3,p4", "p5"]);
  expect(labels().map(({ pair }) => pair)).toEqual(["p1", "p2", "p0", "p3", "p4", "p5"]);
});

test("a command that keeps failing is given up, with its own message", () => {
  const { project, args, calls, labels } = labelling(100);
  const { code, stderr } = project.run(args("one", "good", "failing"));
  expect([code, calls().length, labels().length]).toEqual([2, 5, 10]);
  expect(stderr).toContain('exit code 3 ("rate limit reached"): 10 of 100 labels are saved');
});

test("a batch that takes too long is ended", () => {
  const { project, args } = labelling(1);
  const { code, stderr } = project.run([...args("one", "hanging"), "--timeout", "1"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("took over 1 s")]);
});

test("an interruption ends the agent, removes the copy and keeps the labels; the run then resumes", async () => {
  const { project, args, calls, labels } = labelling(15);
  const child = Bun.spawn([PROGRAM, ...args("one", "good", "hanging")], {
    cwd: project.root,
    env: project.env,
    stderr: "pipe",
  });
  await eventually("the second batch is out", () => calls().length === 2);
  child.kill("SIGINT");
  expect(await child.exited).toBe(2);
  const { pid, folder } = calls()[1];
  expect(project.exec(["ps", "-o", "stat=", "-p", `${pid}`]).stdout).not.toMatch(/^[^Z]/);
  expect([labels().length, existsSync(folder)]).toEqual([10, false]);

  expect(project.run(args("one", "good")).code).toBe(0);
  expect([sizes(calls()), labels().length]).toEqual([[10, 5, 5], 15]);
});
