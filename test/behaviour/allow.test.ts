// What a `precedent: allow` comment keeps, and the trace that it leaves for a reviewer.

import { describe, expect, test } from "bun:test";
import { found, succeed } from "../support/answers.ts";
import { pairsIn, scanned } from "../support/detector.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { setModules } from "../support/scenario.ts";
import { crate, snippet } from "../support/snippets.ts";

cleanUpProjects();

const [median, roman] = [snippet("median"), snippet("roman")];
const ALLOW = "// precedent: allow frozen";
const BOTH = ["~ inner:roman, stats:roman", "~ old:median, stats:median"];

describe("a comment keeps a whole module", () => {
  test.each([
    ["no comment", "mod old;", "", BOTH],
    ["above the declaration", `${ALLOW}\n#[rustfmt::skip]\npub mod old;`, "", []],
    ["above another declaration", `${ALLOW}\nmod other;\nmod old;`, "", BOTH],
    ["at the top, before a blank line", "mod old;", `${ALLOW}\n// until the next release\n\n`, []],
    ["the same with a BOM and CRLF", "mod old;", `\uFEFF${ALLOW}\r\n\r\n`, []],
    ["below a licence and an attribute", "mod old;", `// MIT\n\n#![allow(unused)]\n${ALLOW}\n\n`, []],
    ["as an inner comment", "mod old;", "//! precedent: allow frozen\n", []],
    ["at the top, on the first item", "mod old;", `${ALLOW}\n`, [BOTH[0]]],
    ["below an import, before a blank line", "mod old;", `use std::fs;\n${ALLOW}\n\n`, [BOTH[0]]],
  ])("%s", async (_, declaration, head, expected) => {
    const groups = await scanned({
      "src/lib.rs": `mod stats;\n${declaration}\n`,
      "src/stats.rs": median + roman,
      "src/old.rs": `${head}${median}mod inner;\n`,
      "src/old/inner.rs": roman,
    });
    expect(pairsIn(groups)).toEqual(expected);
  });

  test("an inner comment ends with its inline module", async () => {
    const lib = `mod stats;\nmod old {\n//! precedent: allow frozen\n${median}}\n${roman}`;
    expect(pairsIn(await scanned({ "src/lib.rs": lib, "src/stats.rs": median + roman }))).toEqual([
      "~ lib:roman, stats:roman",
    ]);
  });
});

describe("a hidden copy leaves a trace", () => {
  const BASE = ["check", "--base", "HEAD"];
  const body = median.slice(median.indexOf("{\n") + 2, median.lastIndexOf("}"));
  const holder = (comment) =>
    `pub fn report(readings: &[f64], out: &mut Report) -> Option<f64> {\n    out.open_section("delays", Heading::Large);\n    out.add_caption(&format!("{} trains", readings.len()));\n    for line in out.pending_lines().drain(..) { out.flush_line(line, Margin::Wide, "continued"); }\n    out.footer.stamp(Clock::local().weekday(), "checked by the duty manager");\n    ${comment}\n${body}}\n`;
  const traces = (project) =>
    JSON.parse(succeed(project, [...BASE, "--format", "json"])).allowed.map(
      ({ name, original, comment, reason }) => `${name} ~ ${original.name} ${comment.path}:${comment.line} ${reason}`,
    );

  test.each([
    ["on the copy", {}, { charts: `${ALLOW}\n${median}` }, ["charts::median ~ stats::median src/charts.rs:1 frozen"]],
    ["bare", {}, { charts: `// precedent: allow\n${median}` }, ["charts::median ~ stats::median src/charts.rs:1 "]],
    ["on a block", {}, { charts: holder(ALLOW) }, ["charts::report ~ stats::median src/charts.rs:6 frozen"]],
    [
      "put on the original",
      {},
      { stats: `${ALLOW}\n${median}`, charts: median },
      ["charts::median ~ stats::median src/stats.rs:1 frozen"],
    ],
    [
      "on the original from before",
      { stats: `${ALLOW}\n${median}` },
      { charts: median },
      ["charts::median ~ stats::median src/stats.rs:1 frozen"],
    ],
    ["on one of two new", {}, { a: roman, b: `${ALLOW}\n${roman}` }, ["b::roman ~ a::roman src/b.rs:1 frozen"]],
    ["on new code that is no copy", {}, { charts: `${ALLOW}\n${roman}` }, []],
    ["on an old copy", { charts: median }, { charts: `${ALLOW}\n${median}${roman}` }, []],
  ])("%s", (_, before, change, expected) => {
    const project = setModules(new Project(crate({ stats: median, ...before })).commit(), change);
    expect(succeed(project, BASE)).toBe("");
    expect(traces(project)).toEqual(expected);
  });

  test("--allowed lists a module's copies, with the reason as quoted text, and exits 0", () => {
    const project = new Project(crate({ stats: median + roman })).commit();
    expect(succeed(project, [...BASE, "--allowed"])).toBe("");
    project.write({
      "src/lib.rs": 'pub mod stats;\n// precedent: allow é "v1"\x1b[2J\r\npub mod old;\npub mod clocks;\n',
      "src/old.rs": median,
      "src/clocks.rs": roman,
    });
    expect(found(project, BASE)).toEqual(["clocks:roman ~ stats:roman"]);
    expect(succeed(project, [...BASE, "--allowed"]).split("\n")).toEqual([
      "precedent: 1 allowed duplicate introduced since HEAD",
      "1. src/old.rs:1-13 `old::median`",
      "   ≈ src/stats.rs:1-13 `stats::median`",
      String.raw`   allowed at src/lib.rs:2: "é \"v1\"\u001b[2J"`,
      "",
    ]);
    expect(JSON.parse(succeed(project, [...BASE, "--allowed", "--format", "json"]))).toEqual({
      version: 1,
      allowed: [expect.objectContaining({ path: "src/old.rs", start_line: 1, end_line: 13, reason: 'é "v1"\x1b[2J' })],
    });
  });
});

test("status names each comment that covers nothing", () => {
  const lines = [
    "use std::fs;",
    ALLOW,
    "use std::io;",
    ALLOW,
    "mod old;",
    `const A: u8 = 1; ${ALLOW}`,
    "struct Point {",
    ALLOW,
    "x: u8 }",
    "fn run() {",
    ALLOW,
    "start();",
    ALLOW,
    "}",
    `/${ALLOW}`,
    "fn stop() {}",
    ALLOW,
  ];
  const status = succeed(new Project(crate({ notes: lines.join("\n") })), ["status"]);
  expect(status).toContain("8 `precedent: allow` comments");
  const named = Array.from(status.matchAll(/src\/notes\.rs:(\d+) covers nothing/g), ([, line]) => Number(line));
  expect(named).toEqual([2, 6, 8, 13, 15, 17]);
});
