// Calibrating on a set of pointers into crates, with a script in Cargo's place; and the set that ships.

import { expect, setDefaultTimeout, test } from "bun:test";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { shippedSet } from "../../src/labels/labelled-set.ts";
import { toLines } from "../../src/labels/records.ts";
import { digestOf } from "../../src/labels/sample.ts";
import { cachedCount, dislikedLine, installModel } from "../filter/support.ts";
import { succeed } from "../support/answers.ts";
import { cleanUpProjects, Project } from "../support/project.ts";

cleanUpProjects();
setDefaultTimeout(120_000);

const CRATES = ["alpha@1.0.0", "beta@0.2.0-rc.1", "gamma@3.0.0", "delta@4.0.0"];
const CARGO = `#!/bin/sh
for crate; do :; done
echo "$1 $crate" >> "$HOME/../project/cargo.log"
folder=$(echo "$crate" | tr @ -)
[ -d "$HOME/../project/registry/$folder" ] || { echo "error: could not find $crate" >&2; exit 101; }
mkdir -p "$CARGO_HOME/registry/src/index"
cp -R "$HOME/../project/registry/$folder" "$CARGO_HOME/registry/src/index/"
`;

/** 100 shown groups, of which every fifth is noise, and one hidden group. One crate has CRLF line ends. */
function withSet() {
  const lines = Array.from({ length: 101 }, (_, n) => dislikedLine(n % 5 === 4 ? 200 + n : n));
  const pointers = lines.map((line, n) => {
    const place = { path: "src/lib.rs", start_line: n + 1, end_line: n + 1, hash: digestOf(line) };
    const facts = { score: 0.6, shown: n < 100, reasons: [], weight: 1 };
    return { id: `p${n}`, group: `g${n}`, crate: CRATES[n % 4], places: [place, place], ...facts };
  });
  const labels = pointers.map(({ id, group }, n) => ({
    pair: id,
    group,
    run: "a",
    label: n % 5 === 4 ? "boilerplate" : "actionable",
  }));
  const project = new Project({
    "bin/cargo": CARGO,
    "set/pointers.jsonl": toLines(pointers),
    "set/labels.jsonl": toLines(labels),
  });
  for (const [n, crate] of CRATES.entries()) {
    const folder = `registry/${crate.replace("@", "-")}`;
    project.write({ [`${folder}/.cargo-ok`]: "", [`${folder}/src/lib.rs`]: lines.join(n === 0 ? "\r\n" : "\n") });
  }
  chmodSync(join(project.root, "bin/cargo"), 0o755);
  project.env.PATH = `${join(project.root, "bin")}:${project.env.PATH}`;
  installModel(project);
  return { project, calibrate: (...args) => project.run(["calibrate", "--set", "set", "--format", "json", ...args]) };
}

test("--fetch gets each crate once, and a larger share scores only what is new", () => {
  const { project, calibrate } = withSet();
  const before = cachedCount(project);
  expect(calibrate()).toMatchObject({ code: 2, stderr: expect.stringContaining("pass --fetch") });
  expect(calibrate("--fetch", "--share", "50")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--share 56"),
  });

  expect(JSON.parse(calibrate("--fetch", "--share", "56").stdout)).toMatchObject({ groups: 56, worth_showing: 45 });
  const { stdout, stderr } = calibrate("--fetch");
  expect(stderr).toContain("Scoring 44 pairs");
  expect(JSON.parse(stdout)).toMatchObject({ groups: 100, auc: 1 });
  expect(project.read("cargo.log")).toBe(CRATES.map((crate) => `info ${crate}\n`).join(""));
  expect(cachedCount(project)).toBe(before + 100);
  expect(succeed(project, ["model", "status"])).toMatch(/filter +on/);
});

test("a crate that is gone or changed costs its own pairs, until too few remain", () => {
  const { project, calibrate } = withSet();
  project.write({ "registry/gamma-3.0.0": null });
  const { stdout, stderr } = calibrate("--fetch");
  expect(stderr).toContain("leaving out 25 pairs: `cargo info gamma@3.0.0` failed: could not find");
  expect(JSON.parse(stdout).groups).toBe(75);

  project.write({ "../home/.cargo/registry/src/index/delta-4.0.0/src/lib.rs": "// patched\n" });
  expect(calibrate("--fetch")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("not the code that was labelled"),
  });
});

test("the shipped set is well-formed: one pair for each group, each labelled in two runs, and no other labels", () => {
  const { pointers, labels } = shippedSet();
  expect([true, false].map((shown) => pointers.filter((pointer) => pointer.shown === shown).length)).toEqual([
    400, 200,
  ]);
  expect(new Set(pointers.map(({ group }) => group)).size).toBe(pointers.length);
  const runs = Map.groupBy(labels, ({ pair }) => pair);
  expect([...runs.keys()].sort()).toEqual(pointers.map(({ id }) => id).sort());
  expect([...runs.values()].filter((own) => new Set(own.map(({ run }) => run)).size !== 2)).toEqual([]);
});
