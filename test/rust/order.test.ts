// What a layout says does not depend on what it was asked before.

import { expect, test } from "bun:test";
import { sitesOf } from "../../src/code/sites.ts";
import { find } from "../../src/detector/find.ts";
import { codebasesOf } from "../support/detector.ts";
import { crate } from "../support/snippets.ts";

const PROJECT = {
  ...crate({
    shelf: "pub struct Shelf;\nimpl Shelf { pub fn count_books(&self) -> u8 { 1 } }\n",
    desk: "pub fn lend() {}\n",
    cart: "impl Cart { pub fn weigh(&self) -> u8 { 2 } }\n",
  }),
  "src/attic/mod.rs": "pub mod boxes;\n",
  "src/attic/boxes.rs": "pub struct Cart;\nimpl Cart { pub fn empty(&self) {} }\n",
};

test("every route is the same whether it is asked first or last, also to files that no `mod` declares", async () => {
  const [{ files, layout }] = await codebasesOf(PROJECT);
  const functionsIn = (all) => all.flatMap(sitesOf).filter(({ unit }) => unit.kind === "function");
  const sites = functionsIn(files);
  for (const user of sites.keys()) {
    for (const item of sites.keys()) {
      const [fresh] = await codebasesOf(PROJECT);
      const own = functionsIn(fresh.files);
      expect(layout.route(sites[user], sites[item])).toEqual(fresh.layout.route(own[user], own[item]));
    }
  }
});

test("a method is found for a file that is not written yet", async () => {
  const [found] = find(await codebasesOf(PROJECT), "count books", { limit: 1, from: "src/porch.rs" });
  expect(found.use).toBe("crate::shelf::Shelf::count_books");
});
