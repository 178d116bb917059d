// No file below the size limit takes 500 MB, or hides a plain copy in another file.
// PRECEDENT_TEST_HUGE=all tries every shape at full size, which takes minutes.

import { expect, test } from "bun:test";
import { LIMITS } from "../../config/limits.ts";
import { succeed } from "../support/answers.ts";
import { HUGE_SHAPES, hugeFile } from "../support/huge-files.ts";
import { cleanUpProjects, PROGRAM, Project } from "../support/project.ts";
import { crate, snippet } from "../support/snippets.ts";

cleanUpProjects();

const MOST_BYTES = 500 * 1024 * 1024;
const AT_FULL_SIZE = process.env.PRECEDENT_TEST_HUGE === "all" ? HUGE_SHAPES : ["match", "builder chain", "json"];
const median = snippet("median");

// A child's peak starts at its parent's, so a fresh process stands between the program and this one.
const MEASURE = `const { stdout, resourceUsage } = Bun.spawnSync(JSON.parse(process.env.COMMAND));
const places = JSON.parse(stdout.toString()).groups.map((group) => group.places.map(({ path }) => path).sort().join());
console.log(JSON.stringify({ peak: resourceUsage.maxRSS, isTold: places.includes("src/charts.rs,src/stats.rs") }));`;

function expectBounded(project, command) {
  const env = { COMMAND: JSON.stringify([PROGRAM, command, "--format", "json"]) };
  const { stdout, stderr } = project.exec([process.execPath, "-e", MEASURE], { env });
  expect(stderr).toBe("");
  const { peak, isTold } = JSON.parse(stdout);
  expect(isTold).toBe(true);
  // The lower bound shows that the figure is in bytes.
  expect(peak).toBeGreaterThan(MOST_BYTES / 50);
  expect(peak).toBeLessThan(MOST_BYTES);
}

test.each(AT_FULL_SIZE)("a %s of 4 MB: new, edited, copied and scanned", (shape) => {
  const [first, second] = [false, true].map((isEdited) => hugeFile(shape, LIMITS.fileBytes, isEdited));
  const project = new Project(crate({ stats: median, charts: "", big: "", twin: "" }));
  succeed(project, ["start", "--no-watch"]);
  expectBounded(project.write({ "src/big.rs": first, "src/charts.rs": median }), "check");
  succeed(project.write({ "src/charts.rs": "" }), ["end"]);
  succeed(project, ["start", "--no-watch"]);
  expectBounded(project.write({ "src/big.rs": second, "src/charts.rs": median }), "check");
  expectBounded(project.write({ "src/big.rs": first, "src/twin.rs": second }), "check");
  expectBounded(project, "scan");
});

test("a smaller file of every shape, all at once", () => {
  const project = new Project(crate({ stats: median }));
  succeed(project, ["start", "--no-watch"]);
  const files = HUGE_SHAPES.map((shape, index) => [`src/big_${index}.rs`, hugeFile(shape, 30_000)]);
  expectBounded(project.write({ ...Object.fromEntries(files), "src/charts.rs": median }), "check");
});
