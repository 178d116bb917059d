// The detector's front door, without a program, a repository or a disk.

import { expect, test } from "bun:test";
import { introduced, pairsIn, scanned } from "../support/detector.ts";
import { snippet } from "../support/snippets.ts";

const PROJECT = `
--- src/lib.rs
pub mod stats;
pub mod charts;
--- src/stats.rs
${snippet("median")}
--- src/charts.rs
${snippet("roman")}`;

test("a copy is introduced, and a scan finds it too", async () => {
  const change = `--- src/charts.rs\n${snippet("median", { median: "middle" })}`;
  expect(pairsIn(await introduced(PROJECT, change))).toEqual(["charts:middle ~ stats:median"]);
  expect(pairsIn(await scanned(`${PROJECT}${change}`))).toEqual(["~ charts:middle, stats:median"]);
});

test("two functions that trade files are not", async () => {
  const change = `--- src/charts.rs\n${snippet("median")}--- src/stats.rs\n${snippet("roman")}`;
  expect(await introduced(PROJECT, change)).toEqual([]);
});
