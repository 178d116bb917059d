import { expect, test } from "bun:test";
import { renderSarif } from "../../src/report/sarif.ts";
import { compared, filler, findings, group, place } from "./findings.ts";
import { schemaErrors } from "./sarif-schema.ts";

const at = (where, more) => place(where, filler(5), more);
const logOf = (...groups) => JSON.parse(renderSarif(findings(groups)));
const resultsOf = (...groups) => logOf(...groups).runs[0].results;
const uriOf = (location) => location.physicalLocation.artifactLocation.uri;

test("logs of every type of copy, and of none, are valid", () => {
  const groups = [1, 2, 3, 4].map((type) => group(`id${type}`, [at("c:/a b#?%é.rs:3"), at("[b].rs:1")], { type }));
  const log = logOf(...groups);
  expect(schemaErrors(log)).toEqual([]);
  expect(log.runs[0].results.map(({ ruleId }) => ruleId)).toEqual(Array(4).fill("duplicate-code"));
  expect(schemaErrors(logOf())).toEqual([]);

  log.runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri = "a b.rs";
  expect(schemaErrors(log)).not.toEqual([]);
});

test("a result stands at the copy and links to the original", () => {
  const [result] = resultsOf(group("0123456789", [at("src/a b#é.rs:3"), at("src/[id].rs:1", { name: "f{0}" })]));
  expect(result.locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: "src/a%20b%23%C3%A9.rs" },
    region: { startLine: 3, endLine: 7 },
  });
  expect(result.relatedLocations).toMatchObject([{ id: 1, message: { text: "f{{0}}: the place to keep" } }]);
  expect(result.message.text).toBe(
    "item duplicates [src/\\[id\\].rs:1-5](1): exact copy, 100% of 40 tokens; advice: call `crate::total`. See `precedent show 0123456789`.",
  );
});

test("each new copy has a result and a fingerprint of its own", () => {
  const results = resultsOf(group("g", [at("a.rs:1", { isNew: true }), at("b.rs:1"), at("c.rs:1", { isNew: true })]));
  expect(results.map(({ locations }) => uriOf(locations[0]))).toEqual(["a.rs", "c.rs"]);
  expect(results[0].partialFingerprints).not.toEqual(results[1].partialFingerprints);
});

test("the fingerprint that GitHub reads outlasts edits to the copy, and lines above it", () => {
  const hashOf = (result) => result.partialFingerprints.primaryLocationLineHash;
  const [before] = resultsOf(group("g", [at("a.rs:1"), at("b.rs:1")]));
  const [other, after, namesake] = resultsOf(
    group("h", [at("x.rs:1"), at("y.rs:1")]),
    group("i", [at("a.rs:40"), at("c.rs:9")], { type: 3 }),
    group("j", [at("a.rs:60"), at("c.rs:29")]),
  );
  expect(hashOf(after)).toBe(hashOf(before));
  expect(new Set([before, other, namesake].map(hashOf)).size).toBe(3);
});

test("each copy is described by its own comparison, in a check and in a scan", () => {
  const third = compared({ type: 3, overlap: 0.7, difference: "adds `x`", advice: "compare them" });
  const said = "edited copy, 70% of 40 tokens; adds `x`; advice: compare them";
  const [scanned] = resultsOf(group("g", [at("a.rs:1"), at("b.rs:1"), at("c.rs:1", third)]));
  expect(scanned.relatedLocations[1].message.text).toBe(`item: ${said}`);
  const fresh = [at("a.rs:1", { isNew: true }), at("b.rs:1"), at("c.rs:1", { ...third, isNew: true })];
  expect(resultsOf(group("g", fresh))[1].message.text).toContain(`[b.rs:1-5](1) and 1 more: ${said}.`);
});

test("a group of 2,000 places stays within GitHub's limit on locations", () => {
  const [result] = resultsOf(
    group(
      "g",
      Array.from({ length: 2000 }, (_, index) => at(`${index}.rs:1`)),
    ),
  );
  expect(result.relatedLocations).toHaveLength(99);
  expect(result.message.text).toContain("and 1996 more");
});
