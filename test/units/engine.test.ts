import { afterEach, expect, test } from "bun:test";
import { Engine } from "../../src/engine/engine.ts";
import { findProject } from "../../src/project/project.ts";
import { Sessions } from "../../src/session/sessions.ts";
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
  const sessions = new Sessions(new Engine(findProject(project.root)));
  const { workspace } = sessions.engine;
  const groupCount = (name) =>
    workspace.withView(async (view) => (await sessions.check(sessions.get(name), view)).groups.length);
  expect([await groupCount("a"), await groupCount("b")]).toEqual([1, 1]);
  sessions.keepOnly(["a", "b"]);
  expect(workspace.earlier.inUse.size).toBe(1);
  sessions.keepOnly(["b"]);
  expect(workspace.earlier.inUse.size).toBe(0);
  expect(await groupCount("b")).toBe(1);
});
