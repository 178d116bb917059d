// A scan prints the same bytes from an empty cache, from the last scan's, and through the watcher.

import { expect, test } from "bun:test";
import { join } from "node:path";
import { succeed } from "../support/answers.ts";
import { Codebase } from "../support/codebase.ts";
import { watchersOf } from "../support/processes.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { Random } from "../support/random.ts";

cleanUpProjects();

const FORMS = [["--format", "json"], [], ["--format", "sarif"], ["--min-score", "0.3"]];

for (const isWatched of [false, true]) {
  test(`after each edit, ${isWatched ? "with" : "without"} a watcher`, () => {
    const project = new Project();
    const codebase = new Codebase(project, new Random(3));
    project.commit();
    if (isWatched) succeed(project, ["start"]);
    succeed(project, ["scan"]);
    for (const [round, form] of FORMS.entries()) {
      codebase.plant();
      codebase.refactor();
      codebase.save();
      const fresh = project.run(["scan", ...form], { env: { PRECEDENT_HOME: join(project.base, `empty${round}`) } });
      expect(fresh.stdout).toContain("task");
      expect(project.run(["scan", ...form])).toEqual(fresh);
    }
    expect(watchersOf(project).length).toBe(Number(isWatched));
  });
}
