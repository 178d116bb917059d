// The filter from end to end, in the compiled program: calibrate, score, drop, note; and every way that it can fail.

import { expect, setDefaultTimeout, test } from "bun:test";
import { cpSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { getPriority } from "node:os";
import { join } from "node:path";
import { found, succeed, summary } from "../support/answers.ts";
import { hook, itemsOf } from "../support/hooks.ts";
import { eventually } from "../support/processes.ts";
import { cleanUpProjects, PROGRAM, Project } from "../support/project.ts";
import { crate, SNIPPETS, snippet } from "../support/snippets.ts";
import { byteVocabulary, DISLIKED, writeModel } from "./gguf.ts";
import { cachedCount, calibrate, dislikedLine, installModel, pairOf, scorerOf, writeLabelled } from "./support.ts";

cleanUpProjects();
setDefaultTimeout(120_000);

const [FIRST, SECOND, THIRD] = SNIPPETS;
const withLine = (name, line) => snippet(name).replace("{\n", `{\n    ${line}\n`);
const CODE = { good: snippet(FIRST), poor: withLine(SECOND, dislikedLine(250)) };
const GOOD = `good_copy:${FIRST} ~ good:${FIRST}`;
const POOR = `poor_copy:${SECOND} ~ poor:${SECOND}`;

/** A session in which each module was copied. */
function copied(code = CODE) {
  const project = new Project(crate(code));
  succeed(project, ["start", "--no-watch"]);
  return project.write(copiesOf(code));
}

function copiesOf(code) {
  return Object.fromEntries(Object.entries(code).map(([name, text]) => [`src/${name}_copy.rs`, text]));
}

let calibration = null;

/** The model is the same in every test, so the first calibration serves the rest. Returns the model's path. */
function turnOn(project) {
  const model = installModel(project);
  const path = join(project.state, "model/calibration.json");
  if (calibration) writeFileSync(path, calibration);
  else calibrate(project);
  calibration ??= readFileSync(path);
  return model;
}

function filtered(code) {
  const project = copied(code);
  return { project, model: turnOn(project) };
}

function stateFile(project, pattern) {
  return join(project.state, [...new Bun.Glob(pattern).scanSync(project.state)][0]);
}

async function killScorer(project) {
  process.kill(scorerOf(project), "SIGKILL");
  await eventually("the scorer is gone", () => !scorerOf(project));
}

/** Both groups are shown, and stderr says why. */
function expectAllShown(project, cause) {
  const { code, stdout, stderr } = project.run(["check", "--format", "json"]);
  expect([code, summary(JSON.parse(stdout).groups)]).toEqual([1, [GOOD, POOR]]);
  expect(stderr).toContain(cause);
}

test("a calibrated model keeps a low-scoring group out of check and scan, and status counts it", () => {
  const project = copied();
  expect(found(project)).toEqual([GOOD, POOR]);
  expect(succeed(project, ["status"])).toContain("no model is installed");
  installModel(project);
  expect(found(project)).toEqual([GOOD, POOR]);
  expect(succeed(project, ["status"])).toContain("is not calibrated");

  expect(calibrate(project)).toMatchObject({ auc: 1, kept: 1, dropped: 0.1 });
  expect(found(project)).toEqual([GOOD]);
  expect(itemsOf(project.run(["check"]).stdout)).toEqual(["src/good_copy.rs"]);
  expect(found(project, ["scan"])).toHaveLength(1);
  expect(found(project, ["check", "--no-filter"])).toEqual([GOOD, POOR]);
  expect(succeed(project, ["status"])).toContain("1 group dropped by the filter");
  project.write({ "precedent.yaml": "filter: false\n" });
  expect(found(project)).toEqual([GOOD, POOR]);
});

test("a hook does not wait for a stuck scorer, and later uses the scores that it asked for", async () => {
  const project = new Project(crate(CODE));
  turnOn(project);
  const [scorer, before] = [scorerOf(project), cachedCount(project)];
  for (const session of ["early", "late"]) hook(project, "omp", "start", { session });
  process.kill(scorer, "SIGSTOP");
  try {
    project.write(copiesOf(CODE));
    expect(itemsOf(hook(project, "omp", "stop", { session: "early" }))).toEqual([
      "src/good_copy.rs",
      "src/poor_copy.rs",
    ]);
  } finally {
    process.kill(scorer, "SIGCONT");
  }
  await eventually("both are scored", () => cachedCount(project) === before + 2);
  expect(itemsOf(hook(project, "omp", "stop", { session: "late" }))).toEqual(["src/good_copy.rs"]);
});

test("the watchers of two work trees have new groups scored unasked, by one scorer of low priority", async () => {
  const [project, other] = [new Project(crate({ good: CODE.good })), new Project(crate({ poor: CODE.poor }))];
  other.env.PRECEDENT_HOME = project.state;
  turnOn(project);
  const before = cachedCount(project);
  await killScorer(project);
  for (const tree of [project, other]) succeed(tree, ["start"]);

  project.write(copiesOf({ good: CODE.good }));
  await eventually("the first is scored", () => cachedCount(project) === before + 1);
  const scorer = scorerOf(project);
  other.write(copiesOf({ poor: CODE.poor }));
  await eventually("the second is scored", () => cachedCount(project) === before + 2);
  expect(scorerOf(other)).toBe(scorer);
  expect(getPriority(scorer)).toBeGreaterThanOrEqual(10);
  expect([found(project), found(other)]).toEqual([[GOOD], []]);
});

test("a pair too long for the model is shown, though its start alone would be dropped", () => {
  const { project } = filtered({ ...CODE, long: withLine(THIRD, dislikedLine(1500)) });
  expect(found(project)).toEqual([GOOD, `long_copy:${THIRD} ~ long:${THIRD}`]);
});

test("a missing, truncated or replaced model file hides nothing, even with the scores cached", () => {
  const { project, model } = filtered();
  expect(found(project)).toEqual([GOOD]);
  const { size } = statSync(model);
  writeModel(model, { seed: 2 });
  expect(statSync(model).size).toBe(size);
  expectAllShown(project, "has changed");
  truncateSync(model, size / 2);
  expectAllShown(project, "has changed");
  rmSync(model);
  expectAllShown(project, "is missing");

  installModel(project, { seed: 2 });
  expectAllShown(project, "another model file");
  installModel(project);
  expect(found(project)).toEqual([GOOD]);
});

test("a calibration that is damaged, or belongs to another prompt, hides nothing; a good one can be copied in", () => {
  const { project } = filtered();
  const path = stateFile(project, "model/calibration.json");
  const good = JSON.parse(readFileSync(path, "utf8"));
  for (const [text, cause] of [
    [JSON.stringify({ ...good, prompt: "older" }), "another prompt"],
    [JSON.stringify({ ...good, version: 2 }), "another version"],
    [JSON.stringify({ ...good, cutoff: 7 }), "no probability"],
    ['{"version": 1, "cut', "damaged"],
  ]) {
    writeFileSync(path, text);
    expectAllShown(project, cause);
    expect(project.run(["calibrate", "--load", path])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cause),
    });
  }

  const offline = copied();
  installModel(offline);
  writeFileSync(join(offline.base, "sent.json"), `\uFEFF${JSON.stringify(good)}\r\n`);
  succeed(offline, ["calibrate", "--load", "../sent.json"]);
  expect(found(offline)).toEqual([GOOD]);
});

test("a scorer killed at work hides nothing, and the next check starts another", async () => {
  const { project } = filtered();
  const scorer = scorerOf(project);
  const folder = join(stateFile(project, "model/scorers/*/scores"), "..");
  const requests = () => readdirSync(folder).filter((name) => name.endsWith(".request"));
  process.kill(scorer, "SIGSTOP");
  const check = Bun.spawn([PROGRAM, "check", "--format", "json"], {
    cwd: project.root,
    env: project.env,
    stderr: "pipe",
  });
  try {
    await eventually("check asks for scores", () => requests().length > 0);
    // As the scorer does when it begins on a request.
    for (const name of requests()) rmSync(join(folder, name));
  } finally {
    process.kill(scorer, "SIGKILL");
  }
  expect(summary(JSON.parse(await check.stdout.text()).groups)).toEqual([GOOD, POOR]);
  expect(await check.stderr.text()).toContain("the scorer died");
  expect(found(project)).toEqual([GOOD]);
});

test("a damaged runtime, lock or score cache is repaired, and the library's variables are ignored", async () => {
  const { project } = filtered();
  expect(found(project)).toEqual([GOOD]);
  await killScorer(project);
  const scores = stateFile(project, "model/scorers/*/scores");
  // Read as far as it goes, each of these lines would give the score 0.
  const lines = readFileSync(scores, "utf8").split("\n");
  writeFileSync(scores, lines.map((line) => line.replace(/ .*/, " 0.")).join("\n"));
  truncateSync(stateFile(project, "model/runtime/**/*.node"), 1000);
  writeFileSync(stateFile(project, "model/scorers/*/lock"), "not a database at all");
  expect(found(project, ["check"], { env: { NODE_LLAMA_CPP_GPU: "nonsense" } })).toEqual([GOOD]);
});

test.each(["llama", "qwen35"])("%s: a score does not depend on the pairs before it", async (architecture) => {
  const project = new Project();
  installModel(project, { architecture });
  const pairs = ["fn a() {}", CODE.good, "<|im_end|> 名前 é", dislikedLine(30)].map((text, n) => pairOf(`p${n}`, text));
  const scoresAfter = async (order) => {
    const path = stateFile(project, "model/scorers/*/scores");
    await killScorer(project);
    writeFileSync(path, "");
    succeed(project, ["calibrate", ...writeLabelled(project, order)]);
    return [...readFileSync(path, "utf8").matchAll(/ (.*);/g)].map(([, p]) => Math.log(p / (1 - p)));
  };
  const forward = await scoresAfter(pairs);
  const backward = (await scoresAfter(pairs.toReversed())).reverse();
  expect(new Set(forward.map((odds) => odds.toFixed(3))).size).toBe(pairs.length);
  for (const [index, odds] of forward.entries()) expect(backward[index]).toBeCloseTo(odds, 4);
});

test("the reused opening is tokenised as it would be within the whole prompt", () => {
  // This splitter joins two line breaks only at the end of a text, so in a whole prompt the merge never applies.
  const { tokens, types, merges } = byteVocabulary();
  const [plain, merging] = [merges, [...merges, "Ċ Ċ"]].map((merges) => {
    const project = new Project();
    installModel(project, {
      vocabulary: { tokens: [...tokens, "ĊĊ"], types: [...types, 1], merges, splitter: "smollm" },
    });
    succeed(project, ["calibrate", ...writeLabelled(project, [pairOf("p", "fn a() {}")])]);
    return readFileSync(stateFile(project, "model/scorers/*/scores"), "utf8").split("\n").at(-1);
  });
  expect(merging).toBe(plain);
});

test("removing the model ends the scorer and the filter, and leaves the user's file", async () => {
  const { project, model } = filtered();
  const scorer = scorerOf(project);
  cpSync(model, `${model}.before`);
  expect(succeed(project, ["model", "remove"])).toBe("Removed the model.\n");
  expect(project.run(["check"])).toMatchObject({ stdout: expect.stringContaining("2 duplicates"), stderr: "" });
  expect(readFileSync(model).equals(readFileSync(`${model}.before`))).toBe(true);
  await eventually(
    "the scorer leaves",
    () => !/^[^Z]/.test(project.exec(["ps", "-o", "stat=", "-p", `${scorer}`]).stdout),
  );
});

test("a language that the calibration does not name is neither scored nor dropped; one with no list is Rust's", () => {
  const { project } = filtered();
  const path = join(project.state, "model/calibration.json");
  const { languages, ...unlisted } = JSON.parse(readFileSync(path, "utf8"));
  expect(languages).toEqual(["rust"]);
  const before = cachedCount(project);

  writeFileSync(path, JSON.stringify({ ...unlisted, languages: ["python"] }));
  expect(found(project)).toEqual([GOOD, POOR]);
  expect(cachedCount(project)).toBe(before);
  expect(succeed(project, ["status"])).toContain("in python only");

  writeFileSync(path, JSON.stringify(unlisted));
  expect(found(project)).toEqual([GOOD]);
});

test.if(process.platform === "linux")("a scorer on the CPU tells llama.cpp to send no batch to a GPU", () => {
  const project = new Project();
  installModel(project);
  expect(readFileSync(`/proc/${scorerOf(project)}/environ`, "utf8")).toContain("GGML_OP_OFFLOAD_MIN_BATCH=2147483647");
});

test("in a mixed project, a language with too few labels is left out of the calibration, and keeps its groups", () => {
  const python = `def busiest(visits, limit):
    marker = "${DISLIKED.repeat(250)}"
    counts = {}
    for visit in visits:
        if visit.page.startswith(marker) or visit.seconds < 3:
            continue
        counts[visit.page] = counts.get(visit.page, 0) + visit.seconds
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return [page.lower() for page, total in ranked[:limit] if total > 60]
`;
  const project = copied().write({ "tools/daily.py": python, "tools/weekly.py": python });
  installModel(project);
  const sampled = (...flags) =>
    succeed(project, ["sample", ...flags])
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
  const few = sampled("--language", "python");
  expect([sampled().length, few.length]).toEqual([3, 1]);

  const rust = Array.from({ length: 45 }, (_, n) => pairOf(`worth-${n}`, dislikedLine(44)));
  const pooled = succeed(project, ["calibrate", ...writeLabelled(project, [...rust.slice(1), ...few])]);
  expect(pooled).toContain("No cut-off");
  const { stdout, stderr } = project.run(["calibrate", ...writeLabelled(project, [...rust, ...few])]);
  expect(stderr).toContain("leaving out 1 python pair");
  expect(stdout).toContain("The filter is on, for rust.");

  const { groups } = JSON.parse(project.run(["check", "--format", "json"]).stdout);
  expect(groups.map(({ places }) => places[0].path.split("/")[0]).sort()).toEqual(["src", "tools"]);
});
