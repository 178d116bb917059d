// `scan` and `show` through the compiled program.

import { expect, test } from "bun:test";
import { join } from "node:path";
import { watchersOf } from "../support/processes.ts";
import { cleanUpProjects, PROGRAM, Project } from "../support/project.ts";
import { crate, edited, snippet } from "../support/snippets.ts";
import { schemaErrors } from "./sarif-schema.ts";

cleanUpProjects();

const RENAMED = snippet("median", { median: "middle", ordered: "sorted" });

/** One duplicate in production code, and one between it and the tests. */
function project() {
  const files = crate({ stats: snippet("median"), report: RENAMED, wire: snippet("checksum") });
  return new Project({ ...files, "tests/wire.rs": snippet("checksum") }).commit();
}

function groupsOf(shop, args, options) {
  return JSON.parse(shop.run([...args, "--format", "json"], options).stdout).groups;
}

function pathsOf(groups) {
  return groups.flatMap(({ places }) => places.map(({ path }) => path)).sort();
}

async function onTerminal(shop, command, { cols = 200, env = {} } = {}) {
  const chunks = [];
  const closed = Promise.withResolvers();
  const terminal = { cols, data: (_, chunk) => chunks.push(Buffer.from(chunk)), exit: closed.resolve };
  const child = Bun.spawn(command, {
    cwd: shop.root,
    env: { ...shop.env, TERM: "xterm", ...env },
    terminal,
  });
  await Promise.all([child.exited, closed.promise]);
  child.terminal.close();
  return Buffer.concat(chunks).toString();
}

test("in a pipe, scan prints plain text and nothing on stderr", () => {
  const { code, stdout, stderr } = project().run(["scan"]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toContain("2 groups of duplicates in 5 files");
  expect(stdout).toContain("Merging would save about 26 lines.");
  expect(stdout).not.toContain("\x1b");
});

test("a terminal gets colour unless NO_COLOR is set, and its width is used", async () => {
  const shop = project();
  expect(await onTerminal(shop, [PROGRAM, "scan"])).toContain("\x1b[36m");
  expect(await onTerminal(shop, [PROGRAM, "scan"], { env: { NO_COLOR: "1" } })).not.toContain("\x1b[36m");
  const [{ id }] = groupsOf(shop, ["scan"]);
  expect(await onTerminal(shop, [PROGRAM, "show", id])).toContain("│");
  expect(await onTerminal(shop, [PROGRAM, "show", id], { cols: 80 })).not.toContain("│");
  expect(await onTerminal(shop, [PROGRAM, "scan", "--format", "html"])).toContain("> report.html");
});

test("slow work shows progress on a terminal and wipes it, and shows none in a pipe", async () => {
  const shop = new Project();
  const script = `import { withProgress } from ${JSON.stringify(join(import.meta.dir, "../../src/cli/terminal.ts"))};
    await withProgress("Scanning", async (update) => { await Bun.sleep(300); update(1, 4); });`;
  const command = [process.execPath, "-e", script];
  expect(await onTerminal(shop, command)).toBe("\r\x1b[KScanning 25% (1/4)\r\x1b[K");
  expect(shop.exec(command)).toEqual({ code: 0, stdout: "", stderr: "" });
});

test("paths count from the current folder, and may name another project", () => {
  const shop = project();
  const stats = ["src/report.rs", "src/stats.rs"];
  expect(pathsOf(groupsOf(shop, ["scan", "stats.rs"], { cwd: join(shop.root, "src") }))).toEqual(stats);
  expect(pathsOf(groupsOf(shop, ["scan", "./tests/"]))).toEqual(["src/wire.rs", "tests/wire.rs"]);
  expect(pathsOf(groupsOf(shop, ["scan", "--production"]))).toEqual(stats);

  const hint = shop.run(["scan", shop.root], { cwd: shop.home }).stdout.match(/precedent (show .*)/)[1];
  expect(shop.run(hint.split(" "), { cwd: shop.home }).code).toBe(0);
  expect(shop.run(["scan", "scr"])).toMatchObject({ code: 2, stderr: expect.stringContaining("scr does not exist") });
  expect(shop.run(["scan", "src", shop.home]).stderr).toContain("different projects");
});

test("the program carries all that the page and SARIF need", () => {
  const shop = project();
  const page = shop.run(["scan", "--format", "html"]).stdout;
  expect(page).toContain("sorted.sort_by(f64::total_cmp);");
  expect(page).toMatch(/<script type="module">.*getElementById/s);
  const log = JSON.parse(shop.run(["scan", "--format", "sarif"]).stdout);
  expect(schemaErrors(log)).toEqual([]);
  expect(log.runs[0].results).toHaveLength(2);
});

test("show takes a prefix of an id from a scan, a named session or a base", () => {
  const shop = project();
  const old = groupsOf(shop, ["scan", "src/stats.rs"])[0].id;
  expect(shop.run(["show", old.slice(0, 5).toUpperCase()]).stdout).toMatch(
    /sorted\.len\(\).*│.*ordered\.len|ordered\.len\(\).*│.*sorted\.len/,
  );

  shop.run(["start", "--session", "agent", "--no-watch"]);
  shop.write({ "src/lib.rs": shop.read("src/lib.rs") + snippet("checksum", { checksum: "digest" }) });
  const [{ id }] = groupsOf(shop, ["check", "--session", "agent"]);
  expect(shop.run(["show", id]).stdout).toContain("digest (new)");
  shop.run(["end", "--session", "agent"]);
  expect(shop.run(["show", id, "--base", "HEAD"]).stdout).toContain("digest (new)");
});

test("show prints a group as JSON and as a prompt, and finds one that is only staged", () => {
  const shop = project();
  const [scanned] = groupsOf(shop, ["scan", "--limit", "1"]);
  expect(groupsOf(shop, ["show", scanned.id])).toEqual([scanned]);
  expect(shop.run(["show", scanned.id, "--format", "prompt"]).stdout).toContain("sorted.sort_by(f64::total_cmp);");

  shop.write({ "src/extra.rs": snippet("roman") + snippet("roman", { roman: "numeral" }) }).git("add", ".");
  shop.write({ "src/extra.rs": null });
  const [{ id }] = groupsOf(shop, ["check", "--staged"]);
  expect(shop.run(["show", id, "--staged"]).stdout).toContain("numeral (new)");
});

test("show describes a third copy by itself, though the scan before it did not", () => {
  const changed = edited(RENAMED, "    let centre", "    sorted.dedup();\n    let centre");
  const shop = new Project(crate({ a: snippet("median"), b: snippet("median"), c: changed }));
  const [{ id }] = groupsOf(shop, ["scan"]);
  const [shown] = groupsOf(shop, ["show", id]);
  expect([shown.type, shown.places[2].comparison.type].sort()).toEqual([1, 3]);
  expect(shop.run(["show", id]).stdout.match(/^Match +\w+/gm)).toHaveLength(2);
});

test("among many sessions, show finds a group in the one that was told of it", () => {
  const shop = project();
  shop.run(["start", "--session", "told", "--no-watch"]);
  shop.write({ "src/lib.rs": shop.read("src/lib.rs") + snippet("roman") + snippet("roman", { roman: "numeral" }) });
  expect(shop.run(["hook", "omp", "stop", "--session", "told"]).stdout).toContain("numeral");
  const [{ id }] = groupsOf(shop, ["check", "--session", "told"]);
  for (const session of ["a", "b", "c", "d"]) shop.run(["start", "--session", session, "--no-watch"]);
  expect(shop.run(["show", id]).stdout).toContain("numeral (new)");
});

test("a score below the setting searches further, and the hint still leads to the group", () => {
  const changed = edited(RENAMED, "    let centre", "    sorted.dedup();\n    sorted.reverse();\n    let centre");
  const shop = new Project({
    ...crate({ stats: snippet("median"), report: changed }),
    "precedent.yaml": "min_score: 1",
  });
  expect(groupsOf(shop, ["scan"])).toEqual([]);
  const hint = shop.run(["scan", "--min-score", ".5"]).stdout.match(/precedent (show .*)/)[1];
  expect(shop.run(hint.split(" ")).stdout).toContain("sorted.dedup();");
  for (const wrong of [
    ["--min-score", "1.5"],
    ["--min-score", "high"],
    ["--limit", "0"],
    ["--sort", "size"],
  ])
    expect(shop.run(["scan", ...wrong])).toMatchObject({ code: 2, stderr: expect.stringContaining(wrong[0]) });
});

test("SARIF points at a line that the diff adds, for a stub that was filled in and for code that replaced other code", () => {
  const stub = `${RENAMED.slice(0, RENAMED.indexOf("{") + 1)}\n    todo!()\n}\n`;
  const others = { stats: snippet("median"), wire: snippet("checksum") };
  const shop = new Project(crate({ ...others, report: stub, upload: snippet("roman") })).commit();
  shop.write({ "src/report.rs": RENAMED, "src/upload.rs": snippet("checksum", { checksum: "digest" }) });
  const log = JSON.parse(shop.run(["check", "--base", "HEAD", "--format", "sarif"]).stdout);
  expect(schemaErrors(log)).toEqual([]);
  expect(log.runs[0].results).toHaveLength(2);
  for (const { locations, message } of log.runs[0].results) {
    expect(message.text).toEndWith(" --base HEAD`.");
    const { artifactLocation, region } = locations[0].physicalLocation;
    const blame = shop.git("blame", "-s", `-L${region.startLine},${region.endLine}`, artifactLocation.uri);
    expect(blame.split("\n").filter((line) => !line.startsWith("00000000"))).toEqual([]);
  }
});

test("SARIF passes over the signature of a stub that had nothing in common with its new body", () => {
  const body = `
    names = sorted(name.strip().lower() for name in text.split(","))
    unknown = [name for name in names if name not in COLOURS]
    if unknown:
        raise ValueError(f"no such colour: {unknown[0]}")
    return {name: COLOURS[name] for name in names}
`;
  const shop = new Project({ "a.py": `def palette(text):${body}`, "b.py": "def colours(text):\n    pass\n" }).commit();
  shop.write({ "b.py": `def colours(text):${body}` });
  const regionOfCopy = () => {
    const { runs } = JSON.parse(shop.run(["check", "--base", "HEAD", "--format", "sarif"]).stdout);
    return runs[0].results[0].locations[0].physicalLocation.region;
  };
  expect(regionOfCopy()).toEqual({ startLine: 2, endLine: 2 });
  shop.write({ "a.py": `def palette(text):${body}def colours(text):\n    pass\n`, "b.py": null }).commit();
  shop.write({ "a.py": `def palette(text):${body}def colours(text):${body}` });
  expect(regionOfCopy()).toEqual({ startLine: 8, endLine: 8 });
});

test("show names what is wrong with its arguments", () => {
  const shop = project();
  for (const [args, cause] of [
    [["zz"], "no group has the id zz"],
    [[""], "the id is empty"],
    [["a", "--session", "never"], "never"],
    [["a", "--session", "s", "--base", "HEAD"], "not both"],
  ]) {
    expect(shop.run(["show", ...args])).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(cause) });
  }
});

test.each([
  ["tests", 1],
  ["tests/", 1],
  ["/tests", 1],
  ["./tests", 1],
  ['"w*.rs"', 1],
  ["src/stats.rs", 1],
  ["/stats.rs", 2],
  ['"*/re*"', 1],
  ["test", 2],
])("with `exclude: [%s]`, %d groups are left", (pattern, count) => {
  const shop = project().write({ "precedent.yaml": `\uFEFFexclude: [${pattern}]\r\n` });
  expect(groupsOf(shop, ["scan"])).toHaveLength(count);
});

test("a wrong setting stops the scan with one line", () => {
  expect(project().write({ "precedent.yaml": "# Ours\n\nexlude: []\n" }).run(["scan"])).toEqual({
    code: 2,
    stdout: "",
    stderr: "precedent: precedent.yaml:3: unknown key `exlude`; did you mean `exclude`?\n",
  });
});

test("show prints the same through a watcher, for a group of a check, of a scan, and for none", () => {
  const project = new Project(crate({ a: snippet("median"), b: snippet("median"), c: snippet("roman") })).commit();
  project.run(["start", "--no-watch"]);
  project.write({ "src/d.rs": snippet("roman") });
  const ids = [...groupsOf(project, ["scan"]).map(({ id }) => id), "zz"];
  const shown = () =>
    ids.flatMap((id) => ["text", "prompt"].map((format) => project.run(["show", id, "--format", format])));
  const alone = shown();
  expect(alone.map(({ code }) => code)).toEqual([0, 0, 0, 0, 2, 2]);
  project.run(["hook", "omp", "start"]);
  expect(watchersOf(project)).toHaveLength(1);
  expect(shown()).toEqual(alone);
});
