// Runs a table of sessions. Each is the files before, then changes, each followed by all that `check` then finds.

import { expect, test } from "bun:test";
import { appendFileSync, existsSync, mkdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { groupsOf, succeed, summary } from "./answers.ts";
import { Project } from "./project.ts";
import { crate, edited, snippet } from "./snippets.ts";

export const QUIET = [];

/**
 * A scenario has `modules` (of one library) or `files`, an optional `prepare(project)` that runs between the first
 * commit and the start, `git: false` to do without one, and `steps`: pairs of a change and the expected summary.
 * A change is a map of modules to their new text, or a function of the project. A third entry is matched
 * against the first group. PRECEDENT_TEST_WATCH=1 or 0 overrides `watch` for every table.
 */
export function scenarios(table, { watch = false } = {}) {
  const isWatched = (process.env.PRECEDENT_TEST_WATCH ?? String(Number(watch))) === "1";
  for (const [name, { modules = {}, files = crate(modules), git = true, prepare, steps }] of Object.entries(table)) {
    test(name, () => {
      const project = new Project({ ...files, "src/witness.rs": snippet("card_is_valid") });
      if (git) project.commit();
      prepare?.(project);
      succeed(project, isWatched ? ["start"] : ["start", "--no-watch"]);
      for (const [index, [change, expected, details]] of steps.entries()) {
        if (typeof change === "function") change(project);
        else setModules(project, change);
        const groups = groupsOf(project);
        expect(summary(groups), `step ${index + 1}`).toEqual(expected.toSorted());
        if (details) expect(groups[0], `step ${index + 1}`).toMatchObject(details);
      }
      if (steps.at(-1)[1].length > 0) return;
      // Silence proves little unless the program could still have spoken.
      project.write({ "src/echo.rs": snippet("card_is_valid") });
      expect(summary(groupsOf(project))).toEqual(["echo:card_is_valid ~ witness:card_is_valid"]);
    });
  }
}

/** Writes src/NAME.rs for each entry, and keeps the declarations in src/lib.rs in step. A null text removes it. */
export function setModules(project, modules) {
  for (const [name, text] of Object.entries(modules)) {
    const declaration = `pub mod ${name};\n`;
    const isNew = !existsSync(join(project.root, `src/${name}.rs`));
    if (text === null) replaceIn(project, "src/lib.rs", declaration, "");
    else if (isNew) appendFileSync(join(project.root, "src/lib.rs"), declaration);
    project.write({ [`src/${name}.rs`]: text });
  }
  return project;
}

export function replaceIn(project, path, old, replacement) {
  return project.write({ [path]: edited(project.read(path), old, replacement) });
}

export function move(project, from, to) {
  mkdirSync(dirname(join(project.root, to)), { recursive: true });
  renameSync(join(project.root, from), join(project.root, to));
  return project;
}
