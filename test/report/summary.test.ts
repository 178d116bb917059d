import { expect, test } from "bun:test";
import { duplicatedLines, linesSaved } from "../../src/report/savings.ts";
import { narrow } from "../../src/report/scope.ts";
import { renderSummary } from "../../src/report/summary.ts";
import { filler, findings, group, place } from "./findings.ts";

const OPTIONS = { colour: false, all: false, paths: [], dropped: 0, showSuffix: "" };
const at = (where, more) => place(where, filler(10), more);

test("a group lists its saving, places and advice; the totals come last", () => {
  const places = [at("src/billing.rs:5", { kind: "block" }), at("tests/a.rs:1", { isTest: true })];
  const found = findings([group("0123456789ab", places, { type: 2, difference: "`a` for `b`" })]);
  expect(
    renderSummary(found, { ...OPTIONS, dropped: 2 }),
  ).toBe(`1. 0123456789ab  saves 9 lines · 2 places · renamed copy, 100% of 40 tokens
   src/billing.rs:5-14  block in item
   tests/a.rs:1-10      item (test)
   \`a\` for \`b\`
   → call \`crate::total\`

1 group of duplicates in 2 files (200 lines). Merging would save about 9 lines.
The filter model left out 2 groups; add --no-filter for all.
To compare a group's places: precedent show 0123456789ab
`);
});

test("what is cut is counted, and the totals cover it", () => {
  const placesOf = (index) => [..."abcdef"].map((file) => at(`${file}/${index}.rs:1`));
  const found = findings(Array.from({ length: 25 }, (_, index) => group(`id${index}`, placesOf(index))));
  const text = renderSummary(found, { ...OPTIONS, paths: ["f"] });
  expect(text.match(/and 2 more/g)).toHaveLength(20);
  expect(text).toContain("f/0.rs");
  expect(text).toContain(
    "25 groups of duplicates in 150 files (15,000 lines). Merging would save about 250 lines there, and 1,000 elsewhere.",
  );
  expect(text).toContain("These are the first 20; add --all for the rest.");
  expect(renderSummary(found, { ...OPTIONS, all: true }).match(/\.rs:/g)).toHaveLength(150);
});

test("a clean project is told apart from an empty one", () => {
  expect(renderSummary(findings([], { files: [{ path: "a.rs", lines: 1 }] }), OPTIONS)).toBe(
    "No duplicates in 1 file (1 line).\n",
  );
  expect(renderSummary(findings([]), OPTIONS)).toStartWith("No source files");
});

test("an edited copy saves only what it shares, and a line in two groups counts once", () => {
  expect(linesSaved([group("a", [at("a.rs:1"), at("b.rs:1"), at("c.rs:1")], { type: 3, overlap: 0.8 })])).toBe(16);
  const overlapping = [group("a", [at("a.rs:1"), at("b.rs:1")]), group("b", [at("a.rs:6"), at("c.rs:1")])];
  expect(linesSaved(overlapping)).toBe(15);
  expect(Object.fromEntries(duplicatedLines(overlapping))).toEqual({ "a.rs": 15, "b.rs": 10, "c.rs": 10 });
});

test("a scan narrows to whole path parts, and to production code", () => {
  const inTests = { isTest: true };
  const found = findings([
    group("a", [at("src/net/a.rs:1"), at("src/b.rs:1"), at("tests/a.rs:1", inTests)]),
    group("b", [at("src/network.rs:1"), at("tests/b.rs:1", inTests)]),
  ]);
  const kept = (paths, productionOnly) =>
    narrow(found, { paths, productionOnly }).groups.map(({ id, places }) => `${id}${places.length}`);
  expect(kept(["src/net"], false)).toEqual(["a3"]);
  expect(kept(["src/network.rs"], false)).toEqual(["b2"]);
  expect(kept([""], false)).toEqual(["a3", "b2"]);
  expect(kept([], true)).toEqual(["a2"]);
  expect(kept(["tests"], true)).toEqual([]);
});
