// Mixes the session's copies with others', each brought by another git operation. Exactly the session's are reported.
// SEEDS=40 runs more orders, and GIT_DEFAULT_REF_FORMAT=reftable the other kind of repository, with git 2.45 or later.

import { expect, test } from "bun:test";
import { groupsOf, succeed } from "../support/answers.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { Random } from "../support/random.ts";
import { crate, snippet } from "../support/snippets.ts";
import { OTHERS, OWN, shell } from "./operations.ts";

cleanUpProjects();

/** Few, so that any excuse that one operation leaves over would hide a copy that another plants. */
const ORIGINALS = ["median", "roman"];
const OPERATIONS = [OWN, OTHERS].flatMap((table) =>
  Object.entries(table).map(([title, operation]) => ({ ...operation, title, isOwn: table === OWN })),
);
const SESSIONS_PER_SEED = 4;

/** Every operation once, dealt out to a few sessions. */
function sessionsOf(seed) {
  const random = new Random(seed);
  const left = [...OPERATIONS];
  const sessions = Array.from({ length: SESSIONS_PER_SEED }, () => []);
  for (let at = 0; left.length > 0; at++) {
    const [operation] = left.splice(random.below(left.length), 1);
    const copy = { name: `copy${at}`, path: `src/copy${at}.rs`, text: snippet(random.pick(ORIGINALS)) };
    sessions[at % SESSIONS_PER_SEED].push({ ...operation, copy });
  }
  return sessions;
}

for (let seed = 1; seed <= Number(process.env.SEEDS ?? 1); seed++) {
  for (const [index, steps] of sessionsOf(seed).entries()) {
    test(`seed ${seed}, session ${index + 1}`, () => {
      const project = new Project(crate(Object.fromEntries(ORIGINALS.map((name) => [name, snippet(name)]))));
      project.env.GIT_DEFAULT_REF_FORMAT = process.env.GIT_DEFAULT_REF_FORMAT ?? "files";
      project.commit();
      const share = "git clone -q --bare . ../origin; git clone -q ../origin ../clone; git remote add origin ../origin";
      shell(project, steps[0].copy, `${share}; git fetch -q; git branch -qu origin/main; mkdir -p .git/info`);
      for (const { before, copy } of steps) if (before) shell(project, copy, before);
      succeed(project, index % 2 === 0 ? ["start"] : ["start", "--no-watch"]);
      for (const [at, { run, copy }] of steps.entries()) {
        if (typeof run === "function") run(project, copy);
        else shell(project, copy, run);
        const done = steps.slice(0, at + 1);
        const reported = groupsOf(project).flatMap(({ places }) => places.filter((place) => place.new));
        const titleOf = ({ path }) => steps.find((step) => step.copy.path === path)?.title ?? path;
        const own = done.filter(({ isOwn }) => isOwn).map(({ title }) => title);
        expect(reported.map(titleOf).sort(), done.map(({ title }) => title).join(" → ")).toEqual(own.sort());
        shell(project, copy, 'if [ -e "$NAME.txt" ]; then resolve; fi; save');
      }
    });
  }
}
