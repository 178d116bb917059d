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
const [HOOK, PRE_COMMIT, WORKFLOW, , PIPELINE] = [...MANUAL.matchAll(/^```\w+\n(.*?)^```/gms)].map((match) => match[1]);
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

test("the hook judges what gets committed, whatever is on the disk", () => {
  const shop = withHook().write(COPY);
  shop.git("add", "-A");
  shop.write({ "src/report.rs": "", "src/scratch.rs": snippet("median"), "precedent.yaml": "exclude: [src]\n" });
  expect(shop.exec(["git", "commit", "-m", "Copy"]).stderr).toContain("`report::middle`");
  shop.write({ "src/lib.rs": `${shop.read("src/lib.rs")}// Shop.\n`, "precedent.yaml": "not settings" });
  expect(shop.exec(["git", "commit", "-m", "One file", "src/lib.rs"]).code).toBe(0);
  expect(shop.exec(["git", "commit", "--allow-empty", "-am", "No copy"]).code).toBe(0);
});

test("the entry for pre-commit stops two copies in a first commit", () => {
  const shop = project().write(COPY);
  shop.git("init", "-q");
  shop.git("add", "-A");
  expect(shop.exec(parse(PRE_COMMIT).repos[0].hooks[0].entry.split(" "))).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("`report::middle`"),
  });
});

test.each([
  ["merge", "theirs"],
  ["merge", "--squash", "theirs"],
  ["cherry-pick", "theirs"],
  ["cherry-pick", "--no-commit", "theirs"],
  ["rebase", "main", "theirs"],
])("the hook does not blame %s %s for what it brings, but for a copy that resolves it", (...command) => {
  const shop = withHook();
  const version = (number) => ({ "src/version.rs": `pub const VERSION: u8 = ${number};\n` });
  shop.git("switch", "-qc", "theirs");
  shop.write({ ...COPY, ...version(2) }).git("add", "-A");
  shop.git("commit", "-qm", "Copy", "--no-verify");
  shop.git("switch", "-q", "main");
  shop.write({ ...version(3), "src/covers.rs": snippet("roman") }).commit();
  expect(shop.exec(["git", ...command]).stdout).toContain("CONFLICT");
  shop.write({ "src/version.rs": snippet("roman") });
  const { stderr } = shop.exec(["git", "commit", "-am", "Resolve"]);
  expect(stderr).toContain("1 duplicate introduced");
  expect(stderr).toContain("src/version.rs");
  expect(shop.write(version(4)).exec(["git", "commit", "-am", "Resolve"]).code).toBe(0);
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

  expect(runJob("full").map(({ code }) => code)).toEqual([0, 0, 1]);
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
  expect(runJob("clean").map(({ code }) => code)).toEqual([0, 0, 0]);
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

test.each([
  ["an allow comment", "(echo '// precedent: allow'; cat ../copy.rs) > src/report.rs", "with no reason"],
  ["a setting", "echo 'exclude: [report.rs]' > precedent.yaml", 'is ["report.rs"]'],
  ["an attribute", "echo 'report.rs linguist-generated' > .gitattributes", "not checked: src/report.rs"],
  ["a header", "(echo '// @generated'; cat ../copy.rs) > src/report.rs", "not checked: src/report.rs"],
  ["a mark of vendoring", "echo {} > src/.cargo-checksum.json", "not checked: src/"],
])("in the pipeline, the reviewer sees a copy hidden by %s", (_, hide, trace) => {
  const shop = project().commit();
  shop.write({
    "../review.sh": PIPELINE,
    "../copy.rs": COPY["src/report.rs"],
    "../writer.sh": `cp ../copy.rs src/report.rs; ${hide}`,
    "../reviewer.sh": `printf '%s\\n' "$1" > ../seen; echo APPROVED`,
  });
  shop.exec(["sh", "../review.sh", "Report"], { env: { WRITER: "sh ../writer.sh", REVIEWER: "sh ../reviewer.sh" } });
  expect(shop.read("../seen")).toContain("No duplicates were introduced.");
  expect(shop.read("../seen")).toContain(trace);
});
