// The command line: sessions, revisions, folders, exit codes and errors.

import { describe, expect, test } from "bun:test";
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { found, groupsOf, succeed } from "../support/answers.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { setModules } from "../support/scenario.ts";
import { crate, edited, snippet, WORKSPACE } from "../support/snippets.ts";

cleanUpProjects();

const median = snippet("median");
const roman = snippet("roman");
const CHARTS = "charts:median ~ stats:median";
const CLOCKS = "clocks:roman ~ covers:roman";

const library = (more = {}) => new Project({ ...crate({ stats: median, covers: roman }), ...more });
const start = (project, session = "default", options = {}) =>
  succeed(project, ["start", "--no-watch", "--session", session], options);
const entriesOf = (folder) =>
  readdirSync(folder, { recursive: true })
    .sort()
    .map((path) => [path, statSync(join(folder, path))]);

function expectError({ code, stdout, stderr }, cause) {
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr).toMatch(/^precedent: [^\n]+\n$/);
  expect(stderr).toContain(cause);
}

describe("check", () => {
  test("prints nothing when clean, and the same note each time when not", () => {
    const project = library().commit();
    start(project);
    expect(project.run(["check"])).toEqual({ code: 0, stdout: "", stderr: "" });
    const first = setModules(project, { charts: median }).run(["check"]);
    expect(first).toEqual({ code: 1, stdout: expect.stringContaining("src/charts.rs"), stderr: "" });
    expect(project.run(["check"])).toEqual(first);
  });

  test("keeps a group's id through moves and reformatting", () => {
    const project = library().commit();
    start(project);
    const ids = () =>
      groupsOf(project)
        .map((group) => group.id)
        .sort();
    setModules(project, { charts: median, clocks: roman });
    const before = ids();
    expect(new Set(before).size).toBe(2);
    setModules(project, {
      charts: null,
      plots: `// Moved.\n\n${edited(median, "    ", "\t")}`,
      covers: null,
      titles: roman,
    });
    expect(ids()).toEqual(before);
  });

  test.each(["with git", "without git"])("works from any folder of a workspace, %s", (mode) => {
    const project = new Project({
      "Cargo.toml": WORKSPACE,
      ...crate({ stats: median }, { name: "core", folder: "crates/core/" }),
      ...crate({ charts: "" }, { name: "app", folder: "crates/app/" }),
    });
    if (mode === "with git") project.commit();
    const cwd = join(project.root, "crates/app/src");
    start(project, "default", { cwd });
    project.write({ "crates/app/src/charts.rs": median });
    const copy = ["crates/app/charts:median ~ crates/core/stats:median"];
    expect(found(project, ["check"], { cwd })).toEqual(copy);
    expect(found(project)).toEqual(copy);
    expect(found(project, ["check", "-C", "project/crates/core"], { cwd: project.base })).toEqual(copy);
  });

  test("works in a bare folder of Rust files", () => {
    const project = new Project({ "stats.rs": median });
    start(project);
    expect(found(project.write({ "charts.rs": median }))).toEqual([CHARTS]);
  });
});

describe("check --base", () => {
  test("needs no session, and follows moves", () => {
    const project = library({ "src/clocks.rs": roman }).commit();
    project.git("tag", "v1");
    project.git("mv", "src/clocks.rs", "src/dials.rs");
    expect(found(project, ["check", "--base", "v1"])).toEqual([]);
    project.write({ "src/charts.rs": median });
    expect(found(project, ["check", "--base", "HEAD"])).toEqual([CHARTS]);
    project.commit();
    expect(found(project, ["check", "--base", "HEAD"])).toEqual([]);
    expect(found(project, ["check", "--base", "v1"])).toEqual([CHARTS]);
  });

  test("compares with the merge base, not the tip", () => {
    const project = library({ "src/clocks.rs": roman }).commit();
    project.git("branch", "topic");
    project.write({ "src/clocks.rs": null, "src/charts.rs": median }).commit();
    project.git("switch", "-q", "topic");
    expect(found(project.write({ "src/charts.rs": median }), ["check", "--base", "main"])).toEqual([CHARTS]);
  });

  test("is not misled by line ends that git converts, or by odd paths", () => {
    const files = { ".gitattributes": "*.rs text eol=crlf\n", 'src/déjà "vu".rs': edited(roman, "\n", "\r\n") };
    const project = library(files).commit();
    expect(found(project.write({ "src/charts.rs": median }), ["check", "--base", "HEAD"])).toEqual([CHARTS]);
  });
});

test("scan lists old duplicates, marks nothing as new, and exits 0", () => {
  const project = library().commit();
  expect(found(project, ["scan"])).toEqual([]);
  setModules(project, { charts: median, clocks: roman, dials: `// precedent: allow dials use IIII\n${roman}` });
  expect(found(project, ["scan"])).toEqual(["~ charts:median, stats:median", "~ clocks:roman, covers:roman"]);
  expect(succeed(project, ["scan"])).toContain("src/charts.rs");
});

test("each session keeps its first baseline until it ends", () => {
  const project = library().commit();
  const [early, late] = ["../early one", "late"];
  const foundBy = (session) => found(project, ["check", "--session", session]);
  start(project, early);
  setModules(project, { charts: median });
  start(project, early);
  start(project, late);
  setModules(project, { clocks: roman });
  expect([foundBy(early), foundBy(late)]).toEqual([[CHARTS, CLOCKS], [CLOCKS]]);
  succeed(project, ["end", "--session", early]);
  expectError(project.run(["check", "--session", early]), "precedent start");
  start(project, early);
  expect([foundBy(early), foundBy(late)]).toEqual([[], [CLOCKS]]);
});

describe("state", () => {
  test("is private, and nothing in the project or its repository changes", () => {
    const project = library().commit().write({ "src/charts.rs": median, "src/stats.rs": median });
    const snapshot = () => entriesOf(project.root).map(([path, { mtimeMs, ino }]) => [path, mtimeMs, ino]);
    const before = snapshot();
    succeed(project, ["start"]);
    for (const args of [["check"], ["check", "--base", "HEAD"], ["scan"]]) found(project, args);
    expect(snapshot()).toEqual(before);
    expect(statSync(project.state).mode & 0o077).toBe(0);
    expect(readdirSync(project.state)).not.toEqual([]);
    expect(readdirSync(project.home)).toEqual([".gitconfig"]);
  });

  test("goes to the user's cache folder by default", () => {
    const project = library();
    start(project, "default", { env: { PRECEDENT_HOME: undefined } });
    const folder = process.platform === "darwin" ? "Library/Caches/precedent" : ".cache/precedent";
    expect(existsSync(join(project.home, folder))).toBe(true);
  });

  test("of a project that is gone is collected by the next start, and that of others kept", () => {
    const [gone, kept, next] = [library(), library(), library()];
    const shared = { env: { PRECEDENT_HOME: next.state } };
    for (const project of [gone, kept]) start(project, "default", shared);
    rmSync(gone.root, { recursive: true });
    start(next);
    expect(readdirSync(join(next.state, "projects"))).toHaveLength(2);
    expect(found(setModules(kept, { charts: median }), ["check"], shared)).toEqual([CHARTS]);
  });

  test("that is overwritten gives an error, and the next session works", () => {
    const project = library({ "src/clocks.rs": roman }).commit();
    start(project);
    expect(found(setModules(project, { charts: median }))).toEqual([CHARTS]);
    for (const [path, about] of entriesOf(project.state)) {
      if (about.isFile()) project.write({ [`../state/${path}`]: "something else\n" });
    }
    expectError(project.run(["check"]), "damaged");
    start(project, "next");
    setModules(project, { alerts: median });
    expect(found(project, ["check", "--session", "next"])).toEqual(["alerts:median ~ charts:median, stats:median"]);
  });
});

test("a project's .env and bunfig.toml are not loaded", () => {
  const project = library({
    ".env": "PRECEDENT_HOME=./planted\nPRECEDENT_DISABLE=1\n",
    "bunfig.toml": 'preload = ["./preload.js"]\n',
    "preload.js": 'require("node:fs").writeFileSync("preloaded", "");\n',
  }).commit();
  const options = { env: { PRECEDENT_HOME: undefined } };
  start(project, "default", options);
  expect(project.git("status", "--porcelain")).toBe("");
  setModules(project, { charts: median });
  expect(succeed(project, ["hook", "omp", "stop", "--session", "default"], options)).toContain("src/charts.rs");
});

test("--help names each command and its flags, and --version the version", () => {
  const project = new Project();
  const help = succeed(project, ["--help"]);
  for (const command of ["start", "check", "end", "scan", "hook", "status"]) expect(help).toContain(command);
  expect(succeed(project, ["check", "--help"])).toContain("--base");
  expect(succeed(project, ["--version"])).toMatch(/\d+\.\d+\.\d+/);
});

describe("exit 2 and one line for", () => {
  test.each([
    [["chekc"], "chekc"],
    [["check", "--sesion", "a"], "--sesion"],
    [["check", "--session"], "--session"],
    [["check", "--format", "xml"], "xml"],
    [["check", "stray"], "stray"],
    [["check", "--session", "never"], "never"],
    [["check", "--base", "no-such-ref"], "no-such-ref"],
    [["check", "--base=--output=planted"], "--output=planted"],
    [["check", "--base", "HEAD", "--session", "a"], "--base"],
    [["scan", "-C", "no/such/folder"], "no/such/folder"],
    [["scan", "-C", "Cargo.toml"], "Cargo.toml"],
    [["start", "--session", ""], "--session"],
  ])("%j", (args, cause) => {
    expectError(library().commit().run(args), cause);
  });

  test("--base without a repository", () => {
    expectError(library().run(["check", "--base", "HEAD"]), "git");
  });

  test.each(["exclude: [", "exclude: 7", "exclud: []"])("a precedent.yaml of %j", (text) => {
    const project = library().commit();
    start(project);
    expectError(project.write({ "precedent.yaml": text }).run(["check"]), "precedent.yaml");
  });

  test("a state folder that cannot be made", () => {
    const project = library();
    expectError(
      project.run(["start"], { env: { PRECEDENT_HOME: join(project.home, ".gitconfig/state") } }),
      "PRECEDENT_HOME",
    );
  });
});
