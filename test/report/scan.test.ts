import { expect, test } from "bun:test";
import { linesSaved } from "../../src/report/savings.ts";
import { renderScan } from "../../src/report/scan.ts";
import { tilesOf } from "../../src/report/treemap.ts";
import { filler, findings, group, manyGroups, place, WHOLE_SCAN } from "./findings.ts";

const pair = (id, lines, score, more) =>
  group(id, [place(`${id}/a.rs:1`, filler(lines), more), place(`${id}/b.rs:1`, filler(lines))], { score });
const FOUND = findings([pair("test", 20, 0.99, { isTest: true }), pair("short", 5, 0.9), pair("long", 50, 0.6)]);

test.each([
  [{}, "short long test"],
  [{ order: "score" }, "test short long"],
  [{ order: "saves" }, "long test short"],
  [{ order: "saves", limit: 2 }, "long test"],
  [{ minScore: 0.9 }, "short test"],
  [{ limit: 1, paths: ["long"] }, "long"],
])("with %j, text and JSON list: %s", async (options, ids) => {
  const render = (format) => renderScan(FOUND, { ...WHOLE_SCAN, ...options, format });
  expect(JSON.parse(await render("json")).groups.map(({ id }) => id)).toEqual(ids.split(" "));
  expect((await render("text")).match(/(?<=^\d\. )\w+/gm)).toEqual(ids.split(" "));
});

test("a saving depends on no order, and a file's is never more than its length", () => {
  const { groups, files } = manyGroups(60);
  const twins = [...groups, ...groups.map((each) => ({ ...each, overlap: 0.5 }))];
  expect(linesSaved(twins.toReversed())).toBe(linesSaved(twins));
  for (const file of files) expect(linesSaved(twins, (path) => path === file.path)).toBeWithin(0, file.lines + 1);
});

test("the map has each file once, and zooming reaches every one, in a folder of any size", () => {
  const files = Array.from({ length: 3000 }, (_, at) => ({
    path: `${at % 9 ? "flat" : `d${at}/x`}/${at}.py`,
    lines: (at * at) % 977,
  }));
  const reach = (some) =>
    tilesOf(some, { left: 0, top: 0, width: 700, height: 180 }).flatMap((tile) =>
      tile.kind === "frame" ? [] : tile.kind === "file" ? tile.path : reach(tile.files),
    );
  expect(reach(files).sort()).toEqual(files.map(({ path }) => path).sort());
});
