// What must hold for any project and any sequence of changes. PRECEDENT_TEST_SEEDS asks for more seeds.

import { describe, expect, test } from "bun:test";
import { join } from "node:path";
import { groupsOf, succeed } from "../support/answers.ts";
import { Codebase, familiesIn } from "../support/codebase.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { Random } from "../support/random.ts";
import { dropCaches } from "../support/state.ts";

cleanUpProjects();

const SEEDS = Array.from({ length: Number(process.env.PRECEDENT_TEST_SEEDS ?? 4) }, (_, index) => index + 1);

function begin(seed, flags) {
  const random = new Random(seed);
  const project = new Project();
  const codebase = new Codebase(project, random);
  succeed(project.commit(), ["start", ...flags]);
  const refactor = () => {
    for (let left = 1 + random.below(15); left > 0; left--) codebase.refactor();
    codebase.save();
    if (random.below(4) === 0) project.commit();
  };
  return { project, codebase, refactor };
}

describe.each(SEEDS)("seed %i", (seed) => {
  test("moves, renames and reformatting are quiet, and a copy planted among them is reported", () => {
    const { project, codebase, refactor } = begin(seed, seed % 2 ? [] : ["--no-watch"]);
    for (let round = 0; round < 4; round++) {
      refactor();
      expect(familiesIn(groupsOf(project))).toEqual([]);
    }
    const copy = codebase.plant();
    for (const change of [() => codebase.save(), refactor]) {
      change();
      expect(familiesIn(groupsOf(project))).toEqual([{ names: codebase.familyOf(copy), fresh: 1 }]);
    }
  });

  test("repairing files that had each lost or gained a mark at the start is quiet", () => {
    const random = new Random(seed);
    const project = new Project();
    const codebase = new Codebase(project, random);
    for (const [path, text] of Object.entries(codebase.written)) {
      const marks = path.includes("part") ? [...text.matchAll(/[(){}[\]"';:]/g)] : [];
      if (marks.length === 0) continue;
      const { index } = random.pick(marks);
      project.write({
        [path]: text.slice(0, index) + random.pick(["", "{", ")", '"', "/*", "`", '"""']) + text.slice(index + 1),
      });
    }
    succeed(project, ["start", "--no-watch"]);
    expect(familiesIn(groupsOf(project.write(codebase.written)))).toEqual([]);
    const copy = codebase.plant();
    codebase.save();
    expect(familiesIn(groupsOf(project))).toEqual([{ names: codebase.familyOf(copy), fresh: 1 }]);
  });

  test("a watcher, no watcher and a cold cache give the same bytes", () => {
    const { project, codebase, refactor } = begin(-seed, []);
    const alone = { env: { PRECEDENT_HOME: join(project.base, "alone") } };
    succeed(project, ["start", "--no-watch"], alone);
    for (const args of [["check"], ["check", "--format", "json"], ["scan", "--format", "json"]]) {
      codebase.plant();
      refactor();
      const watched = project.run(args);
      expect(watched.stdout).toContain("task");
      expect(project.run(args, alone)).toEqual(watched);
      dropCaches(alone.env.PRECEDENT_HOME);
      expect(project.run(args, alone)).toEqual(watched);
    }
  });
});
