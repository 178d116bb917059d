// Runs the recipes in docs/ci.md, as they stand there.

import { expect, test } from "bun:test";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { cleanUpProjects, PROGRAM, Project } from "../support/project.ts";
import { crate, snippet } from "../support/snippets.ts";
import { schemaErrors } from "./sarif-schema.ts";

cleanUpProjects();

const MANUAL = readFileSync(join(import.meta.dir, "../../docs/ci.md"), "utf8");
const [HOOK, , WORKFLOW, PIPELINE] = [...MANUAL.matchAll(/^```\w+\n(.*?)^```/gms)].map((match) => match[1]);
const COPY = { "src/report.rs": snippet("median", { median: "middle" }) };

function project() {
  const shop = new Project(crate({ stats: snippet("median"), report: "" }));
  const bin = join(shop.base, "bin");
  mkdirSync(bin);
  symlinkSync(PROGRAM, join(bin, "precedent"));
  shop.env.PATH = `${bin}:${shop.env.PATH}`;
  return shop;
}

function withHook() {
  const shop = project();
  shop.git("init", "-q");
  mkdirSync(join(shop.root, ".git/hooks"), { recursive: true });
  writeFileSync(join(shop.root, ".git/hooks/pre-commit"), HOOK, { mode: 0o755 });
  return shop.commit("First");
}

test("the hook stops a copy, and lets an allowed one through", () => {
  const shop = withHook().write(COPY);
  const refused = shop.exec(["git", "commit", "-am", "Copy"]);
  expect(refused.code).toBe(1);
  expect(refused.stderr).toContain("`report::middle`");
  shop.write({ "src/report.rs": `// precedent: allow it will diverge\n${COPY["src/report.rs"]}` });
  expect(shop.exec(["git", "commit", "-am", "Copy"]).code).toBe(0);
});

test("the hook works in a linked work tree, where git sets GIT_DIR", () => {
  const shop = withHook();
  const cwd = join(shop.base, "linked");
  shop.git("worktree", "add", "-q", cwd);
  writeFileSync(join(cwd, "src/report.rs"), COPY["src/report.rs"]);
  expect(shop.exec(["git", "commit", "-m", "Copy", "src/report.rs"], { cwd }).stderr).toContain("`report::middle`");
});

test("the hook does not blame a merge for what it brings in", () => {
  const shop = withHook();
  shop.git("switch", "-qc", "theirs");
  shop.write(COPY).git("commit", "-qam", "Copy", "--no-verify");
  shop.git("switch", "-q", "main");
  shop.git("merge", "--no-ff", "--no-commit", "theirs");
  expect(shop.exec(["git", "commit", "-m", "Merge"]).code).toBe(0);
});

test("the pull-request job annotates and fails on a copy, and explains a shallow clone", () => {
  const shop = project().commit();
  shop.git("switch", "-qc", "feature");
  shop.write(COPY).commit();
  const lines = parse(WORKFLOW).jobs.precedent.steps.flatMap((step) => step.run ?? []);
  const runJob = (name, ...flags) => {
    const cwd = join(shop.base, name);
    shop.git("clone", "-q", ...flags, `file://${shop.root}`, cwd);
    return lines.map((line) => shop.exec(["bash", "-ec", line], { cwd, env: { GITHUB_BASE_REF: "main" } }));
  };

  expect(runJob("full").map(({ code }) => code)).toEqual([0, 1]);
  const log = JSON.parse(shop.read("../full/precedent.sarif"));
  expect(schemaErrors(log)).toEqual([]);
  expect(log.runs[0].results).toMatchObject([
    { locations: [{ physicalLocation: { artifactLocation: { uri: "src/report.rs" } } }] },
  ]);

  for (const [written] of [runJob("one", "--depth=1"), runJob("tips", "--depth=1", "--no-single-branch")]) {
    expect(written.code).not.toBe(0);
    expect(written.stderr).toContain("shallow");
  }

  // An empty log is what closes the alerts of an earlier push.
  shop.write({ "src/report.rs": "" }).commit();
  expect(runJob("clean").map(({ code }) => code)).toEqual([0, 0]);
  expect(JSON.parse(shop.read("../clean/precedent.sarif")).runs[0].results).toEqual([]);
});

test("in the pipeline, the reviewer sees the writer's committed copy, and approves once it is gone", () => {
  const shop = project().commit();
  shop.write({
    "../review.sh": PIPELINE,
    "../copy.rs": COPY["src/report.rs"],
    "../writer.sh": `case "$1" in
      *report::middle*) echo "pub use crate::stats::median;" > src/report.rs ;;
      *) cp ../copy.rs src/report.rs; git commit -qam Copy ;;
    esac`,
    "../reviewer.sh": `printf '%s\\n' "$1" | grep report::middle || echo APPROVED`,
  });
  const env = { WRITER: "sh ../writer.sh", REVIEWER: "sh ../reviewer.sh" };
  expect(shop.exec(["sh", "../review.sh", "Report the median"], { env })).toMatchObject({
    code: 0,
    stdout: "Approved in round 2.\n",
  });
});
