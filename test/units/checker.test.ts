import { afterEach, expect, test } from "bun:test";
import { findProject } from "../../src/files/project.ts";
import { Checker } from "../../src/session/checker.ts";
import { Workspace } from "../../src/session/workspace.ts";
import { succeed } from "../support/answers.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { crate, snippet } from "../support/snippets.ts";

cleanUpProjects();

const home = process.env.PRECEDENT_HOME;
afterEach(() => {
  if (home === undefined) delete process.env.PRECEDENT_HOME;
  else process.env.PRECEDENT_HOME = home;
});

test("earlier versions of files are let go with a session, and the other sessions still get their answers", async () => {
  const project = new Project(crate({ stats: snippet("median"), charts: snippet("roman") }));
  for (const name of ["a", "b"]) succeed(project, ["start", "--no-watch", "--session", name]);
  project.write({ "src/charts.rs": snippet("median") });
  process.env.PRECEDENT_HOME = project.env.PRECEDENT_HOME;
  const workspace = new Workspace(findProject(project.root));
  const checker = new Checker(workspace);
  const groupCount = (name) =>
    workspace.withView(async (view) => (await checker.sinceStart(checker.session(name), view)).groups.length);
  expect([await groupCount("a"), await groupCount("b")]).toEqual([1, 1]);
  checker.keepOnly(["a", "b"]);
  expect(workspace.earlier.size).toBe(1);
  checker.keepOnly(["b"]);
  expect(workspace.earlier.size).toBe(0);
  expect(await groupCount("b")).toBe(1);
});
