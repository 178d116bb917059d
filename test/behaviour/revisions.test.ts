// Checks against a commit: unusual checkouts, and the traces of what a change hides.

import { expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { schemaErrors } from "../report/sarif-schema.ts";
import { found } from "../support/answers.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { crate, snippet } from "../support/snippets.ts";

cleanUpProjects();

const [median, roman] = [snippet("median"), snippet("roman")];
const BASE = ["check", "--base", "HEAD"];
const COPY = ["charts:median ~ stats:median"];
const json = (project, args) => JSON.parse(project.run([...args, "--format", "json"]).stdout);

test("files that git stores through a filter are compared as they are checked out", () => {
  const project = new Project({
    ...crate({ stats: median, covers: roman, clocks: roman }),
    ".gitattributes": "*.rs filter=turn\n",
  });
  project.git("init", "-q");
  for (const way of ["clean", "smudge"]) project.git("config", `filter.turn.${way}`, "tr a-z n-za-m");
  project.commit();
  expect(found(project, BASE)).toEqual([]);
  project.write({ "src/clocks.rs": `// Hours.\n${roman}`, "src/charts.rs": median });
  expect(found(project, BASE)).toEqual(COPY);
  expect(found(project, ["check", "--staged"])).toEqual([]);
  project.git("add", "-A");
  expect(found(project, ["check", "--staged"])).toEqual(COPY);
});

test("a file outside a sparse checkout has not moved", () => {
  const project = new Project({ ...crate({ stats: median }), "far/alerts.rs": median }).commit();
  project.git("sparse-checkout", "set", "src");
  expect(found(project.write({ "src/charts.rs": median }), BASE)).toEqual(COPY);
});

const LAST_COMMIT = ["check", "--base", "HEAD~"];

function partialClone(before, change, filter = "blob:none") {
  const project = new Project(before).commit().write(change).commit();
  project.git("config", "uploadpack.allowFilter", "true");
  const cwd = join(project.base, "job");
  project.git("clone", "-q", `--filter=${filter}`, `file://${project.root}`, cwd);
  return { project, cwd };
}

test.each([
  ["a copy in an edited file", "blob:none", { charts: roman }, { "src/charts.rs": median }, COPY],
  [
    "a moved old copy",
    "blob:none",
    { old: `// Old.\n${median}` },
    { "src/old.rs": null, "src/charts.rs": `\n${median}` },
    [],
  ],
  ["a change", "tree:0", {}, { "src/charts.rs": median }, COPY],
])(
  "for %s in a %s clone, the error gives the command that fetches what is lacking",
  (_, filter, old, change, groups) => {
    const { project, cwd } = partialClone(crate({ stats: median, ...old }), change, filter);
    const { code, stderr } = project.run(LAST_COMMIT, { cwd });
    expect(code).toBe(2);
    project.exec(["sh", "-c", /`(git .*)`/.exec(stderr)[1]], { cwd });
    expect(found(project, LAST_COMMIT, { cwd })).toEqual(groups);
  },
);

test("a partial clone passes a change whose files hold no duplicate", () => {
  const { project, cwd } = partialClone(crate({ stats: median }), crate({ stats: median, clocks: roman }));
  expect(project.run(LAST_COMMIT, { cwd })).toEqual({ code: 0, stdout: "", stderr: "" });
});

test("a partial clone reports the copy in a new file, and names the files that it could not check", () => {
  const old = { stats: median, covers: roman, clocks: `// Old.\n${roman}` };
  const { project, cwd } = partialClone(crate(old), crate({ ...old, clocks: `\n${roman}`, charts: median }));
  const { code, stdout } = project.run([...LAST_COMMIT, "--format", "json"], { cwd });
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    groups: [{ places: [{ path: "src/charts.rs" }, { path: "src/stats.rs" }] }],
    not_checked: [{ path: "src/clocks.rs" }, { path: "src/lib.rs" }],
  });
});

test.each([[BASE], [["check", "--staged"]]])("%j names the changed files that only their path leaves out", (args) => {
  const project = new Project({ "vendor/old.js": "a();\n", "vendor/edited.js": "a();\n" }).commit();
  project.write({ "vendor/edited.js": "b();\n", "generated/new.py": "a()\n", "web/new.min.js": "a();\n" });
  project.git("add", "-A");
  const paths = json(project, args).not_checked.map(({ path }) => path);
  expect(paths).toEqual(["generated/new.py", "vendor/edited.js", "web/new.min.js"]);
});

test.each([[BASE], [["check", "--staged"]]])("%j tells of settings and marks only when they have changed", (args) => {
  const project = new Project({
    ...crate({ stats: median, wire: median, schema: `// @generated\n${median}` }),
    "precedent.yaml": "exclude: [a, b]\n",
    ".gitattributes": "wire*.rs linguist-generated\n",
  }).commit();
  project.write({ "precedent.yaml": "# Sorted.\nexclude: [b, a]\ntests: true\n" }).git("add", "-A");
  expect(project.run(args)).toEqual({ code: 0, stdout: "", stderr: "" });
  expect(json(project, args)).toEqual({ version: 1, groups: [], allowed: [] });
  project.write({ "precedent.yaml": "exclude: [a, b]\nmin_score: 1\n", "src/wire_two.rs": median }).git("add", "-A");
  const lines = [
    "precedent.yaml differs from the base: `min_score` was 0.5 and is 1",
    "changed but not checked: src/wire_two.rs (marked as generated in .gitattributes)",
  ];
  expect(project.run(args)).toEqual({
    code: 0,
    stdout: "",
    stderr: lines.map((line) => `precedent: ${line}\n`).join(""),
  });
  expect(json(project, args)).toMatchObject({
    settings_changed: [{ key: "min_score", base: 0.5, now: 1 }],
    not_checked: [{ path: "src/wire_two.rs" }],
  });
  const sarif = JSON.parse(project.run([...args, "--format", "sarif"]).stdout);
  expect(schemaErrors(sarif)).toEqual([]);
  expect(sarif.runs[0].invocations[0].toolConfigurationNotifications.map(({ message }) => message.text)).toEqual(lines);
});

test("--staged takes manifests, and settings behind a link, from the index", () => {
  const project = new Project({ ...crate({ stats: median }), "config/checks.yaml": "exclude: [alerts.rs]\n" });
  symlinkSync("config/checks.yaml", join(project.root, "precedent.yaml"));
  project.commit().write({ "src/charts.rs": median, "src/alerts.rs": median }).git("add", "-A");
  project.write({ src: null, config: null, "Cargo.toml": null });
  expect(found(project, ["check", "--staged"])).toEqual(COPY);
  expect(project.run(["check", "--staged"])).toMatchObject({
    stdout: expect.stringContaining("crate atlas"),
    stderr: "",
  });
});

test.each([
  ["a pipe", "mkfifo precedent.yaml", "not a regular file"],
  ["a link to a device", "ln -s /dev/zero precedent.yaml", "not a regular file"],
  ["huge", "yes '# more' | head -c 300000 > precedent.yaml", "larger than"],
])("settings that are %s are refused", (_, command, reason) => {
  const project = new Project(crate({ stats: median })).commit();
  project.exec(["sh", "-c", command]);
  expect(project.run(BASE)).toMatchObject({ code: 2, stderr: expect.stringContaining(reason) });
});
