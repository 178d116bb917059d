// What the watcher watches, and that its list of files is the one that a lone check would have.

import { expect, test } from "bun:test";
import { KeptListing } from "../../src/project/kept-listing.ts";
import { found, succeed } from "../support/answers.ts";
import { eventually } from "../support/processes.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { crate, snippet } from "../support/snippets.ts";

cleanUpProjects();

const median = snippet("median");

test.each(["git", "folder"])(
  "excluded, installed and vendored folders are not entered in a %s project",
  async (kind) => {
    const project = new Project({
      "src/stats.rs": median,
      "old/deep/a.rs": median,
      "node_modules/left/index.js": "",
      "env/pyvenv.cfg": "",
      "env/lib/b.py": "",
    });
    if (kind === "git") project.git("init", "-q");
    const listing = new KeptListing({ root: project.root, kind });
    const { paths } = await listing.list({ exclude: ["old"], languages: ["rust", "typescript", "python"] });
    expect(paths).toEqual(["src/stats.rs"]);
    // The top of a marked folder may be watched, since the mark can go.
    expect([...listing.folders.keys()].filter((folder) => folder !== "env/")).toEqual(["", "src/"]);
  },
);

test("each asker's own git settings decide which files count", async () => {
  const project = new Project(crate({ stats: median })).commit();
  project.write({ "../rules": "charts.rs\n", "../config": `[core]\nexcludesFile = ${project.base}/rules\n` });
  const other = { env: { GIT_CONFIG_GLOBAL: `${project.base}/config` } };
  succeed(project, ["start"], other);
  await eventually("the watcher served", () => /watcher.*\bpid \d+/i.test(succeed(project, ["status"], other)));
  project.write({ "src/charts.rs": median });
  expect(found(project, ["check"], other)).toEqual([]);
  expect(found(project)).toEqual(["charts:median ~ stats:median"]);
});
