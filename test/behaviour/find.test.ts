// `precedent find`, through the compiled program.

import { expect, test } from "bun:test";
import { succeed } from "../support/answers.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { crate, snippet } from "../support/snippets.ts";

cleanUpProjects();

const FILES = {
  ...crate({
    stats: `/// The middle value of a list.\n${snippet("median")}`,
    grid: [
      "/// A rectangle of map tiles.\npub struct TileRange { pub west: u32, pub east: u32 }",
      "/// How often a download is tried again.\nconst RETRY_LIMIT: u8 = 3;",
      "pub fn width(range: &TileRange) -> u32 { range.east - range.west }",
      "pub fn label_width(label: &str) -> usize { label.chars().count() }",
      "/// Вычисляет площадь участка.\npub fn area(side: f64) -> f64 { side * side }",
    ].join("\n"),
    charts: "",
  }),
  "web/stats.ts":
    "/** The middle value of a list. */\nexport function middleOf(values: number[]): number {\n  return values.toSorted()[values.length >> 1];\n}\n",
};
const resultsOf = (project, ...args) => JSON.parse(project.run(["find", ...args, "--format", "json"]).stdout).results;

test("it gives the signature, the doc and the way from the asking file, in that file's language", () => {
  const project = new Project(FILES).commit();
  const [rust, ...others] = resultsOf(project, "middle value of some numbers", "--from", "src/charts.rs");
  expect(rust).toMatchObject({ path: "src/stats.rs", kind: "function", doc: "The middle value of a list." });
  expect([rust.use, rust.signature.slice(0, 14), others]).toEqual(["crate::stats::median", "pub fn median(", []]);
  const [typescript] = resultsOf(project, "middle", "value", "--from", "web/pages/not-written-yet.ts");
  expect(typescript.use).toMatch(/^import \{ middleOf \} from "..\/stats/);
  expect(resultsOf(project, "median, or middle value of a list")).toHaveLength(2);
});

test.each([
  ["struct for a rectangle of tiles", "grid::TileRange"],
  ["TileRange", "grid::TileRange"],
  ["download retry limit", "grid::RETRY_LIMIT"],
  ["fn width_of(text: &str) -> usize", "grid::label_width"],
  ["fn width_of(tiles: &TileRange) -> u32 {", "grid::width"],
  ["ПЛОЩАДЬ участка", "grid::area"],
])("`%s` finds %s first", (query, name) => expect(resultsOf(new Project(FILES), query)[0].name).toBe(name));

test("it says what stands in the way", () => {
  const { stdout } = new Project(FILES).run(["find", "retry limit", "--from", "src/charts.rs"]);
  expect(stdout).toContain("→ `crate::grid::RETRY_LIMIT`; first make the private `RETRY_LIMIT` `pub(crate)`");
});

test("it exits 1 when nothing fits, and 2 when it is asked wrongly", () => {
  const project = new Project(FILES);
  expect(project.run(["find", "bake", "sourdough"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("Nothing"),
  });
  for (const args of [[" "], ["x", "--from", "../elsewhere.rs"], ["x", "--from", "notes.txt"], ["x", "--limit", "0"]])
    expect(project.run(["find", ...args]).code).toBe(2);
});

test("a watcher gives the same answer, and sees an edit at once", () => {
  const project = new Project(FILES).commit();
  const alone = resultsOf(project, "middle value");
  succeed(project, ["start"]);
  expect(resultsOf(project, "middle value")).toEqual(alone);
  project.write({ "src/charts.rs": "pub fn bake_sourdough() {}\n" });
  expect(resultsOf(project, "bake sourdough")[0].name).toBe("charts::bake_sourdough");
});
