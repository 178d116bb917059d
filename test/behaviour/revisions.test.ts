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
});

test("a file outside a sparse checkout has not moved", () => {
  const project = new Project({ ...crate({ stats: median }), "far/alerts.rs": median }).commit();
  project.git("sparse-checkout", "set", "src");
  expect(found(project.write({ "src/charts.rs": median }), BASE)).toEqual(COPY);
});

test("in a partial clone that lacks the base's files, the error gives the command that fetches them", () => {
  const project = new Project(crate({ stats: median, charts: roman }))
    .commit()
    .write({ "src/charts.rs": median })
    .commit();
  project.git("config", "uploadpack.allowFilter", "true");
  const cwd = join(project.base, "job");
  project.git("clone", "-q", "--filter=blob:none", `file://${project.root}`, cwd);
  const { code, stderr } = project.run(["check", "--base", "HEAD~"], { cwd });
  expect(code).toBe(2);
  project.exec(["sh", "-c", /`(git .*)`/.exec(stderr)[1]], { cwd });
  expect(found(project, ["check", "--base", "HEAD~"], { cwd })).toEqual(COPY);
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
