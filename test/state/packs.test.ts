// A cache keeps its large writes in packs beside it.

import { afterEach, beforeEach, expect, test } from "bun:test";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Cache } from "../../src/store/cache.ts";
import { collectCaches } from "../../src/store/collect.ts";
import { cachesFolder } from "../../src/store/home.ts";

const usual = process.env.PRECEDENT_HOME;
beforeEach(() => {
  process.env.PRECEDENT_HOME = mkdtempSync(join(tmpdir(), "packs-"));
});
afterEach(() => {
  rmSync(process.env.PRECEDENT_HOME, { recursive: true });
  if (usual === undefined) delete process.env.PRECEDENT_HOME;
  else process.env.PRECEDENT_HOME = usual;
});

const named = (ending) =>
  readdirSync(cachesFolder())
    .filter((name) => name.endsWith(ending))
    .map((name) => join(cachesFolder(), name));
const entry = (key, length) => [key, new Uint8Array(length).fill(key.charCodeAt(0))];
const ENTRIES = [entry("a", 300_001), entry("b", 300_003), entry("c", 5)];
const KEYS = ["a", "b", "c"];

function filled(lasts = false) {
  const cache = new Cache("/shop", lasts);
  cache.write(ENTRIES, KEYS);
  return cache;
}

test("entries come back as they went in, where numbers can be read in place", () => {
  const found = filled().read(KEYS);
  expect(found).toEqual(new Map(ENTRIES));
  expect([...found.values()].map(({ byteOffset }) => byteOffset % 4)).toEqual([0, 0, 0]);
  expect(named(".pack").map((path) => statSync(path).mode & 0o777)).toEqual([0o600]);
});

test.each([
  ["cut short", (path) => truncateSync(path, 400_000), ["a"]],
  ["emptied", (path) => truncateSync(path, 0), []],
  ["overwritten", (path) => writeFileSync(path, readFileSync(path).fill(0, 100, 101)), ["b", "c"]],
  ["removed", rmSync, []],
])("a pack that is %s loses only what is damaged", (_, damage, left) => {
  const cache = filled();
  damage(named(".pack")[0]);
  expect([...cache.read(KEYS).keys()].sort()).toEqual(left);
});

test("what a lasting process has read outlives damage", () => {
  const found = filled(true).read(KEYS);
  truncateSync(named(".pack")[0], 0);
  expect(found).toEqual(new Map(ENTRIES));
});

test("a pack goes once little of it is in use, and that stays", () => {
  const cache = filled();
  const [first] = named(".pack");
  cache.write([entry("a", 1)], KEYS);
  expect(named(".pack")).toEqual([first]);
  cache.write([entry("b", 1)], KEYS);
  expect(named(".pack")).toEqual([]);
  expect(cache.read(KEYS)).toEqual(new Map([entry("a", 1), entry("b", 1), entry("c", 5)]));
});

test("a pack goes with its cache, and another's file of such a name stays", () => {
  filled();
  const theirs = join(cachesFolder(), "songs.db.1.pack");
  writeFileSync(theirs, "songs");
  collectCaches();
  expect(named(".pack").length).toBe(2);
  rmSync(named(".db")[0]);
  collectCaches();
  expect(named(".pack")).toEqual([theirs]);
});
