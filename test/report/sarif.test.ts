import { expect, test } from "bun:test";
import { renderSarif } from "../../src/report/sarif.ts";
import { filler, findings, group, place } from "./findings.ts";
import { schemaErrors } from "./sarif-schema.ts";

const at = (where, more) => place(where, filler(5), more);
const logOf = (...groups) => JSON.parse(renderSarif(findings(groups)));
const resultsOf = (...groups) => logOf(...groups).runs[0].results;
const uriOf = (location) => location.physicalLocation.artifactLocation.uri;

test("logs of every type of copy, and of none, are valid", () => {
  const groups = [1, 2, 3, 4].map((type) => group(`id${type}`, [at("c:/a b#?%é.rs:3"), at("[b].rs:1")], { type }));
  const log = logOf(...groups);
  expect(schemaErrors(log)).toEqual([]);
  expect(log.runs[0].results.map(({ ruleId }) => ruleId)).toEqual(log.runs[0].tool.driver.rules.map(({ id }) => id));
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
  expect(result.relatedLocations).toMatchObject([{ id: 1, message: { text: "f{{0}}" } }]);
  expect(result.message.text).toBe(
    "item duplicates [src/\\[id\\].rs:1-5](1): exact copy, 100% of 40 tokens; advice: call `crate::total`. See `precedent show 01234567`.",
  );
});

test("each new copy has a result and a fingerprint of its own", () => {
  const results = resultsOf(group("g", [at("a.rs:1", { isNew: true }), at("b.rs:1"), at("c.rs:1", { isNew: true })]));
  expect(results.map(({ locations }) => uriOf(locations[0]))).toEqual(["a.rs", "c.rs"]);
  expect(results[0].partialFingerprints).not.toEqual(results[1].partialFingerprints);
});

test("a fingerprint depends on neither lines, paths nor rank", () => {
  const [before] = resultsOf(group("g", [at("a.rs:1"), at("b.rs:1")]));
  const [other, after] = resultsOf(group("h", [at("x.rs:1"), at("y.rs:1")]), group("g", [at("c.rs:40"), at("b.rs:9")]));
  expect(after.partialFingerprints).toEqual(before.partialFingerprints);
  expect(other.partialFingerprints).not.toEqual(before.partialFingerprints);
});
